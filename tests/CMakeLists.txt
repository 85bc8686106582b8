dio_package(cmocka cmocka)

add_library(dio_test_support STATIC support/test.c)
dio_configure(dio_test_support)
target_include_directories(dio_test_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dio_test_support PUBLIC diorama::platform dep::cmocka)

add_custom_command(OUTPUT comma/LC_NUMERIC COMMAND localedef -i de_DE -f ISO-8859-15 ./comma VERBATIM)
target_sources(dio_test_support PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/comma/LC_NUMERIC)
target_compile_definitions(dio_test_support PRIVATE TEST_LOCALES="${CMAKE_CURRENT_BINARY_DIR}")

add_library(dio_test_picture STATIC support/picture.c)
dio_configure(dio_test_picture)
target_include_directories(dio_test_picture PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dio_test_picture PUBLIC diorama::base dep::stb)

add_executable(compare-picture support/compare_picture.c)
dio_configure(compare-picture)
target_link_libraries(compare-picture PRIVATE dio_test_picture)

add_library(dio_test_stage STATIC support/command.c support/gltf_builder.c support/hands.c support/models.c support/stage.c)
dio_configure(dio_test_stage)
add_dependencies(dio_test_stage dio compare-picture)
target_compile_definitions(dio_test_stage PUBLIC TEST_PROGRAMS="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}"
  TEST_SUPPORT="${CMAKE_CURRENT_SOURCE_DIR}/support")
target_link_libraries(dio_test_stage PUBLIC dio_test_support dio_test_picture diorama::app)

add_library(dio_test_faults OBJECT support/faults.c support/trials.c)
dio_configure(dio_test_faults)
target_link_libraries(dio_test_faults PUBLIC dio_test_support dep::sqlite)
foreach(call close fread open pread read rename write)
  target_link_options(dio_test_faults INTERFACE LINKER:--wrap=${call})
endforeach()

add_library(dio_test_lockstep OBJECT support/lockstep.c)
dio_configure(dio_test_lockstep)
target_link_libraries(dio_test_lockstep PUBLIC dio_test_support)
target_link_options(dio_test_lockstep INTERFACE LINKER:--wrap=dio_jobs_create,--wrap=dio_plan_survey)

