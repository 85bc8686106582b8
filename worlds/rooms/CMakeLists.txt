file(GLOB_RECURSE sprites RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS sprites/*.svg)
dio_game(rooms TITLE "Rooms"
  SOURCES figure.c life.c looks.c main.c panel.c stage.c
  ASSETS locations.txt looks.json rules.json ${sprites}
  RECIPES objects/book.model.json objects/figure.model.json
  PACKS scenes EXPECT locations.txt
  FLAGS location seed age wealth children job-tier moves college retired pack panel)
dio_configure(rooms)
