dio_module(play
  SOURCES
    animator.c
    boom.c
    game/actors.c
    game/bodies.c
    game/game.c
    game/stage.c
    game/things.c
    level/entities.c
    level/files.c
    level/level.c
    level/manifest.c
    level/problems.c
    level/references.c
    level/scenery.c
  USES app physics)
