# All but main.c is a library, which the tests and the benchmark link too.
add_library(factory_parts STATIC
  build_bar.c codex.c game.c hud.c icons.c inspector.c showroom.c tools.c
  simulation/belts.c simulation/commands.c simulation/machines.c simulation/save.c simulation/simulation.c
  simulation/stress.c
  view/belts.c view/cargo.c view/machines.c view/models.c view/palette.c view/placeholders.c view/stage.c
  view/topology.c view/view.c)
dio_configure(factory_parts)
target_include_directories(factory_parts PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(factory_parts PUBLIC diorama::play)

file(GLOB_RECURSE models RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS models/*.glb)
dio_game(factory TITLE "Factory"
  SOURCES main.c
  ASSETS belt.glsl codex.json reference.json shapes.parts.json warning.svg ${models}
  FLAGS showroom stress era zoom load
  LIBRARIES factory_parts)
dio_configure(factory)
