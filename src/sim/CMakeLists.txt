dio_module(sim
  SOURCES cast.c character.c collision.c convex.c fields.c form.c mover.c probe.c shape_check.c simplex.c tree.c
          weather.c land/far_patch.c land/generate.c land/land.c land/plan.c land/query.c land/relief.c land/walker.c
          building/aim.c building/earthwork.c building/judge.c building/pieces.c building/site.c
  USES base)

# A target of its own, so that only programs with rigid bodies carry Bullet.
dio_module(physics
  SOURCES physics/body.c physics/bullet.cpp physics/continuous.c physics/events.c physics/heap.c physics/mesh_contact.c
          physics/solver.c physics/world.c
  USES sim
  LIBRARIES dep::bullet)
set_target_properties(dio_physics PROPERTIES CXX_EXTENSIONS OFF) # which also tells the linter the standard
if(EMSCRIPTEN) # cmake/WebDependencies.cmake says why
  set_source_files_properties(physics/bullet.cpp PROPERTIES COMPILE_OPTIONS -mno-simd128)
endif()
