/* Stage 14: maps for people to look at, and a contact sheet of them. */
#include "map/generate/lettering.h"
#include "map/generate/relief.h"
#include "map/generate/stage.h"

#include <stdio.h>

enum {
    DASH_POINTS = 2 * MAP_LINE_POINTS_PER_CELL,
    SHEET_COLUMNS = 3,
    SHEET_ROWS = 2,
    SHEET_REDUCTION = 3,
    SHEET_GAP = 12,
    CAPTION_HEIGHT = 26,
    HEADING_HEIGHT = 32
};

static const uint32_t RIVER_INK = 0x2F72B8;
static const uint32_t SHORE_INK = 0x35566E;
static const uint32_t BORDER_INK = 0x3A2A2E;
static const uint32_t SHEET_COLOR = 0x1E232B;

static const struct {
    const char *caption;
    bool borders;
    bool roads;
    const char *labels[10];
} PLATES[MAP_PICTURE_SHEET] = {
    [MAP_PICTURE_GEOGRAPHY] = {"Geography", .labels = {"sea", "inner-sea", "range", "lake", "river",
                                                       "capital", "city", "town", "village"}},
    [MAP_PICTURE_HEIGHT] = {"Height"},
    [MAP_PICTURE_RAINFALL] = {"Rainfall"},
    [MAP_PICTURE_BIOMES] = {"Biomes and influence"},
    [MAP_PICTURE_POLITICAL] = {"Political", .borders = true,
                               .labels = {"realm", "province", "sea", "capital"}},
    [MAP_PICTURE_ROUTES] = {"Routes", .roads = true, .labels = {"capital", "city", "town", "village"}},
};

typedef struct plate {
    const map_world *world;
    map_canvas canvas;
    float pixels_per_km;
} plate;

static void stroke(plate *map, dio_vec2 from, dio_vec2 to, float width) {
    float scale = map->pixels_per_km;
    dio_map_canvas_stroke(&map->canvas, (dio_vec2){from.x * scale, from.y * scale},
                          (dio_vec2){to.x * scale, to.y * scale}, width);
}

static void stroke_outlines(plate *map, const map_outlines *outlines, float width) {
    dio_array_each (ring, &outlines->rings) {
        const dio_vec2 *points = outlines->points.items + ring->first;
        for (uint32_t i = 0; i < ring->count; i++) {
            dio_vec2 next = points[(i + 1) % ring->count];
            if (!map_on_frame(map->world->grid, points[i]) || !map_on_frame(map->world->grid, next)) {
                stroke(map, points[i], next, width);
            }
        }
    }
}

/* Rivers are drawn far wider than they are, and more so the closer the map. */
static void draw_waters(plate *map) {
    const map_world *world = map->world;
    const map_lines *reaches = &world->rivers.edges;
    float least_width_m = map_river_width_m(world->preset->least_river_m3s);
    float boldness = 0.5f * sqrtf(map->pixels_per_km * world->grid.cell_km.x);
    dio_array_each (reach, &reaches->lines) {
        const dio_vec2 *points = map_line_points(reaches, reach);
        for (uint32_t i = 1; i < reach->count; i++) {
            float size = map_line_width_m(reach, i) / least_width_m;
            bool afloat = map_is_open_water(world, map_cell_at(world->grid, points[i - 1])) &&
                          map_is_open_water(world, map_cell_at(world->grid, points[i]));
            if (!afloat) {
                stroke(map, points[i - 1], points[i], boldness * (1.9f * sqrtf(size) - 1.1f));
            }
        }
    }
    dio_map_canvas_press(&map->canvas, RIVER_INK, 0.95f);
    stroke_outlines(map, &world->lake_outlines, 0.6f);
    stroke_outlines(map, &world->landmasses, 1.05f);
    dio_map_canvas_press(&map->canvas, SHORE_INK, 0.85f);
}

/* True if a segment of a region's outline has another region beyond it, and is not in a lake. */
static bool is_land_border(const map_world *world, const uint32_t *ids, uint32_t id, dio_vec2 from,
                           dio_vec2 to) {
    const float ASIDE_CELLS = 0.6f;
    dio_vec2 middle = map_between(from, to, 0.5f);
    dio_vec2 way = map_delta(from, to);
    float across = ASIDE_CELLS * world->grid.cell_km.x / dio_maxf(map_length(way), 1e-6f);
    dio_vec2 outside = {middle.x + way.y * across, middle.y - way.x * across};
    uint32_t beyond = map_cell_at(world->grid, outside);
    return ids[beyond] != id && !map_is_open_water(world, beyond);
}

