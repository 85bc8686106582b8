if(EMSCRIPTEN)
  set(system web)
else()
  set(system desktop)
endif()
dio_module(app
  SOURCES app.c input.c interface.c measure.c options.c orbit.c shader_reload.c state.c statistics.c viewer.c
          ${system}/run.c ${system}/statistics_panel.c
  USES base platform window asset scene render ui)
target_compile_definitions(dio_app PRIVATE $<$<BOOL:${DIO_DEVELOPMENT}>:DIO_DEVELOPMENT>)
