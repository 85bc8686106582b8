if(EMSCRIPTEN)
  set(system web)
else()
  set(system desktop)
endif()
dio_module(app
  SOURCES actions.c app.c input.c interface.c measure.c options.c orbit.c shader_reload.c sound.c state.c statistics.c touch_controls.c viewer.c
          ${system}/run.c ${system}/statistics_panel.c
  USES base platform window asset scene render ui audio)
target_compile_definitions(dio_app PRIVATE $<$<BOOL:${DIO_DEVELOPMENT}>:DIO_DEVELOPMENT>)
