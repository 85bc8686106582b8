# The tests and the benchmark play it too.
add_library(town_parts STATIC critters.c edit.c fixtures.c hero.c menu.c scenery.c sound.c town.c)
dio_configure(town_parts)
target_include_directories(town_parts INTERFACE .)
target_link_libraries(town_parts PUBLIC diorama::editor diorama::nature diorama::play)
if(NOT EMSCRIPTEN)
  target_compile_definitions(town_parts PRIVATE TOWN_LAYOUT_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/town.json")
endif()

file(GLOB recipes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS models/*.model.json)
dio_game(town TITLE "The Town"
  SOURCES main.c
  ASSETS kinds.json sounds.json town.json
  RECIPES ${recipes}
  FIGURES "models/hero.glb"
  FLAGS time weather at heading clock edit
  LIBRARIES town_parts)
dio_configure(town)
