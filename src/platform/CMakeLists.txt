# Files and pictures. A server or a generator links this without any window or GL library.
dio_module(platform
  SOURCES image_header.c png.c desktop/clock.c desktop/fetch.c desktop/file.c desktop/image_decode.c
  USES base
  LIBRARIES dep::sdl_image dep::stb)

dio_module(window
  SOURCES desktop/offscreen.c desktop/sdl_events.c desktop/window.c
  USES platform
  LIBRARIES dep::egl dep::sdl)

dio_module(draco SOURCES desktop/draco.cpp LIBRARIES dep::draco)

# Folders and 16-bit pictures, for tools that run on the desktop.
target_sources(dio_platform PRIVATE png_gray.c desktop/folder.c)
target_link_libraries(dio_platform PRIVATE dep::png)
