if(EMSCRIPTEN)
  set(system web)
else()
  set(system desktop)
endif()
dio_module(app
  SOURCES actions.c app.c explain.c explain_view.c fly.c input.c interface.c measure.c options.c orbit.c replay.c shader_reload.c sound.c state.c statistics.c touch_controls.c viewer.c
          dialogue.c dialogue_box.c
          host/calls.c host/host.c host/methods.c host/shelves.c ${system}/host_link.c
          ${system}/run.c ${system}/statistics_panel.c
  USES base platform store window asset scene render ui audio)
target_compile_definitions(dio_app PRIVATE $<$<BOOL:${DIO_DEVELOPMENT}>:DIO_DEVELOPMENT>)
if(EMSCRIPTEN)
  dio_js_library(app web/host_link.library.js)

  # What dio_web_extras puts beside a program that calls for its host.
  set(files ${PROJECT_SOURCE_DIR}/web/src/bridge.js ${PROJECT_SOURCE_DIR}/web/src/capture.js)
  set_property(TARGET dio_app APPEND PROPERTY INTERFACE_LINK_DEPENDS ${files})
  set_property(TARGET dio_app PROPERTY DIO_WEB_FILES ${files})
endif()
