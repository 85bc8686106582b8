# The dep::NAME targets of a browser build. Libraries are compiled from source, and header-only ones come
# from the host system. The browser itself supplies GL, the window and the image decoders.

if(NOT EMSCRIPTEN_VERSION VERSION_EQUAL 3.1.6)
  set(DIO_WERROR OFF) # a warning from a compiler other than the tested one must not stop an export
endif()

set(DIO_SOURCES ${PROJECT_SOURCE_DIR}/build/sources)
set(DIO_BULLET_SOURCE ${DIO_SOURCES}/bullet CACHE PATH "Bullet's source folder")
set(DIO_CJSON_SOURCE ${DIO_SOURCES}/cjson CACHE PATH "cJSON's source folder")
set(DIO_MESHOPTIMIZER_SOURCE ${DIO_SOURCES}/meshoptimizer CACHE PATH "meshoptimizer's source folder")
set(DIO_ZSTD_SOURCE ${DIO_SOURCES}/zstd CACHE PATH "Zstandard's source folder")
set(DIO_HOST_HEADERS /usr/include CACHE PATH "The folder that holds cglm/, stb/ and xxhash.h")
set(DIO_DRACO3D ${PROJECT_SOURCE_DIR}/node_modules/draco3d CACHE PATH "The npm package draco3d")
set(DIO_ESBUILD ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild CACHE FILEPATH "Minifies a site's scripts, if it exists")

foreach(needed ${DIO_CJSON_SOURCE}/cJSON.c ${DIO_MESHOPTIMIZER_SOURCE}/src/meshoptimizer.h
               ${DIO_BULLET_SOURCE}/src/btBulletDynamicsAll.cpp ${DIO_ZSTD_SOURCE}/lib/zstd.h
               ${DIO_HOST_HEADERS}/cglm ${DIO_DRACO3D}/draco_decoder.wasm)
  if(NOT EXISTS ${needed})
    message(FATAL_ERROR "${needed} is missing. On Debian, tools/web.sh fetches it; see docs/web.md.")
  endif()
endforeach()

# The host's C library must stay off the include path, so only the wanted headers are linked in.
set(headers ${PROJECT_BINARY_DIR}/headers)
file(MAKE_DIRECTORY ${headers})
foreach(name cglm stb xxhash.h)
  file(CREATE_LINK ${DIO_HOST_HEADERS}/${name} ${headers}/${name} SYMBOLIC)
endforeach()
file(CREATE_LINK ${DIO_CJSON_SOURCE} ${headers}/cjson SYMBOLIC)

add_library(dep_system INTERFACE)
target_include_directories(dep_system SYSTEM INTERFACE ${headers})
target_compile_options(dep_system INTERFACE -msimd128 -mbulk-memory -mnontrapping-fptoint -msign-ext)
add_library(dep::system ALIAS dep_system)

add_library(dep_gles INTERFACE)
add_library(dep::gles ALIAS dep_gles)

add_library(dep_cjson STATIC ${DIO_CJSON_SOURCE}/cJSON.c)
target_compile_definitions(dep_cjson PRIVATE strtod=dio_strtod) # src/base/decimal.h says why
target_link_libraries(dep_cjson PUBLIC dep::system)
add_library(dep::cjson ALIAS dep_cjson)

set(codecs indexcodec.cpp vertexcodec.cpp vertexfilter.cpp)
list(TRANSFORM codecs PREPEND ${DIO_MESHOPTIMIZER_SOURCE}/src/)
add_library(dep_meshoptimizer STATIC ${codecs})
target_include_directories(dep_meshoptimizer SYSTEM PUBLIC ${DIO_MESHOPTIMIZER_SOURCE}/src)
target_link_libraries(dep_meshoptimizer PUBLIC dep::system)
add_library(dep::meshoptimizer ALIAS dep_meshoptimizer)

file(GLOB decoder ${DIO_ZSTD_SOURCE}/lib/common/*.c ${DIO_ZSTD_SOURCE}/lib/decompress/*.c)
add_library(dep_zstd STATIC EXCLUDE_FROM_ALL ${decoder})
target_include_directories(dep_zstd SYSTEM PUBLIC ${DIO_ZSTD_SOURCE}/lib)
target_compile_definitions(dep_zstd PRIVATE ZSTD_NO_INLINE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
target_link_libraries(dep_zstd PUBLIC dep::system)
add_library(dep::zstd ALIAS dep_zstd)

# Apart from the engine's own libraries, so that a program may bring its own copy of either.
file(CONFIGURE OUTPUT stb_truetype.c CONTENT "#define NDEBUG\n#include <stb/stb_truetype.h>\n")
file(CONFIGURE OUTPUT stb_image_write.c CONTENT "#include <stb/stb_image_write.h>\n")
add_library(dep_stb STATIC ${PROJECT_BINARY_DIR}/stb_truetype.c ${PROJECT_BINARY_DIR}/stb_image_write.c)
target_compile_definitions(dep_stb PRIVATE STB_TRUETYPE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STBI_WRITE_NO_STDIO)
target_compile_options(dep_stb PRIVATE -fno-math-errno)
target_link_libraries(dep_stb PUBLIC dep::system)
add_library(dep::stb ALIAS dep_stb)

foreach(library dep_cjson dep_stb dep_zstd dep_meshoptimizer)
  target_compile_options(${library} PRIVATE -O2)
endforeach()

set(parts btLinearMathAll.cpp btBulletCollisionAll.cpp btBulletDynamicsAll.cpp)
list(TRANSFORM parts PREPEND ${DIO_BULLET_SOURCE}/src/)
# Given SIMD, clang 14 builds a Bullet in which cylinders and hulls fall through the floor.
set_source_files_properties(${parts} PROPERTIES COMPILE_OPTIONS -mno-simd128)
add_library(dep_bullet STATIC EXCLUDE_FROM_ALL ${parts})
target_include_directories(dep_bullet SYSTEM PUBLIC ${DIO_BULLET_SOURCE}/src)
target_compile_options(dep_bullet PRIVATE -O2 -w PUBLIC $<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions -fno-rtti>)
target_link_libraries(dep_bullet PUBLIC dep::system)
add_library(dep::bullet ALIAS dep_bullet)
