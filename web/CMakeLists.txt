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

# And for the editor, which `dio web --edit` exports.
dio_game(editor TITLE Diorama DRACO FLAGS scene SOURCES editor.c ${PROJECT_SOURCE_DIR}/cli/edit.c
  LIBRARIES diorama::editor)
target_include_directories(editor PRIVATE ${PROJECT_SOURCE_DIR}/cli)
dio_configure(editor)

# The npm package, whole, in package/ of the build folder. Its second program, which a page fetches only for a
# game, adds physics, sound, text and the host. Its third is for maps.
set(package ${PROJECT_BINARY_DIR}/package)
add_library(npm_bindings OBJECT bindings/entity.c bindings/view.c)
dio_configure(npm_bindings)
target_link_libraries(npm_bindings PUBLIC diorama::app)

add_executable(npm_game
  bindings/actions.c bindings/character.c bindings/game.c bindings/host.c bindings/physics.c bindings/sound.c)
dio_configure(npm_game)
target_link_libraries(npm_game PRIVATE npm_bindings diorama::play)
dio_web_module(npm_game ${package} game-program)
dio_web_extras(npm_game ${package} dio_app dio_audio)
dio_web_typeface(npm_game ${package})
set(library ${CMAKE_CURRENT_SOURCE_DIR}/bindings/game.library.js)
target_link_options(npm_game PRIVATE "SHELL:--js-library \"${library}\"")
set_property(TARGET npm_game APPEND PROPERTY LINK_DEPENDS ${library})

add_executable(npm_map bindings/map.c)
dio_configure(npm_map)
target_link_libraries(npm_map PRIVATE npm_bindings diorama::map_view)
dio_web_module(npm_map ${package} map-program)
dio_web_extras(npm_map ${package} dio_map_view)

add_executable(npm_package bindings/viewer.c)
dio_configure(npm_package)
target_link_libraries(npm_package PRIVATE npm_bindings)
add_dependencies(npm_package npm_game npm_map)
dio_web_module(npm_package ${package} program)
dio_web_scripts(npm_package ${package} ON)
file(GLOB part_scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/src src/game/*.js src/map/*.js)
dio_copy_files(npm_package ${CMAKE_CURRENT_SOURCE_DIR}/src ${package} ${part_scripts} map.js map-program.d.ts checks.js companions.js
  entity.js errors.js game.js game-program.d.ts index.js link.js listeners.js mounting.js program.d.ts view.js)
dio_copy_files(npm_package ${CMAKE_CURRENT_SOURCE_DIR} ${package} package.json README.md)
dio_copy_files(npm_package ${PROJECT_SOURCE_DIR} ${package} LICENSE NOTICES.md)

file(GLOB scripts src/*.js src/game/*.js src/map/*.js)
add_custom_command(OUTPUT ${package}/index.d.ts DEPENDS ${scripts} tsconfig.json VERBATIM
  COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/tsc -p ${CMAKE_CURRENT_SOURCE_DIR} --noEmit false
          --declaration --emitDeclarationOnly --outDir ${package})
add_custom_target(npm_types ALL DEPENDS ${package}/index.d.ts)
