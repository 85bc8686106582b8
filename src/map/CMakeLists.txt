# What the generator shares with a viewer.
dio_module(map_format SOURCES format/payload.c format/preset.c format/viewed.c USES base LIBRARIES dep::zstd)
add_subdirectory(view)
if(EMSCRIPTEN)
  return()
endif()

# The previews' typeface is compiled in, so that a run looks the same wherever it is made.
find_file(DIO_MAP_TYPEFACE NAMES Inter-Medium.otf Inter-Medium.ttf
  PATHS /usr/share/fonts /usr/local/share/fonts PATH_SUFFIXES opentype/inter truetype/inter inter rsms-inter-fonts
  DOC "Inter Medium, from the package fonts-inter" REQUIRED)
file(READ ${DIO_MAP_TYPEFACE} typeface HEX)
string(REGEX REPLACE "(..)" "0x\\1," typeface ${typeface})
file(CONFIGURE OUTPUT typeface.c CONTENT "const unsigned char dio_map_typeface[] = {@typeface@};\n" @ONLY)

set(format check check_graphs check_tiles components export export_geojson export_glb invariants run)
list(TRANSFORM format REPLACE "(.+)" "format/\\1.c")

set(generate
  manifest output pipeline
  stage_config stage_continent stage_geography stage_heightfield stage_water stage_biomes stage_political
  stage_routes stage_features stage_influence stage_borders stage_tiles stage_meshes stage_readiness
  stage_previews stage_valenar
  field flow json_shapes kernels lines outline triangulate
  climate erosion landmass rivers sketch
  labels locations names roads_pave roads_plan roads_trace roads_wind survey tiers
  town_fields town_houses town_mesh town_site town_streets
  display_policy mesh pack ribbons surface tile_index tile_raster tile_terrain tile_vector
  canvas lettering relief)
list(TRANSFORM generate REPLACE "(.+)" "generate/\\1.c")

dio_module(map
  SOURCES ${format} ${generate} ${CMAKE_CURRENT_BINARY_DIR}/typeface.c
  USES platform asset map_format
  LIBRARIES dep::stb)
