# The tests and the benchmark play it too.
add_library(town_parts STATIC chat.c critters.c edit.c fixtures.c hero.c hud.c map.c map_ground.c menu.c nameplates.c
                              people.c picker.c preview.c scenery.c session.c sound.c tools.c town.c voice.c
                              welcome.c)
dio_configure(town_parts)
target_include_directories(town_parts INTERFACE .)
target_link_libraries(town_parts PUBLIC diorama::editor diorama::figure diorama::nature diorama::net diorama::play
                                        diorama::socket diorama::talk)
if(NOT EMSCRIPTEN)
  target_compile_definitions(town_parts PRIVATE TOWN_LAYOUT_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}/town.json")
endif()

file(GLOB recipes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS models/*.model.json)
dio_game(town TITLE "The Town"
  SOURCES main.c
  ASSETS kinds.json oracle.json sounds.json town.json
  RECIPES ${recipes}
  FIGURES "models/hero.glb" "models/hero_bob.glb --hair bob" "models/hero_ponytail.glb --hair ponytail"
          "models/hero_beard.glb --beard"
  FLAGS time weather at heading clock edit connect
  LIBRARIES town_parts)
dio_configure(town)
