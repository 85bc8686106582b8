add_executable(dio check.c main.c map.c orrery.c view.c)
dio_configure(dio)
target_link_libraries(dio PRIVATE diorama::app diorama::map)
