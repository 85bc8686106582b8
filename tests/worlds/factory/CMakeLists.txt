add_library(dio_test_factory STATIC works.c)
dio_configure(dio_test_factory)
target_compile_definitions(dio_test_factory PUBLIC FACTORY_SOURCE="${PROJECT_SOURCE_DIR}/worlds/factory")
target_link_libraries(dio_test_factory PUBLIC dio_test_stage factory_parts)

foreach(test simulation view play)
  dio_test(worlds/factory/${test} dio_test_factory)
endforeach()
add_dependencies(worlds.factory.play factory)
