# Assets that `dio` makes at build time, for dio_game.

set(DIO_TOOL "" CACHE FILEPATH "A desktop dio program, to bake and pack assets; by default, this Diorama's")

function(dio_find_tool result)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  if(DIO_TOOL)
    set(tool ${DIO_TOOL})
  elseif(EXISTS ${root}/bin/dio) # installed
    set(tool ${root}/bin/dio)
  elseif(NOT CMAKE_PROJECT_NAME STREQUAL diorama)
    set(tool ${root}/dio)
  elseif(EMSCRIPTEN)
    set(tool ${root}/build/release/bin/dio) # tools/web.sh builds it
  else()
    set(tool dio)
  endif()
  set(${result} ${tool} PARENT_SCOPE)
endfunction()

# Each of `figures` is a file and then the options of `dio figure`: "models/smith.glb --hair bald --beard".
function(dio_bake_figures target to figures)
  dio_find_tool(tool)
  foreach(figure IN LISTS figures)
    separate_arguments(options UNIX_COMMAND "${figure}")
    list(POP_FRONT options file)
    cmake_path(GET file PARENT_PATH folder)
    add_custom_command(OUTPUT ${to}/${file} DEPENDS ${tool} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E make_directory ${to}/${folder}
      COMMAND ${tool} figure -o ${to}/${file} ${options})
    target_sources(${target} PRIVATE ${to}/${file})
  endforeach()
endfunction()

# dio_bake(TARGET OUTPUT VERB SOURCE [ARGUMENTS ...] [DEPENDS ...]) runs `dio VERB SOURCE -o OUTPUT`.
function(dio_bake target output verb source)
  cmake_parse_arguments(ARG "" "" "ARGUMENTS;DEPENDS" ${ARGN})
  dio_find_tool(tool)
  string(MD5 hash "${output}")
  set(depfile ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${hash}.d)
  cmake_path(GET output PARENT_PATH folder)
  add_custom_command(OUTPUT ${output} DEPENDS ${tool} ${ARG_DEPENDS} DEPFILE ${depfile} VERBATIM
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}
    COMMAND ${tool} ${verb} ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${output} --depfile ${depfile}
            ${ARG_ARGUMENTS})
  target_sources(${target} PRIVATE ${output})
endfunction()

function(dio_bake_assets target to recipes packs expect)
  foreach(recipe IN LISTS recipes)
    if(NOT recipe MATCHES "^([^/].*)\\.model\\.json$")
      message(FATAL_ERROR "dio_game: RECIPES takes relative paths that end in .model.json, not ${recipe}")
    endif()
    dio_bake(${target} ${to}/${CMAKE_MATCH_1}.glb bake ${recipe} DEPENDS ${recipe})
  endforeach()
  set(arguments)
  if(expect)
    set(arguments --strict --expect ${CMAKE_CURRENT_SOURCE_DIR}/${expect})
  endif()
  foreach(pack IN LISTS packs)
    # The listing changes when a file is added or taken away, which no file's date would show.
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/${pack}/*)
    set(listing ${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${pack}.listing)
    file(GENERATE OUTPUT ${listing} CONTENT "${files}")
    dio_bake(${target} ${to}/${pack}.pack pack ${pack} ARGUMENTS ${arguments} DEPENDS ${files} ${listing} ${expect})
  endforeach()
endfunction()
