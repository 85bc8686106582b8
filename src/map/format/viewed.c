#include "map/format/viewed.h"

/* clang-format off */
const char *const DIO_MAP_VIEWED_PRODUCTS[MAP_VIEWED_FILES] = {
    "config", "tilePyramid", "semanticDisplayPolicy", "provinceColorSeeds", "influenceTypes",
    "meshTileManifest", "rasterTileManifest", "semanticTileManifest", "vectorTileManifest", "tileCoordinateIndex",
    "waterMeshes", "routeRibbons",
    "buildingMeshes", "labelAnchors", "riverGraph", "routeGraph", "crossingAnchors",
    "meshTilePack", "rasterTilePack", "semanticTilePack", "vectorTilePack", "meshPack",
    NULL,
};
/* clang-format on */
