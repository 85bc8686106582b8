set(shaders blocks.glsl bloom.frag.glsl color.glsl occlusion.frag.glsl deform.glsl fog.glsl lighting.glsl material.glsl mesh.frag.glsl mesh.vert.glsl
            overlay.glsl overlay.frag.glsl overlay.vert.glsl post.frag.glsl quad.glsl screen.vert.glsl shadow.glsl
            sky.frag.glsl sprite.glsl sprite.frag.glsl sprite.vert.glsl surface.glsl table.glsl varyings.glsl)
list(JOIN shaders "," shader_names)
list(TRANSFORM shaders PREPEND shaders/)
add_custom_command(OUTPUT shader_files.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=shader_files.c -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders
          -DNAMES=${shader_names} -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS ${shaders} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

dio_module(render
  SOURCES batch.c canvas.c cascades.c cull.c draw_list.c frame_block.c mirror.c passes.c programs.c renderer.c
          effects.c proxy.c quads.c resident.c shader_source.c silhouette.c sky.c sprites.c streaming.c view.c
          gpu/buffer.c gpu/device.c gpu/program.c gpu/target.c gpu/texture.c
          ${CMAKE_CURRENT_BINARY_DIR}/shader_files.c
  USES base asset scene
  LIBRARIES dep::gles)
