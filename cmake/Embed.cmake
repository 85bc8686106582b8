# cmake -DOUTPUT=file.c -DFOLDER=shaders -DNAMES=a.glsl,b.glsl [-DTABLE=NAME] -P Embed.cmake
# Writes the shaders as a C table, without their comments and indentation.

if(NOT TABLE)
  set(TABLE DIO_SHADER_FILES)
endif()
set(text "#include \"render/shader_source.h\"\n\nconst dio_shader_file ${TABLE}[] = {\n")
string(REPLACE "," ";" names "${NAMES}")
foreach(name IN LISTS names)
  file(READ "${FOLDER}/${name}" source)
  string(REGEX REPLACE " *//[^\n]*" "" source "${source}")
  string(REGEX REPLACE "\n[ \n]+" "\n" source "\n${source}")
  string(REPLACE "\"" "\\\"" source "${source}")
  string(REPLACE "\n" "\\n\"\n\"" source "${source}")
  string(APPEND text "{\"${name}\", \"${source}\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "${text}{0}};\n")
