# In the order of the hooks in painter.c.
set(shaders common.glsl terrain.glsl water.glsl ribbon.glsl house.glsl town.glsl tree.glsl)
list(JOIN shaders "," shader_names)
list(TRANSFORM shaders PREPEND shaders/)
add_custom_command(OUTPUT map_shaders.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=map_shaders.c -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders
          -DNAMES=${shader_names} -DTABLE=DIO_MAP_SHADERS -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

dio_module(map_digest SOURCES digest.c digest_json.c digest_meshes.c digest_tiles.c digest_towns.c USES map_format)

set(sources
  cache.c catalog.c orders.c planner.c pyramid.c resolver.c stream.c upload.c visibility.c wishes.c
  grain.c painter.c patches.c planting.c surfaces.c table.c woods.c ${CMAKE_CURRENT_BINARY_DIR}/map_shaders.c
  focus.c frame.c ground.c labels.c names.c pick.c rig.c signs.c trace.c view.c)

if(NOT EMSCRIPTEN)
  dio_module(map_view SOURCES ${sources} desktop/courier.c USES app map_digest range)
  return()
endif()

dio_module(map_view SOURCES ${sources} web/courier.c USES app map_digest)
dio_js_library(map_view web/library.js)

# The digests alone, for Web Workers.
add_executable(dio_map_decoder web/decoder.c)
dio_configure(dio_map_decoder)
target_include_directories(dio_map_decoder PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(dio_map_decoder PRIVATE diorama::map_digest)
target_link_options(dio_map_decoder PRIVATE -O2 -msimd128 --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
  -sINITIAL_MEMORY=4194304 -sTOTAL_STACK=262144 -sEXPORTED_FUNCTIONS=_malloc,_free)
set_target_properties(dio_map_decoder PROPERTIES
  OUTPUT_NAME map-decoder SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_dependencies(dio_map_view dio_map_decoder)

# What dio_web_extras puts beside a program that shows a map.
set(files ${PROJECT_SOURCE_DIR}/web/src/map-courier.js ${PROJECT_SOURCE_DIR}/web/src/map-worker.js
  ${CMAKE_CURRENT_BINARY_DIR}/map-decoder.wasm)
set_property(TARGET dio_map_view APPEND PROPERTY INTERFACE_LINK_DEPENDS ${files})
set_property(TARGET dio_map_view PROPERTY DIO_WEB_FILES ${files})
