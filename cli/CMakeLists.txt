add_executable(dio check.c main.c map.c orrery.c serve.c serve_answer.c site.c view.c web.c)
dio_configure(dio)
target_link_libraries(dio PRIVATE diorama::app diorama::map dep::cjson dep::websockets)
