add_library(courtyard_rules STATIC courtyard.c fight.c hud.c progress.c quest.c) # which the tests play too
dio_configure(courtyard_rules)
target_include_directories(courtyard_rules INTERFACE .)
target_link_libraries(courtyard_rules PUBLIC diorama::play)

file(GLOB recipes RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS models/*.model.json)
dio_game(courtyard TITLE "The Courtyard"
  SOURCES main.c
  ASSETS icons/coin.svg icons/heart.svg scenes3d/courtyard.json scenes3d/manifest.json sounds.json
  RECIPES ${recipes}
  FIGURES "models/hero.glb" "models/steward.glb --hair bald --beard --hair-color d8d4cc --outfit plum"
  LIBRARIES courtyard_rules)
dio_configure(courtyard)
