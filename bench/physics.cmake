dio_node_program(bench-physics SOURCES bench/physics.c LIBRARIES diorama::physics
  EXPORTS stack_open stack_add stack_step stack_coordinate stack_close)
set_target_properties(bench-physics PROPERTIES EXCLUDE_FROM_ALL ON)
