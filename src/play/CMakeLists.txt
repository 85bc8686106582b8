add_custom_command(OUTPUT grid_floor_shader.c
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=grid_floor_shader.c -DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}/shaders
          -DNAMES=grid_floor.glsl -DTABLE=DIO_GRID_FLOOR_SHADER -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  DEPENDS shaders/grid_floor.glsl ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
  VERBATIM)

dio_module(play
  SOURCES
    animator.c
    boom.c
    build_tool.c
    contact_shadow.c
    game/actors.c
    game/bodies.c
    game/game.c
    game/stage.c
    game/things.c
    grid_floor.c ${CMAKE_CURRENT_BINARY_DIR}/grid_floor_shader.c
    interpolator.c
    isometric.c
    level/entities.c
    level/files.c
    level/level.c
    level/manifest.c
    level/problems.c
    level/references.c
    level/scenery.c
    tiles.c
  USES app physics)
