dio_module(ui
  SOURCES choices.c dialog.c entry.c fonts.c frame.c paint.c panel.c pointer.c scroll.c text.c text_field.c tree.c widgets.c
          $<IF:$<BOOL:${EMSCRIPTEN}>,web/typeface.c,desktop/typeface.c>
  USES base platform asset scene render
  LIBRARIES dep::stb)

set(faces Inter-Medium.otf Inter-Bold.otf)
find_path(DIO_FONT_FOLDER Inter-Medium.otf REQUIRED NO_CMAKE_FIND_ROOT_PATH DOC "The folder of the Inter typeface"
  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES opentype/inter inter rsms-inter-fonts)
if(NOT EMSCRIPTEN)
  target_compile_definitions(dio_ui PRIVATE DIO_FONT_FOLDER="${DIO_FONT_FOLDER}")
  return()
endif()

# Latin, Greek and Cyrillic letters, with the usual punctuation and arrows: about 30 KB of each face, gzipped.
set(letters 20-17F,218-21B,384-3CE,400-45F,490-491,2010-2027,2030-203A,20AC,2122,2190-2193,2212,2713)
find_program(DIO_FONT_SUBSET pyftsubset REQUIRED NO_CMAKE_FIND_ROOT_PATH)
foreach(face IN LISTS faces)
  add_custom_command(OUTPUT ${face} DEPENDS ${DIO_FONT_FOLDER}/${face} VERBATIM
    COMMAND ${DIO_FONT_SUBSET} ${DIO_FONT_FOLDER}/${face} --output-file=${face} --unicodes=${letters}
            --layout-features=kern --no-hinting --desubroutinize --notdef-outline --name-IDs=*)
endforeach()
add_custom_target(dio_typeface DEPENDS ${faces})
set_target_properties(dio_typeface PROPERTIES FOLDER ${CMAKE_CURRENT_BINARY_DIR} FACES "${faces}")
