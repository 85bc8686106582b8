/* Raising, lowering, flattening and painting. */
#include "sim/building/site.h"

#include "base/memory.h"

enum {
    STROKE_STEPS = 5,    /* of stored height: a quarter of a metre */
    LOWEST_STEPS = -800, /* well above where a player counts as fallen out of the world */
    HIGHEST_STEPS = 4000,
};

static int32_t within_chunk(int32_t tile) {
    return tile & (DIO_CHUNK_TILES - 1);
}

static int16_t corner_height(const dio_site *site, int32_t x, int32_t z) {
    return dio_site_chunk(site, x, z)->heights[within_chunk(z)][within_chunk(x)];
}

/* A corner shapes the four tiles around it. */
static dio_bounds tiles_around(int32_t x, int32_t z, int32_t spread) {
    return dio_bounds_around((dio_dvec3){x, 0, z}, (dio_vec3){(float)spread + 1, 0, (float)spread + 1});
}

static void paint(const dio_site *site, const dio_edit *edit, dio_ruling *ruling) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ruling->change_count; i++) {
        dio_ground_change tile = ruling->changes[i];
        dio_ground now =
            dio_site_chunk(site, tile.x, tile.z)->grounds[within_chunk(tile.z)][within_chunk(tile.x)];
        if (now != edit->ground && now != DIO_GROUND_HOLE) {
            ruling->changes[kept++] = (dio_ground_change){tile.x, tile.z, (int16_t)edit->ground};
        }
    }
    ruling->change_count = kept;
}

/* Returns whether a piece held any corner still. */
static bool shift(const dio_site *site, dio_tool tool, int32_t x, int32_t z, dio_ruling *ruling) {
    uint32_t pinned = 0;
    dio_nearby_each (near, site, ((dio_dvec3){x, 0, z}), DIO_SITE_TILES) {
        dio_bounds box = dio_prop_bounds(site->plan, near.prop);
        for (uint32_t i = 0; i < ruling->change_count; i++) {
            dio_bounds tiles = tiles_around(ruling->changes[i].x, ruling->changes[i].z, 0);
            pinned |= (uint32_t)dio_footprints_cross(box, tiles, DIO_TOUCH_METRES) << i;
        }
    }
    int goal = tool == DIO_TOOL_FLATTEN ? corner_height(site, x, z)
               : tool == DIO_TOOL_RAISE ? HIGHEST_STEPS
                                        : LOWEST_STEPS;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < ruling->change_count; i++) {
        dio_ground_change corner = ruling->changes[i];
        int now = corner_height(site, corner.x, corner.z);
        int step = DIO_MAX(DIO_MIN(goal - now, tool == DIO_TOOL_LOWER ? 0 : STROKE_STEPS),
                           tool == DIO_TOOL_RAISE ? 0 : -STROKE_STEPS);
        if (step != 0 && !(pinned >> i & 1)) {
            ruling->changes[kept++] = (dio_ground_change){corner.x, corner.z, (int16_t)(now + step)};
        }
    }
    ruling->change_count = kept;
    return pinned != 0;
}

dio_refusal dio_judge_earthwork(const dio_site *site, const dio_author *author, const dio_edit *edit,
                                dio_ruling *ruling) {
    bool painting = edit->tool == DIO_TOOL_PAINT;
    if (painting && (uint32_t)edit->ground >= DIO_GROUND_SNOW) {
        return DIO_REFUSED_KIND;
    }
    if (!isfinite(edit->x) || !isfinite(edit->z)) {
        return DIO_REFUSED_NUMBERS;
    }
    if (edit->size < (edit->tool == DIO_TOOL_FLATTEN ? 2 : 1) || edit->size > DIO_MAX_BRUSH) {
        return DIO_REFUSED_BRUSH;
    }
    if (!dio_within_reach(author, edit->x, edit->z)) {
        return DIO_REFUSED_REACH;
    }
    int32_t x = (int32_t)floorf(edit->x + (painting ? 0 : 0.5f));
    int32_t z = (int32_t)floorf(edit->z + (painting ? 0 : 0.5f));
    int32_t spread = (int32_t)edit->size - 1;
    dio_bounds area = tiles_around(x, z, spread);
    area.min.x += painting;
    area.min.z += painting;
    dio_refusal refusal = dio_site_permits(site, author, area, false);
    if (refusal || !dio_site_loaded(site, x, z)) {
        return refusal ? refusal : DIO_REFUSED_UNLOADED;
    }
    for (int32_t row = z - spread; row <= z + spread; row++) {
        for (int32_t column = x - spread; column <= x + spread; column++) {
            ruling->changes[ruling->change_count++] = (dio_ground_change){column, row};
        }
    }
    bool pinned = false;
    if (painting) {
        paint(site, edit, ruling);
    } else {
        pinned = shift(site, edit->tool, x, z, ruling);
    }
    return ruling->change_count ? DIO_ALLOWED : pinned ? DIO_REFUSED_UNDER_PIECE : DIO_REFUSED_NO_CHANGE;
}
