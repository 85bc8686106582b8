/* One painter for the minimap and the full map. North is up. Lengths are points. */
#include "town.h"

#include <stdio.h>

#define MINIMAP 150.0f
#define LEAST_SCREEN 560.0f /* a narrower one has no room for the minimap */

typedef struct sheet {
    dio_ui *ui;
    dio_area area;
    dio_dvec3 corner; /* of the land, at its top left */
    float tiles;      /* across */
    int step;         /* tiles in a sample */
} sheet;

static uint32_t ground_color(const dio_land *land, double x, double z) {
    static const uint32_t COLORS[DIO_GROUNDS] = {0x76A84AFF, 0xA07E52FF, 0x97969CFF, 0xE0CB92FF,
                                                 0xD9C7A3FF, 0x4E9CC4FF, 0xEEF2F7FF, 0xA99C8BFF};
    if (dio_land_chunk_at(land, dio_chunk_of(x), dio_chunk_of(z))) {
        return COLORS[dio_land_ground(land, x, z)];
    }
    int column = (int)floor((x - DIO_FIRST_TILE) / DIO_FAR_TILES);
    int row = (int)floor((z - DIO_FIRST_TILE) / DIO_FAR_TILES);
    bool inside = column >= 0 && row >= 0 && column < DIO_FAR_SIDE && row < DIO_FAR_SIDE;
    return inside ? COLORS[dio_land_far_view(land)->grounds[row][column]] : 0x1E2233FF;
}

/* Clipped to the sheet. */
static dio_area area_of(const sheet *s, dio_bounds box) {
    float scale = s->area.width / s->tiles;
    float left = dio_clamp((float)(box.min.x - s->corner.x), 0, s->tiles) * scale;
    float top = dio_clamp((float)(box.min.z - s->corner.z), 0, s->tiles) * scale;
    return (dio_area){s->area.x + left, s->area.y + top,
                      dio_clamp((float)(box.max.x - s->corner.x), 0, s->tiles) * scale - left,
                      dio_clamp((float)(box.max.z - s->corner.z), 0, s->tiles) * scale - top};
}

/* Each run of one colour is one rectangle, a little oversize so that no seam shows. */
static void paint_ground(const sheet *s, const dio_land *land) {
    int samples = (int)s->tiles / s->step + 1;
    double west = floor(s->corner.x / s->step) * s->step;
    for (int row = 0; row < samples; row++) {
        double z = (floor(s->corner.z / s->step) + row) * s->step;
        for (int from = 0, to = 1; from < samples; from = to++) {
            uint32_t color = ground_color(land, west + from * s->step, z);
            while (to < samples && ground_color(land, west + to * s->step, z) == color) {
                to++;
            }
            dio_bounds run = {{west + from * s->step, 0, z},
                              {west + (to + 0.5) * s->step, 0, z + 1.5 * s->step}};
            dio_ui_fill(s->ui, area_of(s, run), &(dio_fill){color});
        }
    }
}

/* Only what a walker would bump into, so that gateways and bridges show as open. */
static void paint_solids(const sheet *s, const dio_prop *prop, const dio_prop_kind *kind) {
    dio_quat turn = dio_quat_axis_angle((dio_vec3){0, 1, 0}, prop->turn);
    uint32_t color = kind->snap == DIO_SNAP_FREE ? 0x356B34FF : prop->owner ? 0x7B4B2EFF : 0xA8623FFF;
    for (uint32_t i = 0; i < kind->solid_count; i++) {
        const dio_shape_desc *shape = &kind->solids[i].shape;
        dio_vec3 offset = dio_dvec3_delta(kind->solids[i].position, (dio_dvec3){0});
        dio_vec3 half = shape->kind == DIO_SHAPE_BOX
                            ? dio_vec3_abs(dio_quat_rotate(turn, shape->half_extents))
                            : (dio_vec3){shape->radius, 0, shape->radius};
        dio_area area =
            area_of(s, dio_bounds_around(dio_dvec3_offset(prop->position, dio_quat_rotate(turn, offset)),
                                         dio_vec3_max(half, (dio_vec3){0.4f, 0, 0.4f})));
        bool in_the_way = offset.y + shape->half_height > DIO_WALKER_STEP &&
                          offset.y - shape->half_height < DIO_WALKER_HEIGHT;
        if (area.width > 0 && area.height > 0 && (in_the_way || prop->owner)) {
            dio_ui_fill(s->ui, area,
                        &(dio_fill){color, .radius = shape->kind == DIO_SHAPE_BOX ? 0 : area.width / 2});
        }
    }
}

