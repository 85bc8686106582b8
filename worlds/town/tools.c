/* The tool belt, the crosshair, and the ghost or brush under it. */
#include "town.h"

#include <stdio.h>
#include <string.h>

#define SLOT_WIDTH 78.0f
#define SLOT_HEIGHT 34.0f
#define LIFT_METRES 0.06 /* of an outline above the ground */
#define GREEN 0x7DFF9B
#define RED 0xFF5A4A

enum {
    TOOLS = DIO_TOOL_DEMOLISH + 1,
    MOST_OUTLINE_POINTS = 64
};

static const char *const TOOL_NAMES[TOOLS] = {"1 Raise", "2 Lower", "3 Flatten",
                                              "4 Paint", "5 Build", "6 Remove"};

static void next_kind(const dio_land_plan *plan, dio_edit *edit, int way) {
    for (uint32_t tried = 0; tried < plan->kind_count; tried++) {
        edit->kind = (edit->kind + plan->kind_count + (uint32_t)way) % plan->kind_count;
        if (plan->kinds[edit->kind].snap != DIO_SNAP_NEVER) {
            return;
        }
    }
}

static void adjust(town *t) {
    dio_edit *edit = &t->tools.edit;
    float wheel = dio_app_input(t->app)->zoom;
    int way = (dio_key_pressed(t->app, DIO_KEY_X) || wheel <= -0.5f) -
              (dio_key_pressed(t->app, DIO_KEY_Z) || wheel >= 0.5f);
    if (edit->tool == DIO_TOOL_BUILD && (way || t->scenery.plan->kinds[edit->kind].snap == DIO_SNAP_NEVER)) {
        next_kind(t->scenery.plan, edit, way ? way : 1);
    } else if (edit->tool == DIO_TOOL_PAINT) {
        edit->ground = (edit->ground + DIO_GROUND_SNOW + way) % DIO_GROUND_SNOW;
    }
    if (dio_key_pressed(t->app, DIO_KEY_R) && edit->tool == DIO_TOOL_BUILD) {
        edit->turn = dio_wrap_angle(edit->turn + DIO_PI / 2);
    } else if (dio_key_pressed(t->app, DIO_KEY_R)) {
        edit->size = edit->size % DIO_LARGEST_BRUSH + 1;
    }
    edit->size = edit->size == 0 || (edit->tool == DIO_TOOL_FLATTEN && edit->size == 1) ? 2 : edit->size;
}

static void show_belt(town *t, dio_ui *ui) {
    toolbelt *belt = &t->tools;
    dio_vec2 size = dio_ui_size(ui);
    float width = dio_minf(SLOT_WIDTH, (size.x - 2 * MARGIN) / TOOLS);
    for (uint32_t tool = 0; tool < TOOLS; tool++) {
        dio_area slot = {size.x / 2 + ((float)tool - TOOLS / 2.0f) * width + 2, size.y - MARGIN - SLOT_HEIGHT,
                         width - 4, SLOT_HEIGHT};
        bool chosen = belt->armed && belt->edit.tool == tool;
        bool shown = belt->armed || t->seconds > 1;
        if (dio_key_pressed(t->app, DIO_KEY_1 + tool) ||
            (shown && dio_ui_sense(ui, TOOL_NAMES[tool], slot).clicked)) {
            belt->armed = !chosen;
            belt->edit.tool = tool;
        }
        if (shown) {
            dio_ui_fill(ui, slot, &(dio_fill){chosen ? CREAM : PLATE, .radius = 8});
            dio_ui_text(
                ui, (dio_vec2){slot.x + slot.width / 2, slot.y + slot.height / 2}, TOOL_NAMES[tool],
                &(dio_text_style){13, chosen ? 0x2D2433FF : CREAM, DIO_CENTER, slot.width, .bold = true});
        }
    }
}

