# The manual's programs, built as a user's would be. tools/examples.py says what counts as one.
set(extractor ${PROJECT_SOURCE_DIR}/tools/examples.py)
set(extracted ${CMAKE_CURRENT_BINARY_DIR}/extracted)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md
  ${PROJECT_SOURCE_DIR}/web/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${extractor})
execute_process(COMMAND python3 ${extractor} ${PROJECT_SOURCE_DIR} ${extracted} COMMAND_ERROR_IS_FATAL ANY)

add_executable(docs.examples examples_test.c)
dio_configure(docs.examples)
target_compile_definitions(docs.examples PRIVATE EXAMPLES="${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(docs.examples PRIVATE dio_test_stage)

add_library(dio_test_witness OBJECT witness.c)
dio_configure(dio_test_witness)
target_link_libraries(dio_test_witness PRIVATE diorama::base)

function(dio_example name)
  add_executable(example.${name} ${extracted}/${name}.c)
  dio_configure(example.${name})
  target_compile_options(example.${name} PRIVATE -Werror -Wno-unused-parameter)
  target_link_libraries(example.${name} PRIVATE dio_test_witness ${ARGN})
  set_target_properties(example.${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_dependencies(docs.examples example.${name})
  set(examples ${examples} ${name} PARENT_SCOPE)
endfunction()
include(${extracted}/list.cmake)

dio_test_command(docs.examples docs.examples ${examples})
