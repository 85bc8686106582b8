# The player that `dio web` exports with a model: `dio view`, as a page.
dio_game(viewer TITLE Diorama DRACO NO_TEXT FLAGS scene clip time variant camera
  SOURCES viewer.c ${PROJECT_SOURCE_DIR}/cli/orrery.c ${PROJECT_SOURCE_DIR}/cli/view.c)
target_include_directories(viewer PRIVATE ${PROJECT_SOURCE_DIR}/cli)
dio_configure(viewer)

# The same for a scene3d game.
dio_game(player TITLE Diorama DRACO FLAGS scene design SOURCES player.c ${PROJECT_SOURCE_DIR}/cli/play.c
  LIBRARIES diorama::play)
target_include_directories(player PRIVATE ${PROJECT_SOURCE_DIR}/cli)
dio_configure(player)

# The npm package, whole, in package/ of the build folder.
set(package ${PROJECT_BINARY_DIR}/package)
add_executable(npm_package bindings.c)
dio_configure(npm_package)
target_link_libraries(npm_package PRIVATE diorama::app)
dio_web_program(npm_package ${package} ON)
dio_copy_files(npm_package ${CMAKE_CURRENT_SOURCE_DIR}/src ${package} entity.js index.js program.d.ts view.js)
dio_copy_files(npm_package ${CMAKE_CURRENT_SOURCE_DIR} ${package} package.json README.md)
dio_copy_files(npm_package ${PROJECT_SOURCE_DIR} ${package} LICENSE NOTICES.md)

file(GLOB scripts src/*.js)
add_custom_command(OUTPUT ${package}/index.d.ts DEPENDS ${scripts} tsconfig.json VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc -p ${CMAKE_CURRENT_SOURCE_DIR} --noEmit false
          --declaration --emitDeclarationOnly --outDir ${package})
add_custom_target(npm_types ALL DEPENDS ${package}/index.d.ts)
