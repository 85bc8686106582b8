# `platform` is files and pictures: a server or a generator links it without any window or GL library.

if(EMSCRIPTEN)
  dio_module(platform
    SOURCES image_header.c png.c preferences.c settings_name.c web/fetch.c web/image_decode.c web/settings.c web/svg.c web/system.c
    USES base
    LIBRARIES dep::cjson dep::stb)
  dio_js_library(platform web/settings.library.js)
  dio_module(socket SOURCES socket_address.c web/socket.c USES platform)
  dio_js_library(socket web/socket.library.js)
  dio_module(window SOURCES web/window.c USES platform)
  add_library(dio_draco INTERFACE) # in web/library.js
  add_library(diorama::draco ALIAS dio_draco)
  set_property(GLOBAL APPEND PROPERTY DIO_MODULES dio_draco)
  return()
endif()

dio_module(platform
  SOURCES image_header.c png.c png_encode.c preferences.c settings_name.c
          desktop/clock.c desktop/fetch.c desktop/file.c desktop/folder.c desktop/video.c desktop/image_decode.c
          desktop/settings.c desktop/svg.c
  USES base
  LIBRARIES dep::cjson dep::expat dep::png dep::sdl_image dep::stb)

dio_module(window
  SOURCES desktop/offscreen.c desktop/sdl_events.c desktop/window.c
  USES platform
  LIBRARIES dep::egl dep::sdl)

dio_module(socket SOURCES socket_address.c desktop/socket.c USES platform LIBRARIES dep::websockets)

dio_module(draco SOURCES desktop/draco.cpp LIBRARIES dep::draco)

dio_module(range SOURCES desktop/range.c USES base LIBRARIES dep::curl)
