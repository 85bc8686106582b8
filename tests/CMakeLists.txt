dio_package(cmocka cmocka)

add_library(dio_test_support STATIC support/test.c)
dio_configure(dio_test_support)
target_include_directories(dio_test_support PUBLIC ${PROJECT_SOURCE_DIR}/src ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(dio_test_support PUBLIC diorama::platform dep::cmocka)

# Registers a command as a test. Exit status 77 means that it was skipped.
function(dio_test_command name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200
    ENVIRONMENT "LSAN_OPTIONS=suppressions=${PROJECT_SOURCE_DIR}/tests/support/leaks.supp:print_suppressions=0")
endfunction()

# dio_test(AREA/NAME library...) builds AREA/NAME_test.c and runs it as the test AREA.NAME.
function(dio_test path)
  string(REPLACE "/" "." name ${path})
  add_executable(${name} ${PROJECT_SOURCE_DIR}/tests/${path}_test.c)
  dio_configure(${name})
  target_link_libraries(${name} PRIVATE dio_test_support ${ARGN})
  dio_test_command(${name} ${name})
endfunction()

dio_test(base/containers)
add_subdirectory(map)

foreach(linter format tidy shell)
  dio_test_command(lint.${linter} ${PROJECT_SOURCE_DIR}/tools/lint.sh ${linter} ${PROJECT_BINARY_DIR})
endforeach()
dio_test_command(lint.layers ${PROJECT_SOURCE_DIR}/tools/check-layers.sh)
