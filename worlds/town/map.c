/* One painter for the minimap and the full map. North is up. Lengths are points. */
#include "town.h"

#include <stdio.h>
#include <stdlib.h>

#define LAND_TILES ((float)(DIO_LAND_CHUNKS * DIO_CHUNK_TILES))
#define MINIMAP 214.0f
#define LEAST_MINIMAP 150.0f
#define MINIMAP_SHARE 0.36f /* of the screen's height, at most */
#define MINIMAP_TILES 64.0f
#define FULL_MAP_TILES 192.0f
#define ZOOM_STEP 1.5f
#define WIDEST_PROP_TILES 12.0f
#define LEAST_PROP 1.5f
#define LEAST_TREE 2.5f
#define FRAME 4.0f
#define CAPTION 22.0f
#define ARROW 7.0f
#define DOT_RADIUS 4.5f
#define OUTLINE 0x1E2233FF
#define TIMBER 0x8A5A35FF
#define MASONRY 0x9C9080FF

typedef struct sheet {
    dio_ui *ui;
    dio_area area;
    dio_dvec3 corner; /* of the land, at its top left */
    float tiles;      /* across */
    float scale;      /* points in a tile */
    bool names;
} sheet;

static dio_vec2 point_of(const sheet *s, dio_dvec3 place) {
    return (dio_vec2){s->area.x + (float)(place.x - s->corner.x) * s->scale,
                      s->area.y + (float)(place.z - s->corner.z) * s->scale};
}

static dio_area square_of(const sheet *s, double west, double north, float tiles) {
    dio_vec2 at = point_of(s, (dio_dvec3){west, 0, north});
    return (dio_area){at.x, at.y, tiles * s->scale, tiles * s->scale};
}

static dio_area around(dio_vec2 middle, float half_width, float half_height) {
    return (dio_area){middle.x - half_width, middle.y - half_height, 2 * half_width, 2 * half_height};
}

static uint32_t darker(uint32_t color, float share) {
    return dio_ui_color(dio_color_scale(dio_srgb(color >> 8), share));
}

/* ---- The layers, from the bottom up. Each is given every chunk in sight ---- */

static void paint_ground(town *t, const sheet *s, const dio_land_chunk *chunk) {
    if (abs(chunk->x - dio_chunk_of(t->hero.feet.x)) < CHART_CHUNKS / 2 &&
        abs(chunk->z - dio_chunk_of(t->hero.feet.z)) < CHART_CHUNKS / 2) {
        dio_fill ground = map_near_ground(t, chunk);
        dio_ui_fill(s->ui,
                    square_of(s, chunk->x * DIO_CHUNK_TILES, chunk->z * DIO_CHUNK_TILES, DIO_CHUNK_TILES),
                    &ground);
    }
}

/* `half` is in tiles. It is lighter on one side, as a roof or a crown is. */
static void paint_shape(const sheet *s, dio_dvec3 middle, dio_vec3 half, float turn, bool round,
                        uint32_t color) {
    dio_area area = around(point_of(s, middle), dio_maxf(half.x * s->scale, LEAST_PROP / 2),
                           dio_maxf(half.z * s->scale, LEAST_PROP / 2));
    bool roomy = dio_minf(area.width, area.height) > 7;
    dio_ui_fill(s->ui, area,
                &(dio_fill){color, roomy ? darker(color, 0.62f) : 0, round ? area.width : (float)roomy, roomy,
                            darker(color, 0.3f), .rotation = round ? 0 : -turn});
}

/* Nothing overhead, so that gateways show as open; and without a colour, only what a walker bumps into. */
static void paint_solids(const sheet *s, const dio_prop *prop, const dio_prop_kind *kind, uint32_t color) {
    dio_quat turn = dio_quat_axis_angle((dio_vec3){0, 1, 0}, prop->turn);
    for (const dio_collider_desc *solid = kind->solids; solid < kind->solids + kind->solid_count; solid++) {
        const dio_shape_desc *shape = &solid->shape;
        bool round = shape->kind != DIO_SHAPE_BOX;
        dio_vec3 half =
            round ? (dio_vec3){shape->radius, shape->half_height, shape->radius} : shape->half_extents;
        dio_vec3 offset = dio_dvec3_delta(solid->position, (dio_dvec3){0});
        if (offset.y - half.y < DIO_WALKER_HEIGHT && (color || offset.y + half.y > DIO_WALKER_STEP)) {
            paint_shape(s, dio_dvec3_offset(prop->position, dio_quat_rotate(turn, offset)), half,
                        prop->turn + 2 * atan2f(solid->rotation.y, solid->rotation.w), round,
                        color ? color : MASONRY);
        }
    }
}

