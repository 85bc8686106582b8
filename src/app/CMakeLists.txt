dio_module(app
  SOURCES app.c input.c measure.c options.c orbit.c state.c viewer.c desktop/run.c
  USES base platform window asset scene render)
