add_executable(dio main.c)
dio_configure(dio)
target_link_libraries(dio PRIVATE diorama::platform)
