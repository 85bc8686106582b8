if(EMSCRIPTEN)
  dio_module(store SOURCES records.c vault.c web/storage.c web/vault.c USES base platform)
  dio_js_library(store web/vault.library.js)
  return()
endif()

dio_module(store
  SOURCES records.c vault.c desktop/sqlite.c desktop/sqlite_file.c desktop/vault_sqlite.c
  USES base platform
  LIBRARIES dep::sqlite)
if(TARGET dep::postgres)
  dio_module(postgres SOURCES desktop/vault_postgres.c USES store LIBRARIES dep::postgres)
endif()