static void paint_prop(const town *t, const sheet *s, const dio_prop *prop) {
    const dio_prop_kind *kind = &t->scenery.plan->kinds[prop->kind];
    dio_area plot = area_of(s, dio_plot_bounds(prop->position));
    if (kind->role == DIO_ROLE_DEED && plot.width > 0 && plot.height > 0) {
        const dio_player *owner = dio_client_player(t->session.client, prop->owner);
        dio_ui_fill(s->ui, plot,
                    &(dio_fill){0xFFFFFF18, .border = 1.5f,
                                .border_color = owner ? owner->color << 8 | 0xFF : CREAM});
    }
    paint_solids(s, prop, kind);
}

static dio_vec2 paint_player(const sheet *s, const dio_player *player) {
    dio_area at = area_of(s, (dio_bounds){player->pose.position, player->pose.position});
    dio_ui_fill(
        s->ui, (dio_area){at.x - 4, at.y - 4, 8, 8},
        &(dio_fill){player->color << 8 | 0xFF, .radius = 4, .border = 1.5f, .border_color = 0x1E2233FF});
    return (dio_vec2){at.x, at.y};
}

static void paint(town *t, dio_area area, float tiles, int step) {
    const dio_client *client = t->session.client;
    sheet s = {dio_app_ui(t->app), area,
               dio_dvec3_offset(t->hero.feet, (dio_vec3){-tiles / 2, 0, -tiles / 2}), tiles, step};
    dio_ui_fill(s.ui, (dio_area){area.x - 4, area.y - 4, area.width + 8, area.height + 26},
                &(dio_fill){PLATE, .radius = 7});
    paint_ground(&s, t->scenery.land);
    for (int32_t z = dio_chunk_of(s.corner.z - 8); z <= dio_chunk_of(s.corner.z + tiles + 8); z++) {
        for (int32_t x = dio_chunk_of(s.corner.x - 8); x <= dio_chunk_of(s.corner.x + tiles + 8); x++) {
            const dio_land_chunk *chunk = dio_land_chunk_at(t->scenery.land, x, z);
            for (uint32_t i = 0; chunk && i < chunk->prop_count; i++) {
                paint_prop(t, &s, &chunk->props[i]);
            }
        }
    }
    for (uint32_t i = 0; i < dio_client_peer_count(client); i++) {
        if (dio_client_peer(client, i)->in_view) {
            paint_player(&s, dio_client_peer(client, i));
        }
    }
    dio_vec2 self = paint_player(&s, dio_client_self(client));
    dio_vec2 way = {dio_sin(t->hero.walker.body.heading), dio_cos(t->hero.walker.body.heading)};
    dio_ui_stroke(s.ui, (dio_vec2){self.x + 4 * way.x, self.y + 4 * way.y},
                  (dio_vec2){self.x + 10 * way.x, self.y + 10 * way.y}, 2.5f, 0x1E2233FF);
    char caption[64];
    snprintf(caption, sizeof caption, "%.0f, %.0f   ·   %u here", floor(t->hero.feet.x),
             floor(t->hero.feet.z), dio_client_peer_count(client) + 1);
    dio_ui_text(s.ui, (dio_vec2){area.x + area.width / 2, area.y + area.height + 11}, caption,
                &(dio_text_style){12, CREAM, DIO_CENTER});
}

void map_show(town *t) {
    dio_vec2 size = dio_ui_size(dio_app_ui(t->app));
    t->map_open = (t->map_open ^ dio_key_pressed(t->app, DIO_KEY_M)) && !t->menu_open;
    float side = dio_minf(size.x, size.y) - 6 * MARGIN;
    if (t->map_open && side > 0) {
        paint(t, (dio_area){(size.x - side) / 2, (size.y - side) / 2 - MARGIN, side, side}, 256, 2);
    } else if (t->seconds > 1 && size.x >= LEAST_SCREEN) {
        paint(t, (dio_area){MARGIN + 4, MARGIN + 4, MINIMAP, MINIMAP}, 64, 1);
    }
}