# Registers a command as a test. Exit status 77 means that it was skipped. GCC 12's leak checker can misread a GL
# driver's thread-local storage and crash (google/sanitizers issue 1322), so it does not track that.
function(dio_test_command name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp:print_suppressions=0:intercept_tls_get_addr=0")
endfunction()

# dio_test(AREA/NAME library...) builds AREA/NAME_test.c and runs it as the test AREA.NAME.
function(dio_test path)
  string(REPLACE "/" "." name ${path})
  add_executable(${name} ${PROJECT_SOURCE_DIR}/tests/${path}_test.c)
  dio_configure(${name})
  target_link_libraries(${name} PRIVATE dio_test_support ${ARGN})
  dio_test_command(${name} ${name})
endfunction()

dio_test(base/containers)
dio_test(base/decimal)
dio_test(base/flags)
dio_test(base/json)
dio_test(base/math)
dio_test(base/rounding)
target_compile_options(base.rounding PRIVATE -O2 -fno-sanitize=all) # as a release is built
dio_test(base/text)
dio_test(platform/preferences)

foreach(test
    asset/builder asset/gltf_animation asset/gltf_damage asset/gltf_material asset/gltf_refusal asset/gltf_skin
    asset/gltf_untidy asset/pack asset/registry asset/store
    scene/camera scene/clips scene/entity scene/look
    render/effects render/hooks render/lighting render/post render/resources render/shadows render/updates render/view
    ui/text ui/widgets
    app/actions app/app app/input
    cli/check cli/corpus cli/new cli/pack cli/view)
  dio_test(${test} dio_test_stage)
endforeach()
dio_test(asset/gltf_geometry dio_test_stage dep::meshoptimizer)
dio_test(asset/recipe dio_test_stage)
dio_test(asset/svg dio_test_stage)
dio_test(base/random dio_test_stage)
dio_test(scene/variants dio_test_stage)
dio_test(worlds/rooms dio_test_stage)
add_dependencies(worlds.rooms rooms)
add_subdirectory(worlds/factory)
dio_test(app/dialogue dio_test_stage)
dio_test(app/host dio_test_stage)
dio_test(store/records diorama::store dep::sqlite)
dio_test(worlds/courtyard dio_test_stage courtyard_rules)
add_dependencies(worlds.courtyard courtyard)
set_target_properties(worlds.courtyard PROPERTIES # beside the game's assets
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/worlds/courtyard)
dio_test(worlds/town dio_test_stage town_parts)
dio_test(worlds/town_players dio_test_stage town_parts)
dio_test(nature/outdoors dio_test_stage diorama::nature)
dio_test(nature/water dio_test_stage diorama::nature)
dio_test(play/boom dio_test_stage diorama::play)
dio_test(sim/land diorama::sim)
dio_test(cli/recipe dio_test_stage)
dio_test(figure/figure dio_test_stage diorama::figure)
add_subdirectory(audio)
add_subdirectory(map)
add_subdirectory(net)

add_library(dio_test_level STATIC support/level.c)
dio_configure(dio_test_level)
target_link_libraries(dio_test_level PUBLIC dio_test_stage diorama::figure diorama::play)
foreach(test app/explain app/replay play/animator play/game play/level)
  dio_test(${test} dio_test_level)
endforeach()
dio_test(play/interpolator dio_test_stage diorama::play)
dio_test(play/isometric dio_test_stage diorama::play)
add_executable(wander app/wander.c)
dio_configure(wander)
target_include_directories(wander PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(wander PRIVATE diorama::play)
add_subdirectory(sim)
add_subdirectory(fuzz)

dio_package(x11 x11)
add_library(dio_test_desktop STATIC support/desktop.c)
dio_configure(dio_test_desktop)
target_link_libraries(dio_test_desktop PUBLIC dio_test_stage dep::x11)

# dio_window_test(AREA library...) runs AREA/window_test.c on an X server of its own.
function(dio_window_test area)
  add_executable(${area}.window ${area}/window_test.c)
  dio_configure(${area}.window)
  target_link_libraries(${area}.window PRIVATE dio_test_desktop ${ARGN})
  # A window's driver keeps a few blocks and is unloaded before the leak check, so no suppression can name it.
  dio_test_command(${area}.window ${CMAKE_COMMAND} -E env --unset=WAYLAND_DISPLAY ASAN_OPTIONS=detect_leaks=0
    xvfb-run --auto-servernum "--server-args=-screen 0 1024x768x24 -noreset" $<TARGET_FILE:${area}.window>)
  set_tests_properties(${area}.window PROPERTIES RESOURCE_LOCK x_server_number)
endfunction()
dio_window_test(app dep::sdl)
dio_window_test(worlds town_parts)
foreach(test worlds.town worlds.town_players worlds.window) # beside the town's assets
  add_dependencies(${test} town)
  set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/worlds/town)
endforeach()
dio_window_test(map)
add_dependencies(map.window atlas)

add_library(dio_test_editor STATIC support/editor.c)
dio_configure(dio_test_editor)
target_link_libraries(dio_test_editor PUBLIC dio_test_level diorama::editor)
foreach(test editor/files editor/hands editor/history editor/json_text editor/layout)
  dio_test(${test} dio_test_editor)
endforeach()
dio_window_test(editor dio_test_editor)
add_subdirectory(faults)

dio_test(formats/specimens dio_test_fuzz dio_test_factory dep::sqlite)
foreach(test formats.specimens net.durability worlds.courtyard)
  target_compile_definitions(${test} PRIVATE TEST_SPECIMENS="${CMAKE_CURRENT_SOURCE_DIR}/formats/specimens")
endforeach()
add_subdirectory(docs)

dio_test_command(tools.tutorial ${CMAKE_CURRENT_SOURCE_DIR}/tools/tutorial_test.sh)
dio_test_command(tools.installed ${CMAKE_CURRENT_SOURCE_DIR}/tools/installed_test.sh ${PROJECT_BINARY_DIR})
dio_test_command(tools.bake ${CMAKE_CURRENT_SOURCE_DIR}/tools/bake_test.sh $<TARGET_FILE:dio>)
dio_test_command(tools.check_docs ${CMAKE_CURRENT_SOURCE_DIR}/tools/check_docs_test.sh)
dio_test_command(tools.check_layers ${CMAKE_CURRENT_SOURCE_DIR}/tools/check_layers_test.sh)

# These drive Chromium, on what tools/web.sh has built.
set(node_test ${CMAKE_COMMAND} -E env DIO_PROGRAMS=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} node --test-reporter=spec)
foreach(test audio bundling corpus editor export host live loading mounting package page player serve vault)
  dio_test_command(web.${test} ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/web/${test}.test.js)
endforeach()
dio_test_command(web.package_game ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/web/package-game.test.js)
dio_test_command(web.courtyard ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/courtyard.test.js)
dio_test_command(web.factory ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/factory/site.test.js)
dio_test_command(web.town ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/town.test.js)
dio_test_command(web.town_online ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/town-online.test.js)
dio_test_command(web.town_voice ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/town-voice.test.js)
add_executable(town-talker worlds/town_talker.c)
dio_configure(town-talker)
target_link_libraries(town-talker PRIVATE dio_test_ear dio_test_net diorama::socket diorama::talk)
dio_test_command(web.rooms ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/worlds/rooms.test.js)
dio_test_command(web.input xvfb-run --auto-servernum "--server-args=-screen 0 800x600x24"
  ${node_test} ${CMAKE_CURRENT_SOURCE_DIR}/web/input.test.js)
set_tests_properties(web.input PROPERTIES RESOURCE_LOCK x_server_number)

foreach(linter format tidy tidy_web shell eslint types python docs)
  dio_test_command(lint.${linter} ${PROJECT_SOURCE_DIR}/tools/lint.sh ${linter} ${PROJECT_BINARY_DIR})
endforeach()
set_tests_properties(lint.tidy PROPERTIES COST 1000 PROCESSORS 2) # the longest, and parallel by itself
dio_test_command(lint.layers ${PROJECT_SOURCE_DIR}/tools/check-layers.sh)
