dio_game(atlas TITLE "Atlas"
  SOURCES first_run.c main.c panels.c
  LIBRARIES diorama::map_view $<$<NOT:$<BOOL:${EMSCRIPTEN}>>:diorama::map>
  FLAGS mode layers at span heading find budget panels)
dio_configure(atlas)
