# dio_game(NAME SOURCES file... [TITLE text] [ASSETS file...] [FLAGS name...] [DRACO] [LIBRARIES target...]
#          [RECIPES file...] [PACKS folder...] [EXPECT file] [FIGURES text...])
#
# Builds a program on dio_run. On the desktop that is an executable, with the assets beside it. Under
# Emscripten it is a static site, in sites/NAME of the build folder.
#
#   ASSETS     files, relative to the current source folder, that keep those paths
#   RECIPES    model recipes, baked at build time: models/crate.model.json becomes the asset models/crate.glb
#   PACKS      folders, packed at build time: scenes becomes the asset scenes.pack
#   EXPECT     a list of ids that each pack must have
#   FIGURES    humanoids, made at build time: "models/hero.glb --hair bob" takes the options of `dio figure`
#   FLAGS      the program's own flags that the page's address may set, as in ?level=2
#   DRACO      include the Draco decoder, which is fetched only if a model needs it
#   NO_TEXT    leave the typeface out of the site, for a program that never calls dio_app_ui
#   LIBRARIES  further modules; only what is linked and called ends up in the wasm

include(${CMAKE_CURRENT_LIST_DIR}/Bake.cmake)

function(dio_copy_files target from to)
  foreach(file IN LISTS ARGN)
    add_custom_command(OUTPUT ${to}/${file} DEPENDS ${from}/${file} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E copy ${from}/${file} ${to}/${file})
    target_sources(${target} PRIVATE ${to}/${file})
  endforeach()
endfunction()

# Copies files of web/src. A site's are minified where esbuild is there; the npm package keeps their types.
function(dio_copy_scripts target to)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  get_target_property(is_site ${target} DIO_SITE)
  if(NOT is_site OR NOT EXISTS "${DIO_ESBUILD}")
    dio_copy_files(${target} ${root}/web/src ${to} ${ARGN})
    return()
  endif()
  foreach(file IN LISTS ARGN)
    add_custom_command(OUTPUT ${to}/${file} DEPENDS ${root}/web/src/${file} VERBATIM
      COMMAND ${DIO_ESBUILD} ${root}/web/src/${file} --minify --format=esm --log-level=warning --outfile=${to}/${file})
    target_sources(${target} PRIVATE ${to}/${file})
  endforeach()
endfunction()

# Links `target` as an ES module called NAME.js, in `folder`.
function(dio_web_module target folder name)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(library ${root}/src/platform/web/library.js)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} SUFFIX .js RUNTIME_OUTPUT_DIRECTORY ${folder} LINK_DEPENDS ${library})
  target_link_options(${target} PRIVATE
    -O2 -msimd128 "SHELL:--js-library \"${library}\""
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sINVOKE_RUN=0 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2
    -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0 -sGL_TRACK_ERRORS=0
    -sEXPORTED_FUNCTIONS=_main,_malloc,_free
    -sEXPORTED_RUNTIME_METHODS=callMain,UTF8ToString,stringToUTF8,lengthBytesUTF8
    -sINCOMING_MODULE_JS_API=instantiateWasm,print,printErr)
  if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4.0.7) # from here on, the heap is exported only on request
    target_link_options(${target} PRIVATE
      -sEXPORTED_RUNTIME_METHODS=callMain,UTF8ToString,stringToUTF8,lengthBytesUTF8,HEAPU8,HEAPF64)
  endif()
endfunction()

# Puts the JavaScript that hosts every program in `folder`.
function(dio_web_scripts target folder with_draco)
  dio_copy_scripts(${target} ${folder}
    addresses.js bitmaps.js codes.js download.js draco.js host.js input.js live.js mouse-look.js runner.js statistics.js
    surface.js svg.js typing.js)
  if(with_draco)
    dio_copy_files(${target} ${DIO_DRACO3D} ${folder} draco_decoder.wasm)
    file(READ ${DIO_DRACO3D}/draco_decoder_nodejs.js decoder)
    file(WRITE ${folder}/draco_decoder.js "${decoder}\nexport default DracoDecoderModule;\n")
  endif()
endfunction()

# Has the link of `target` bring those scripts of the modules named that it imports, such as the ones for sound.
function(dio_web_extras target folder)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  foreach(module IN LISTS ARGN)
    add_custom_command(TARGET ${target} POST_BUILD VERBATIM COMMAND ${CMAKE_COMMAND} -DFOLDER=${folder}
      -DPROGRAM=$<TARGET_FILE:${target}>
      "-DFILES=$<TARGET_PROPERTY:${module},DIO_WEB_FILES>" -P ${root}/cmake/CopyIfImported.cmake)
  endforeach()
endfunction()

