dio_module(app
  SOURCES app.c input.c measure.c options.c orbit.c state.c viewer.c
          $<IF:$<BOOL:${EMSCRIPTEN}>,web/run.c,desktop/run.c>
  USES base platform window asset scene render)
