# What `cmake --install` and the packages hold; docs/installing.md lists it. The desktop's build and the browser's
# each install their half into one prefix, and no file names that prefix.
#
# lib/diorama is laid out as a checkout and its build folder are, so programs and dio_game find their files alike in all.

set(home lib/diorama)
set(config lib/cmake/Diorama)
get_property(modules GLOBAL PROPERTY DIO_MODULES)
list(REMOVE_ITEM modules dio_postgres) # the server's, so that a game needs no libpq
file(GLOB worlds CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/worlds worlds/*/CMakeLists.txt)
list(TRANSFORM worlds REPLACE "/.*" "")

# Installs a file of the checkout or of the build folder at the same place under `home`, and gives its path there.
function(dio_install_in_place file result)
  cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${file} is_built)
  if(is_built)
    file(RELATIVE_PATH place ${PROJECT_BINARY_DIR} ${file})
  else()
    file(RELATIVE_PATH place ${PROJECT_SOURCE_DIR} ${file})
  endif()
  cmake_path(GET place PARENT_PATH folder)
  install(FILES ${file} DESTINATION ${home}/${folder})
  set(${result} ${home}/${place} PARENT_SCOPE)
endfunction()

# Installs libraries, and the file from which find_package learns of them.
function(dio_install_libraries system)
  foreach(target IN LISTS ARGN)
    get_property(folders TARGET ${target} PROPERTY INTERFACE_INCLUDE_DIRECTORIES)
    list(TRANSFORM folders REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    get_property(system_folders TARGET ${target} PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES)
    list(TRANSFORM system_folders REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    set_target_properties(${target} PROPERTIES
      INTERFACE_INCLUDE_DIRECTORIES "${folders}" INTERFACE_SYSTEM_INCLUDE_DIRECTORIES "${system_folders}")
  endforeach()
  install(TARGETS ${ARGN} EXPORT ${system} ARCHIVE DESTINATION ${home}/${system} INCLUDES DESTINATION ${home}/include)
  install(EXPORT ${system} DESTINATION ${config})
endfunction()

if(EMSCRIPTEN)
  include(${CMAKE_CURRENT_LIST_DIR}/InstallWeb.cmake)
  return()
endif()

# ---- Programs ----

install(TARGETS dio dio-server DESTINATION ${home}/bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/server DESTINATION ${home})
foreach(world IN LISTS worlds)
  install(TARGETS ${world} DESTINATION ${home}/worlds/${world})
  get_target_property(sources ${world} SOURCES)
  foreach(file IN LISTS sources)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR ${file} is_asset)
    if(is_asset)
      dio_install_in_place(${file} unused)
    endif()
  endforeach()
endforeach()

# Each link is made here and installed as it is.
set(links ${PROJECT_BINARY_DIR}/links)
file(MAKE_DIRECTORY ${links})
file(CREATE_LINK ../${home}/bin/dio ${links}/dio SYMBOLIC)
file(CREATE_LINK ../${home}/include/diorama ${links}/diorama SYMBOLIC)
install(FILES ${links}/dio DESTINATION bin)
install(FILES ${links}/diorama DESTINATION include)

install(FILES LICENSE DESTINATION share/doc/diorama RENAME copyright)
install(FILES README.md NOTICES.md DESTINATION share/doc/diorama)
install(DIRECTORY docs schemas DESTINATION share/doc/diorama)
install(FILES web/README.md DESTINATION share/doc/diorama/web)

# ---- The library, for CMake ----

# The headers are not in include/ itself, because Emscripten must never be given /usr/include.
install(DIRECTORY include DESTINATION ${home})
dio_install_libraries(desktop ${modules})
install(FILES cmake/Bake.cmake cmake/CopyIfImported.cmake cmake/Dependencies.cmake cmake/Game.cmake DESTINATION ${home}/cmake)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(DioramaConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES cmake/DioramaConfig.cmake ${PROJECT_BINARY_DIR}/DioramaConfigVersion.cmake DESTINATION ${config})

# ---- The library, for pkg-config ----

set(archives)
set(flags)
set(requires)
foreach(module IN LISTS modules)
  list(APPEND archives -l${module})
  get_property(options TARGET ${module} PROPERTY INTERFACE_LINK_OPTIONS)
  list(APPEND flags ${options})
  get_target_property(libraries ${module} LINK_LIBRARIES)
  list(FILTER libraries INCLUDE REGEX ^dep::)
  foreach(library IN LISTS libraries)
    get_property(name TARGET ${library} PROPERTY DIO_PKG_CONFIG)
    get_property(options TARGET ${library} PROPERTY DIO_LINK_FLAGS)
    list(APPEND requires ${name})
    list(APPEND flags ${options})
  endforeach()
endforeach()
list(REVERSE archives) # a module is defined after those that it uses
foreach(words archives flags requires)
  list(REMOVE_DUPLICATES ${words})
  list(JOIN ${words} " " ${words})
endforeach()
configure_file(cmake/diorama.pc.in diorama.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/diorama.pc DESTINATION lib/pkgconfig)

include(${CMAKE_CURRENT_LIST_DIR}/Package.cmake)