# All three: `target` as program.js, in `folder` with the JavaScript that hosts it.
function(dio_web_program target folder with_draco)
  dio_web_module(${target} ${folder} program)
  dio_web_scripts(${target} ${folder} ${with_draco})
  dio_web_extras(${target} ${folder} dio_app dio_audio dio_map_view dio_talk)
endfunction()

# Puts the typeface where a page that draws text will fetch it from.
function(dio_web_typeface target folder)
  get_target_property(from dio_typeface FOLDER)
  get_target_property(faces dio_typeface FACES)
  add_dependencies(${target} dio_typeface)
  dio_copy_files(${target} ${from} ${folder} ${faces})
endfunction()

function(dio_game name)
  cmake_parse_arguments(ARG "DRACO;NO_TEXT" "TITLE;EXPECT" "SOURCES;FIGURES;RECIPES;PACKS;ASSETS;FLAGS;LIBRARIES" ${ARGN})
  if(ARG_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "dio_game: unexpected ${ARG_UNPARSED_ARGUMENTS}; a title with spaces needs quotes")
  endif()
  foreach(asset IN LISTS ARG_ASSETS)
    cmake_path(NORMAL_PATH asset)
    if(IS_ABSOLUTE "${asset}" OR asset MATCHES "^\\.\\./" OR IS_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}/${asset}")
      message(FATAL_ERROR "dio_game: ASSETS takes files, by paths below the current source folder, not ${asset}")
    endif()
  endforeach()
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  add_executable(${name} ${ARG_SOURCES})
  target_link_libraries(${name} PRIVATE diorama::app ${ARG_LIBRARIES})
  if(NOT EMSCRIPTEN)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    if(NOT CMAKE_CURRENT_SOURCE_DIR STREQUAL CMAKE_CURRENT_BINARY_DIR)
      dio_copy_files(${name} ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_CURRENT_BINARY_DIR} ${ARG_ASSETS})
    endif()
    dio_bake_assets(${name} ${CMAKE_CURRENT_BINARY_DIR} "${ARG_RECIPES}" "${ARG_PACKS}" "${ARG_EXPECT}")
    dio_bake_figures(${name} ${CMAKE_CURRENT_BINARY_DIR} "${ARG_FIGURES}")
    return()
  endif()

  set(site ${CMAKE_BINARY_DIR}/sites/${name})
  set_target_properties(${name} PROPERTIES DIO_SITE ON)
  dio_web_program(${name} ${site} ${ARG_DRACO})
  dio_copy_scripts(${name} ${site} page.js)
  if(EXISTS "${DIO_ESBUILD}") # Emscripten leaves its names long
    add_custom_command(TARGET ${name} POST_BUILD VERBATIM COMMAND ${DIO_ESBUILD} ${site}/program.js --minify
      --format=esm --log-level=error --allow-overwrite --outfile=${site}/program.js)
  endif()
  if(NOT ARG_NO_TEXT)
    dio_web_typeface(${name} ${site})
  endif()
  dio_copy_files(${name} ${CMAKE_CURRENT_SOURCE_DIR} ${site} ${ARG_ASSETS})
  dio_bake_assets(${name} ${site} "${ARG_RECIPES}" "${ARG_PACKS}" "${ARG_EXPECT}")
  dio_bake_figures(${name} ${site} "${ARG_FIGURES}")

  # The settings are JSON inside a script element, where '<' could end it.
  if(NOT ARG_TITLE)
    set(ARG_TITLE ${name})
  endif()
  string(REGEX REPLACE "([\\\\\"])" "\\\\\\1" title "${ARG_TITLE}")
  string(REPLACE "<" "\\u003c" title "${title}")
  list(TRANSFORM ARG_FLAGS REPLACE ".+" "\"\\0\"")
  list(JOIN ARG_FLAGS "," flags)
  set(DIO_SITE "{\"title\":\"${title}\",\"flags\":[${flags}]}")
  configure_file(${root}/web/page/index.html ${site}/index.html @ONLY)
endfunction()

# dio_node_program(NAME SOURCES file... LIBRARIES target... [EXPORTS function...])
# For the project's own tests and benchmarks: wasm that Node loads as bin/NAME.cjs, compiled as a game is.
function(dio_node_program name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LIBRARIES;EXPORTS" ${ARGN})
  add_executable(${name} ${ARG_SOURCES})
  dio_configure(${name})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE ${ARG_LIBRARIES})
  list(TRANSFORM ARG_EXPORTS PREPEND _)
  list(JOIN ARG_EXPORTS "," exports)
  set_target_properties(${name} PROPERTIES SUFFIX .cjs)
  target_link_options(${name} PRIVATE -O2 -msimd128 --oformat=js -sMODULARIZE -sENVIRONMENT=node -sFILESYSTEM=0
    -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=1048576 -sNODEJS_CATCH_EXIT=0 -sNODEJS_CATCH_REJECTION=0
    -sEXPORTED_FUNCTIONS=${exports})
endfunction()
