set(shaders grass.glsl jet.glsl projected.glsl rain.glsl rim.glsl sky.glsl sway.glsl terrain.glsl water.glsl)
list(JOIN shaders "," shader_names)
list(TRANSFORM shaders PREPEND shaders/)
add_custom_command(OUTPUT shader_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=shader_files.c -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders
          -DNAMES=${shader_names} -DTABLE=DIO_NATURE_SHADERS -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

dio_module(nature
  SOURCES atmosphere.c cover.c far_tree.c finish.c grass.c ground_mesh.c jets.c nature.c patterns.c pigment.c
          precipitation.c shallows.c shelter.c terrain.c terrain_props.c water.c water_capture.c
          ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c
  USES base platform asset sim scene render)