static void paint_props(town *t, const sheet *s, const dio_land_chunk *chunk) {
    for (const dio_prop *prop = chunk->props; prop < chunk->props + chunk->prop_count; prop++) {
        const dio_prop_kind *kind = &t->scenery.plan->kinds[prop->kind];
        const dio_prop_look *look = &t->scenery.looks[prop->kind];
        uint32_t color = t->scenery.map_colors[prop->kind];
        if (look->far_height > 0) {
            float crown = 0.7f * look->far_radius * prop->scale.x;
            if (2 * crown * s->scale > LEAST_TREE) {
                paint_shape(s, prop->position, (dio_vec3){crown, 0, crown}, 0, true,
                            dio_ui_color(look->far_color));
            }
        } else if (kind->snap >= DIO_SNAP_TILE) {
            paint_shape(s, prop->position, dio_vec3_scale(kind->size, 0.5f), prop->turn, false,
                        color ? color : TIMBER);
        } else if (color || s->scale > 1) {
            paint_solids(s, prop, kind, color);
        }
    }
}

/* Outlined, because a filled one would bury the ground. */
static void paint_plots(town *t, const sheet *s, const dio_land_chunk *chunk) {
    for (const dio_prop *post = chunk->props; post < chunk->props + chunk->prop_count; post++) {
        if (t->scenery.plan->kinds[post->kind].role == DIO_ROLE_DEED) {
            dio_bounds plot = dio_plot_bounds(post->position);
            dio_area area = square_of(s, plot.min.x, plot.min.z, (float)(plot.max.x - plot.min.x));
            dio_ui_fill(s->ui, (dio_area){area.x - 1, area.y - 1, area.width + 2, area.height + 2},
                        &(dio_fill){0xFFFFFF14, .radius = 3, .border = 4, .border_color = 0x1E223370});
            dio_ui_fill(s->ui, area,
                        &(dio_fill){.radius = 2, .border = 2, .border_color = people_color(t, post->owner)});
        }
    }
}

static void paint_land(town *t, const sheet *s) {
    static void (*const LAYERS[])(town *, const sheet *, const dio_land_chunk *) = {paint_ground, paint_props,
                                                                                    paint_plots};
    dio_fill far = map_far_ground(t);
    dio_ui_fill(s->ui, square_of(s, DIO_FIRST_TILE, DIO_FIRST_TILE, LAND_TILES), &far);
    const float reach = s->tiles + WIDEST_PROP_TILES;
    for (size_t layer = 0; layer < sizeof LAYERS / sizeof *LAYERS; layer++) {
        for (int32_t z = dio_chunk_of(s->corner.z - WIDEST_PROP_TILES);
             z <= dio_chunk_of(s->corner.z + reach); z++) {
            for (int32_t x = dio_chunk_of(s->corner.x - WIDEST_PROP_TILES);
                 x <= dio_chunk_of(s->corner.x + reach); x++) {
                const dio_land_chunk *chunk = dio_land_chunk_at(t->scenery.land, x, z);
                if (chunk) {
                    LAYERS[layer](t, s, chunk);
                }
            }
        }
    }
}

/* One who is off the sheet keeps to its edge, so that friends can find each other. */
static void paint_peer(town *t, const sheet *s, const dio_player *peer) {
    dio_vec2 at = point_of(s, peer->pose.position);
    at.x = dio_clamp(at.x, s->area.x + DOT_RADIUS, s->area.x + s->area.width - DOT_RADIUS);
    at.y = dio_clamp(at.y, s->area.y + DOT_RADIUS, s->area.y + s->area.height - DOT_RADIUS);
    dio_ui_fill(s->ui, around(at, DOT_RADIUS, DOT_RADIUS),
                &(dio_fill){people_color(t, peer->id), .radius = DOT_RADIUS, .border = 1.5f,
                            .border_color = OUTLINE});
    if (s->names) {
        dio_ui_text(s->ui, (dio_vec2){at.x, at.y - DOT_RADIUS}, peer->profile.name,
                    &(dio_text_style){12, CREAM, DIO_ANCHOR_BOTTOM, .bold = true, .shadow = true});
    }
}

/* A dart, which points the way that the camera looks. */
static void paint_self(const town *t, const sheet *s) {
    dio_vec2 at = point_of(s, t->hero.feet);
    dio_vec2 way = {-ARROW * dio_sin(t->hero.boom.yaw), -ARROW * dio_cos(t->hero.boom.yaw)};
    dio_vec2 tip = {at.x + 0.8f * way.x, at.y + 0.8f * way.y};
    dio_vec2 notch = {at.x - 0.25f * way.x, at.y - 0.25f * way.y};
    for (int coat = 0; coat < 2; coat++) {
        float width = coat ? 2.6f : 5.2f;
        uint32_t color = coat ? 0xFFFFFFFF : OUTLINE;
        dio_ui_stroke(s->ui, tip, notch, width, color);
        for (int side = -1; side <= 1; side += 2) {
            dio_vec2 wing = {at.x - 0.6f * (way.x + (float)side * way.y),
                             at.y - 0.6f * (way.y - (float)side * way.x)};
            dio_ui_stroke(s->ui, tip, wing, width, color);
            dio_ui_stroke(s->ui, notch, wing, width, color);
        }
    }
}