static void show_choice(town *t, dio_ui *ui) {
    const dio_edit *edit = &t->tools.edit;
    const char *kind = t->scenery.plan->kinds[edit->kind].name;
    char text[128] = "Click or F removes";
    if (edit->tool == DIO_TOOL_BUILD) {
        snprintf(text, sizeof text, "%.31s   ·   Z X or wheel choose   ·   R turn   ·   %u of %d used",
                 kind + (strstr(kind, "Kit_") == kind ? 4 : 0), dio_client_author(t->session.client).pieces,
                 DIO_MOST_PIECES);
    } else if (edit->tool != DIO_TOOL_DEMOLISH) {
        bool painting = edit->tool == DIO_TOOL_PAINT;
        snprintf(text, sizeof text, "%s%sSize %u   ·   R resize",
                 painting ? DIO_GROUND_NAMES[edit->ground] : "",
                 painting ? "   ·   Z X or wheel choose   ·   " : "", edit->size);
    }
    dio_vec2 size = dio_ui_size(ui);
    dio_ui_text(ui, (dio_vec2){size.x / 2, size.y - 1.5f * MARGIN - SLOT_HEIGHT}, text,
                &(dio_text_style){15, CREAM, DIO_BOTTOM, size.x - 2 * MARGIN, .bold = true, .shadow = true});
}

/* A square that follows the ground. */
static void outline(town *t, dio_dvec3 corner, int side, uint32_t color, float opacity) {
    dio_dvec3 points[MOST_OUTLINE_POINTS];
    int count = 0;
    for (int edge = 0; edge < 4; edge++) {
        for (int i = 0; i < side && count < MOST_OUTLINE_POINTS; i++) {
            points[count++] = (dio_dvec3){
                corner.x, dio_land_height(t->scenery.land, corner.x, corner.z) + LIFT_METRES, corner.z};
            corner.x += (edge == 0) - (edge == 2);
            corner.z += (edge == 1) - (edge == 3);
        }
    }
    dio_draw_path(t->scene, points, (uint32_t)count, true, &(dio_line_style){{dio_srgb(color), opacity}, 3});
}

static void outline_plot(town *t, dio_dvec3 post, uint32_t color, float opacity) {
    dio_bounds plot = dio_plot_bounds(post);
    outline(t, plot.min, (int)(plot.max.x - plot.min.x), color, opacity);
}

static void show_plots(town *t) {
    for (int i = 0; i < 9; i++) {
        const dio_land_chunk *chunk =
            dio_land_chunk_at(t->scenery.land, dio_chunk_of(t->hero.feet.x) + i % 3 - 1,
                              dio_chunk_of(t->hero.feet.z) + i / 3 - 1);
        for (uint32_t prop = 0; chunk && prop < chunk->prop_count; prop++) {
            if (t->scenery.plan->kinds[chunk->props[prop].kind].role == DIO_ROLE_DEED) {
                const dio_player *owner = dio_client_player(t->session.client, chunk->props[prop].owner);
                outline_plot(t, chunk->props[prop].position, owner ? owner->color : CREAM >> 8, 0.55f);
            }
        }
    }
}

static void show_ghost(town *t, const dio_prop *piece, uint32_t color) {
    toolbelt *belt = &t->tools;
    if (dio_is_null(belt->ghost) || belt->ghost_kind != piece->kind) {
        dio_despawn(t->scene, belt->ghost);
        belt->ghost =
            dio_spawn(t->scene, &(dio_spawn_desc){"ghost", .model = t->scenery.looks[piece->kind].model});
        belt->ghost_kind = piece->kind;
        dio_entity_set_opacity(t->scene, belt->ghost, 0.6f);
    }
    dio_entity_set_visible(t->scene, belt->ghost, true);
    dio_entity_set_position(t->scene, belt->ghost, piece->position);
    dio_entity_set_rotation(t->scene, belt->ghost, dio_quat_axis_angle((dio_vec3){0, 1, 0}, piece->turn));
    dio_entity_set_tint(t->scene, belt->ghost, dio_srgb(color));
    dio_entity_set_emissive(t->scene, belt->ghost, dio_color_scale(dio_srgb(color), 0.25f));
    if (t->scenery.plan->kinds[piece->kind].role == DIO_ROLE_DEED) {
        outline_plot(t, piece->position, color, 1);
    }
}

