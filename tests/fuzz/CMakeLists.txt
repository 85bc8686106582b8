add_library(dio_test_fuzz STATIC
  content.c editor.c games.c map_check.c map_view.c models.c mutate.c progress.c saves.c target.c wire.c)
dio_configure(dio_test_fuzz)
target_compile_definitions(dio_test_fuzz PRIVATE
  TEST_WORLDS="${PROJECT_SOURCE_DIR}/worlds" TEST_TONES="${PROJECT_SOURCE_DIR}/tests/audio/tones.ogg"
  TEST_COURTYARD="${PROJECT_BINARY_DIR}/worlds/courtyard")
add_dependencies(dio_test_fuzz courtyard)
target_link_options(dio_test_fuzz INTERFACE LINKER:--wrap=dio_program_folder,--undefined=__wrap_dio_program_folder)
target_link_libraries(dio_test_fuzz PUBLIC
  dio_test_editor dio_test_net dio_map_test_support courtyard_rules factory_parts
  diorama::map_view dep::meshoptimizer dep::zstd)

# In any other build this is compiled only so that the warnings and the linters cover it.
if(DIO_FUZZ)
  add_executable(fuzzer fuzzer.c)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
  add_library(fuzzer OBJECT fuzzer.c)
endif()
dio_configure(fuzzer)
target_link_libraries(fuzzer PRIVATE dio_test_fuzz dio_test_lockstep)

add_executable(fuzz.formats formats_test.c variations.c)
dio_configure(fuzz.formats)
target_link_libraries(fuzz.formats PRIVATE dio_test_fuzz dio_test_faults dio_test_lockstep)
file(STRINGS targets.txt targets)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS targets.txt)
foreach(target IN LISTS targets)
  dio_test_command(fuzz.${target} fuzz.formats ${target})
endforeach()
