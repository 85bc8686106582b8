# How the project's own targets are compiled.

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  add_compile_options(-O2) # for the engine alone, inside a project that has chosen no build type
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
set(CMAKE_C_FLAGS_DEBUG "-O1 -g")
set(CMAKE_CXX_FLAGS_DEBUG "-O1 -g")

# Applies the language level, warnings and sanitizers to one target.
function(dio_configure target)
  set_target_properties(${target} PROPERTIES C_STANDARD 11 C_EXTENSIONS OFF CXX_STANDARD 17)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
  # Fused multiply-add would make results differ between processors and wasm.
  target_compile_options(${target} PRIVATE
    -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wvla -Wformat=2 -Wno-format-nonliteral
    -Wno-missing-field-initializers
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${DIO_WERROR}>:-Werror>)
  # GCC 12 drops the rounding in `(double)(float)x` when it does two of them in one vector.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
  if(DIO_SANITIZE)
    set(flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_compile_options(${target} PRIVATE ${flags})
    target_link_options(${target} PUBLIC ${flags})
  endif()
  if(DIO_FUZZ)
    # Clang alone objects to NULL + 0, which is how an empty array's end is written here.
    target_compile_options(${target} PRIVATE -fno-sanitize=pointer-overflow -fsanitize=fuzzer-no-link
      -fsanitize-coverage-ignorelist=${PROJECT_SOURCE_DIR}/tests/fuzz/unguided.txt)
    target_compile_definitions(${target} PRIVATE DIO_FUZZ)
  endif()
endfunction()

# dio_module(NAME SOURCES ... [USES module...] [LIBRARIES target...])
# Defines diorama::NAME. Programs that link it see the public headers alone.
function(dio_module name)
  cmake_parse_arguments(ARG "" "" "SOURCES;USES;LIBRARIES" ${ARGN})
  add_library(dio_${name} STATIC ${ARG_SOURCES})
  add_library(diorama::${name} ALIAS dio_${name})
  set_property(GLOBAL APPEND PROPERTY DIO_MODULES dio_${name})
  dio_configure(dio_${name})
  target_include_directories(dio_${name} PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE ${PROJECT_SOURCE_DIR}/src)
  list(TRANSFORM ARG_USES PREPEND diorama::)
  target_link_libraries(dio_${name} PUBLIC ${ARG_USES} dep::system PRIVATE ${ARG_LIBRARIES})
endfunction()

# Gives a module C functions that are written in JavaScript. A program keeps only those that it calls.
function(dio_js_library name file)
  cmake_path(ABSOLUTE_PATH file)
  target_link_options(dio_${name} INTERFACE "SHELL:--js-library \"${file}\"")
  set_property(TARGET dio_${name} APPEND PROPERTY INTERFACE_LINK_DEPENDS ${file})
endfunction()