/* Returns the place that the edit would land on. */
static dio_dvec3 show_target(town *t, const dio_edit *edit, const dio_ruling *ruling) {
    uint32_t color = ruling->refusal ? RED : GREEN;
    if (edit->tool == DIO_TOOL_BUILD) {
        show_ghost(t, &ruling->piece, color);
    } else if (edit->tool == DIO_TOOL_DEMOLISH) {
        dio_bounds box = dio_prop_bounds(t->scenery.plan, &ruling->piece);
        dio_draw_box(t->scene, dio_bounds_center(box), (dio_quat){0, 0, 0, 1},
                     dio_vec3_scale(dio_bounds_extent(box), 2.04f),
                     &(dio_line_style){{dio_srgb(color), 1}, 3});
    } else {
        double shift = edit->tool == DIO_TOOL_PAINT ? 0 : 0.5;
        dio_dvec3 middle = {floor(edit->x + shift), 0, floor(edit->z + shift)};
        outline(t, (dio_dvec3){middle.x - edit->size + 1 - shift, 0, middle.z - edit->size + 1 - shift},
                2 * (int)edit->size - 1, color, 1);
        return middle;
    }
    return (dio_dvec3){ruling->piece.position.x, 0, ruling->piece.position.z};
}

/* Shaping the ground repeats on one spot. Everything else needs a new target. */
static void use(town *t, const dio_edit *edit, dio_dvec3 target, bool pressed, bool down) {
    toolbelt *belt = &t->tools;
    bool again =
        down && belt->held && belt->wait_seconds <= 0 &&
        (edit->tool < DIO_TOOL_PAINT || target.x != belt->last_used.x || target.z != belt->last_used.z);
    belt->held = pressed || (down && belt->held);
    if (pressed || again) {
        dio_client_edit(t->session.client, edit);
        belt->wait_seconds = 1.0f / DIO_EDITS_PER_SECOND;
        belt->last_used = target;
    }
}

void tools_update(town *t, float seconds) {
    toolbelt *belt = &t->tools;
    dio_ui *ui = dio_app_ui(t->app);
    show_plots(t);
    dio_entity_set_visible(t->scene, belt->ghost, false);
    if (t->menu_open || t->map_open) {
        return;
    }
    show_belt(t, ui);
    if (!belt->armed) {
        return;
    }
    adjust(t);
    show_choice(t, ui);
    belt->wait_seconds -= seconds;
    const dio_input *input = dio_app_input(t->app);
    bool free_cursor = dio_key_down(t->app, DIO_KEY_LEFT_ALT);
    dio_vec2 point = free_cursor ? input->pointer : (dio_vec2){0.5f, 0.5f};
    dio_vec2 cross = {point.x * dio_ui_size(ui).x, point.y * dio_ui_size(ui).y};
    dio_ui_fill(ui, (dio_area){cross.x - 3, cross.y - 3, 6, 6},
                &(dio_fill){CREAM, .radius = 3, .border = 1, .border_color = PLATE});
    dio_ray ray = dio_camera_ray(dio_scene_camera(t->scene), dio_app_aspect(t->app), point);
    dio_author author = dio_client_author(t->session.client);
    dio_edit edit = belt->edit;
    if (!dio_edit_aim(t->scenery.land, &author, ray.origin, ray.direction, &edit)) {
        return;
    }
    dio_ruling ruling = dio_edit_judge(t->scenery.land, &author, &edit);
    if (ruling.refusal) {
        dio_ui_text(ui, (dio_vec2){cross.x, cross.y + 2 * MARGIN}, dio_refusal_text(ruling.refusal),
                    &(dio_text_style){14, CREAM, DIO_TOP, .bold = true, .shadow = true});
    }
    bool by_mouse = input->looking || free_cursor; /* otherwise a click only takes hold of the view */
    use(t, &edit, show_target(t, &edit, &ruling),
        dio_key_pressed(t->app, DIO_KEY_F) || (by_mouse && dio_key_pressed(t->app, DIO_MOUSE_LEFT)),
        dio_key_down(t->app, DIO_KEY_F) || (by_mouse && dio_key_down(t->app, DIO_MOUSE_LEFT)));
}
