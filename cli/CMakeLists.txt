# The script that Blender runs is compiled in, so that an installed dio needs no other file.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS bake.py)
file(READ bake.py script HEX)
string(REGEX REPLACE "(..)" "0x\\1," script ${script})
file(CONFIGURE OUTPUT bake_script.c CONTENT "const char BAKE_SCRIPT[] = {@script@0};\n" @ONLY)

# So are the files of the game that `dio new` starts.
file(GLOB_RECURSE starter CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/starter starter/*)
foreach(name IN LISTS starter)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS starter/${name})
  file(READ starter/${name} text HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" text ${text})
  string(APPEND table "\"${name}\", \"${text}\",\n")
endforeach()
file(CONFIGURE OUTPUT starter_files.c CONTENT "const char *const STARTER_FILES[] = {\n@table@0};\n" @ONLY)

# All but main.c is a library, so that a test can run a verb in its own process.
add_library(verbs STATIC
  bake.c blender.c check.c edit.c figure.c files.c level.c map.c map_run.c new.c orrery.c pack.c play.c recipe.c run.c
  serve.c serve_answer.c serve_changes.c serve_http.c site.c view.c web.c
  ${CMAKE_CURRENT_BINARY_DIR}/bake_script.c ${CMAKE_CURRENT_BINARY_DIR}/starter_files.c)
dio_configure(verbs)
target_compile_definitions(verbs PRIVATE DIO_CHECKOUT="${PROJECT_SOURCE_DIR}")
target_include_directories(verbs INTERFACE .)
target_link_libraries(verbs
  PUBLIC diorama::app PRIVATE diorama::editor diorama::figure diorama::map diorama::play dep::cjson dep::websockets)

add_executable(dio main.c)
dio_configure(dio)
target_link_libraries(dio PRIVATE verbs)

# Compiled here only so that the warnings and the linters cover it.
add_library(starter OBJECT starter/main.c)
dio_configure(starter)
target_link_libraries(starter PRIVATE diorama::play)

# `dio server` starts this. It is a program of its own so that it links no window or GL library.
add_executable(dio-server files.c serve_answer.c serve_http.c
                          server/endpoint.c server/gateway.c server/guests.c server/main.c server/routes.c server/world.c)
dio_configure(dio-server)
target_include_directories(dio-server PRIVATE .)
target_link_libraries(dio-server PRIVATE diorama::net diorama::postgres dep::cjson dep::curl dep::sodium dep::websockets)
target_link_options(dio-server PRIVATE LINKER:--as-needed)
foreach(file kinds.json oracle.json town.json)
  configure_file(${PROJECT_SOURCE_DIR}/worlds/town/${file} ${PROJECT_BINARY_DIR}/server/${file} COPYONLY)
endforeach()