static void draw_borders(plate *map) {
    static const float WIDTHS[MAP_TIERS] = {0.7f, 1, 2};
    static const float OPACITIES[MAP_TIERS] = {0.34f, 0.7f, 0.85f};
    for (int kind = 0; kind < MAP_TIERS; kind++) {
        const map_outlines *outlines = &map->world->tiers[kind].outlines;
        dio_array_each (ring, &outlines->rings) {
            const dio_vec2 *points = outlines->points.items + ring->first;
            for (uint32_t i = 0; i < ring->count; i++) {
                dio_vec2 next = points[(i + 1) % ring->count];
                if (is_land_border(map->world, map->world->tiers[kind].ids, ring->id, points[i], next)) {
                    stroke(map, points[i], next, WIDTHS[kind]);
                }
            }
        }
        dio_map_canvas_press(&map->canvas, BORDER_INK, OPACITIES[kind]);
    }
}

static void draw_roads(plate *map) {
    static const struct {
        float width;
        uint32_t color;
    } INKS[MAP_ROUTE_CLASSES] = {{2.1f, 0xA8322A}, {1.25f, 0x7A4A26}, {0.6f, 0x7D6A55}, {0.9f, 0x2A4668}};
    const map_lines *edges = &map->world->routes.edges;
    for (int rank = MAP_ROUTE_CLASSES - 1; rank >= 0; rank--) {
        dio_array_each (edge, &edges->lines) {
            const dio_vec2 *points = map_line_points(edges, edge);
            for (uint32_t i = 1; edge->group == (uint32_t)rank && i < edge->count; i++) {
                if (rank != MAP_FERRY || i / DASH_POINTS % 2 == 0) {
                    stroke(map, points[i - 1], points[i], INKS[rank].width);
                }
            }
        }
        dio_map_canvas_press(&map->canvas, INKS[rank].color, 1);
    }
}

typedef struct inking {
    map_world *world;
    atomic_bool failed;
} inking;

static void ink_plate(void *user, size_t picture, size_t end) {
    (void)end;
    inking *work = user;
    dio_pixels *pixels = &work->world->pictures[picture];
    plate map = {.world = work->world,
                 .pixels_per_km = (float)pixels->width / work->world->preset->size_km.x};
    if (!dio_map_canvas_open(&map.canvas, pixels)) {
        work->failed = true;
        return;
    }
    draw_waters(&map);
    if (PLATES[picture].borders) {
        draw_borders(&map);
    }
    if (PLATES[picture].roads) {
        draw_roads(&map);
    }
    if (PLATES[picture].labels[0] && !dio_map_letter(work->world, &map.canvas, PLATES[picture].labels)) {
        work->failed = true;
    }
    dio_map_canvas_close(&map.canvas);
}

static void paste_reduced(dio_pixels *sheet, const dio_pixels *picture, uint32_t left, uint32_t top) {
    for (uint32_t y = 0; y < picture->height / SHEET_REDUCTION; y++) {
        uint8_t *out = sheet->rgba + 4 * ((top + y) * sheet->width + left);
        for (uint32_t byte = 0; byte < picture->width / SHEET_REDUCTION * 4; byte++) {
            const uint8_t *first =
                picture->rgba + 4 * SHEET_REDUCTION * (y * picture->width + byte / 4) + byte % 4;
            unsigned sum = 0;
            for (uint32_t row = 0; row < SHEET_REDUCTION; row++) {
                for (uint32_t column = 0; column < SHEET_REDUCTION; column++) {
                    sum += first[4 * (row * picture->width + column)];
                }
            }
            out[byte] = (uint8_t)(sum / (SHEET_REDUCTION * SHEET_REDUCTION));
        }
    }
}

static bool allocate_picture(dio_pixels *picture, uint32_t width, uint32_t height) {
    *picture = (dio_pixels){width, height, dio_alloc_raw((size_t)width * height, 4)};
    return picture->rgba != NULL;
}