/* It is centred on the hero, as far as the land's edge allows. */
static void paint(town *t, dio_area area, float tiles, bool names) {
    const dio_client *client = t->session.client;
    const float last = DIO_FIRST_TILE + LAND_TILES - tiles;
    dio_dvec3 corner = {dio_clamp((float)t->hero.feet.x - tiles / 2, DIO_FIRST_TILE, last), 0,
                        dio_clamp((float)t->hero.feet.z - tiles / 2, DIO_FIRST_TILE, last)};
    sheet s = {dio_app_ui(t->app), area, corner, tiles, area.width / tiles, names};
    dio_ui_fill(
        s.ui,
        (dio_area){area.x - FRAME, area.y - FRAME, area.width + 2 * FRAME, area.height + FRAME + CAPTION},
        &(dio_fill){PLATE | 0xE0, .radius = 8});
    char caption[64];
    snprintf(caption, sizeof caption, "%.0f, %.0f" DOT "%u here", floor(t->hero.feet.x),
             floor(t->hero.feet.z), dio_client_peer_count(client) + 1);
    dio_ui_text(s.ui, (dio_vec2){area.x + area.width / 2, area.y + area.height + CAPTION / 2}, caption,
                &(dio_text_style){12, CREAM, DIO_ANCHOR_CENTER});
    dio_panel clip = {"Map",           DIO_ANCHOR_TOP_LEFT, {area.x - MARGIN, area.y - MARGIN},
                      area.width,      area.height,         .bare = true,
                      .passive = true, area.height};
    if (!dio_ui_begin(s.ui, &clip)) {
        return;
    }
    paint_land(t, &s);
    for (uint32_t i = 0; i < dio_client_peer_count(client); i++) {
        if (dio_client_peer(client, i)->in_view) {
            paint_peer(t, &s, dio_client_peer(client, i));
        }
    }
    paint_self(t, &s);
    dio_ui_text(s.ui, (dio_vec2){area.x + area.width / 2, area.y + 2}, "N",
                &(dio_text_style){12, CREAM, DIO_ANCHOR_TOP, .bold = true, .shadow = true});
    dio_ui_end(s.ui);
}

static void zoom(town *t, dio_area area) {
    dio_ui *ui = dio_app_ui(t->app);
    dio_area button = {area.x + area.width - BUTTON - FRAME, area.y + area.height - BUTTON - FRAME, BUTTON,
                       BUTTON};
    float steps = dio_app_input(t->app)->zoom;
    steps -= hud_button(ui, button, "−", "", false) || dio_key_pressed(t->app, DIO_KEY_Z) ||
             dio_key_pressed(t->app, DIO_PAD_LEFT_BUMPER);
    button.y -= BUTTON + FRAME;
    steps += hud_button(ui, button, "+", "", false) || dio_key_pressed(t->app, DIO_KEY_X) ||
             dio_key_pressed(t->app, DIO_PAD_RIGHT_BUMPER);
    t->chart.tiles = dio_clamp(t->chart.tiles * powf(ZOOM_STEP, -steps), MINIMAP_TILES, LAND_TILES);
}

float map_corner_side(const dio_ui *ui) {
    dio_vec2 size = dio_ui_size(ui);
    float room = dio_minf(MINIMAP_SHARE * size.y, LEAST_MINIMAP + (size.x - LEAST_WIDE_SCREEN) / 2);
    return size.x < LEAST_WIDE_SCREEN ? 0 : floorf(dio_clamp(room, LEAST_MINIMAP, MINIMAP));
}

void map_show(town *t) {
    dio_vec2 size = dio_ui_size(dio_app_ui(t->app));
    float side = dio_minf(size.x - 3 * MARGIN, size.y - 6 * MARGIN);
    float corner = map_corner_side(dio_app_ui(t->app));
    if (t->map_open && side > 0) {
        dio_area area = {(size.x - side) / 2, (size.y - side) / 2 - MARGIN, side, side};
        t->chart.tiles = t->chart.tiles > 0 ? t->chart.tiles : FULL_MAP_TILES;
        paint(t, area, t->chart.tiles, true);
        zoom(t, area);
    } else if (t->seconds > 1 && corner > 0) {
        paint(t, (dio_area){MARGIN + FRAME, MARGIN + FRAME, corner, corner}, MINIMAP_TILES, false);
    }
}
