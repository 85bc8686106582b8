# cmake -DFOLDER=site -DPROGRAM=site/program.js -DFILES=script.js;other... -P CopyIfImported.cmake
# Puts the files beside a linked program if it imports the first of them, and takes them away if not.

list(GET FILES 0 script)
cmake_path(GET script FILENAME script)
file(READ "${PROGRAM}" program)
string(FIND "${program}" "./${script}" place)
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  if(place EQUAL -1)
    file(REMOVE "${FOLDER}/${name}")
  else()
    file(COPY_FILE "${file}" "${FOLDER}/${name}")
  endif()
endforeach()