static bool make_contact_sheet(map_world *world) {
    const map_text_style HEADING = {16, 0.3f, false, 0xF2F0EA, SHEET_COLOR};
    const map_text_style CAPTION = {12, 0.3f, false, 0xC3C8D0, SHEET_COLOR};
    uint32_t width = world->pictures[0].width / SHEET_REDUCTION;
    uint32_t height = world->pictures[0].height / SHEET_REDUCTION;
    dio_pixels *sheet = &world->pictures[MAP_PICTURE_SHEET];
    map_canvas canvas;
    if (!allocate_picture(sheet, SHEET_COLUMNS * (width + SHEET_GAP) + SHEET_GAP,
                          HEADING_HEIGHT + SHEET_ROWS * (height + CAPTION_HEIGHT)) ||
        !dio_map_canvas_open(&canvas, sheet)) {
        return false;
    }
    const uint8_t background[] = {(uint8_t)(SHEET_COLOR >> 16), (uint8_t)(SHEET_COLOR >> 8),
                                  (uint8_t)SHEET_COLOR, UINT8_MAX};
    for (uint32_t pixel = 0; pixel < sheet->width * sheet->height; pixel++) {
        memcpy(sheet->rgba + 4 * pixel, background, sizeof background);
    }
    char heading[128];
    snprintf(heading, sizeof heading, "%s, seed %llu: %d x %d km", world->preset->name,
             (unsigned long long)world->seed, (int)world->preset->size_km.x, (int)world->preset->size_km.y);
    dio_map_canvas_text(&canvas, heading, (dio_vec2){sheet->width / 2.0f, HEADING_HEIGHT / 2.0f}, &HEADING);
    for (uint32_t i = 0; i < SHEET_COLUMNS * SHEET_ROWS; i++) {
        uint32_t left = SHEET_GAP + i % SHEET_COLUMNS * (width + SHEET_GAP);
        uint32_t top = HEADING_HEIGHT + i / SHEET_COLUMNS * (height + CAPTION_HEIGHT);
        paste_reduced(sheet, &world->pictures[MAP_PICTURE_GEOGRAPHY + i], left, top);
        dio_map_canvas_text(&canvas, PLATES[MAP_PICTURE_GEOGRAPHY + i].caption,
                            (dio_vec2){left + width / 2.0f, top + height + CAPTION_HEIGHT / 2.0f}, &CAPTION);
    }
    dio_map_canvas_close(&canvas);
    return true;
}

static bool build(map_world *world, map_workshop *shop) {
    uint32_t width = (uint32_t)world->preset->preview_width;
    uint32_t height = (uint32_t)((float)width * world->preset->size_km.y / world->preset->size_km.x + 0.5f);
    for (int picture = 0; picture < MAP_PICTURE_SHEET; picture++) {
        if (!allocate_picture(&world->pictures[picture], width, height)) {
            return false;
        }
    }
    if (!dio_map_paint_relief(world, shop)) {
        return false;
    }
    inking work = {.world = world};
    dio_jobs_for(world->jobs, MAP_PICTURE_SHEET, 1, ink_plate, &work);
    return !work.failed && make_contact_sheet(world);
}

static void release(map_world *world) {
    for (int picture = 0; picture < MAP_PICTURES; picture++) {
        dio_free(world->pictures[picture].rgba);
    }
}

static size_t count_blank_pictures(const map_world *world) {
    size_t blank = 0;
    for (const dio_pixels *picture = world->pictures; picture < world->pictures + MAP_PICTURES; picture++) {
        blank +=
            memcmp(picture->rgba, picture->rgba + 4, 4 * ((size_t)picture->width * picture->height - 1)) == 0;
    }
    return blank;
}

const map_stage dio_map_stage_previews = {
    .key = "previews",
    .summary = "Draws the map six ways, a contact sheet of those, and the terrain without lettering.",
    .inputs = {"water", "political", "routes", "map-features", "influence", "tile-pyramid"},
    .build = build,
    .release = release,
    .rules = {{"drawn", "No picture is blank.", count_blank_pictures}},
    .products = {MAP_PREVIEW("terrainPreview", "previews/terrain.png", MAP_PICTURE_TERRAIN),
                 MAP_PREVIEW("geographyPreview", "previews/geography.png", MAP_PICTURE_GEOGRAPHY),
                 MAP_PREVIEW("heightPreview", "previews/height.png", MAP_PICTURE_HEIGHT),
                 MAP_PREVIEW("rainfallPreview", "previews/rainfall.png", MAP_PICTURE_RAINFALL),
                 MAP_PREVIEW("biomesPreview", "previews/biomes.png", MAP_PICTURE_BIOMES),
                 MAP_PREVIEW("politicalPreview", "previews/political.png", MAP_PICTURE_POLITICAL),
                 MAP_PREVIEW("routesPreview", "previews/routes.png", MAP_PICTURE_ROUTES),
                 MAP_PREVIEW("contactSheet", "previews/contact-sheet.png", MAP_PICTURE_SHEET)},
};
