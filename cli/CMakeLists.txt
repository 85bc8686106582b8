# The script that Blender runs is compiled in, so that an installed dio needs no other file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bake.py)
file(READ bake.py script HEX)
string(REGEX REPLACE "(..)" "0x\\1," script ${script})
file(CONFIGURE OUTPUT bake_script.c CONTENT "const char BAKE_SCRIPT[] = {@script@0};\n" @ONLY)

add_executable(dio bake.c blender.c check.c figure.c files.c main.c map.c orrery.c pack.c serve.c serve_answer.c site.c view.c web.c
                   level.c play.c recipe.c run.c serve_changes.c ${CMAKE_CURRENT_BINARY_DIR}/bake_script.c)
dio_configure(dio)
target_link_libraries(dio PRIVATE diorama::app diorama::figure diorama::map diorama::play dep::cjson dep::websockets)
