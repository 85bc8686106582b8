/* The handles on the selection. Each is a path on the screen, which both the pointer and the pen follow. */
#include "editor/view/view.h"

#include "scene/camera.h"

#define ARM_POINTS 100.0f
#define REACH_POINTS 9.0f
#define LINE_POINTS 3.2f
#define HEAD_POINTS 17.0f
#define KNOB_POINTS 11.0f
#define INNER_SHARE 0.18f /* of an arm, where its line starts */
#define SQUARE_FROM 0.3f
#define SQUARE_TO 0.52f
#define END_ON 0.985f /* an arm that points at the eye more nearly than this is left out */
#define EDGE_ON 0.15f
#define LIT_COLOR 0xFFE27AFF
#define SHADE_COLOR 0x0B0D1270

enum {
    RING_STEPS = 64,
    FILL_STROKES = 12
};

static const uint32_t AXIS_COLORS[] = {0xF0605AFF, 0x8CCB4EFF, 0x55A0F5FF};

typedef struct path {
    uint32_t count;
    dio_vec2 points[RING_STEPS + 1];
    bool behind[RING_STEPS + 1]; /* on the far side of a ring */
} path;

dio_vec3 dio_gizmo_axis(const dio_gizmo *gizmo, int axis) {
    return dio_quat_rotate(gizmo->rotation, dio_unit_axis(axis % 3));
}

static uint32_t handles_for(const dio_item_list *list, dio_tool tool) {
    const uint32_t all_axes = 7 << DIO_HANDLE_AXIS;
    if (tool == DIO_TOOL_ROTATE) {
        return list->rotation ? all_axes : list->yaw ? 1 << (DIO_HANDLE_AXIS + 1) : 0;
    }
    if (tool == DIO_TOOL_SCALE) {
        return (list->scale ? all_axes : 0) | (list->scale || list->size ? 1 << DIO_HANDLE_MIDDLE : 0);
    }
    uint32_t handles = 0;
    for (int axis = 0; axis < 3; axis++) {
        handles |= (uint32_t)(list->position[axis] != NULL) << (DIO_HANDLE_AXIS + axis);
        handles |= (uint32_t)(list->position[(axis + 1) % 3] && list->position[(axis + 2) % 3])
                   << (DIO_HANDLE_PLANE + axis);
    }
    return handles;
}

dio_gizmo dio_gizmo_of(dio_editor *editor) {
    const dio_item *item = dio_editor_primary(editor);
    dio_vec2 middle;
    if (!item || !dio_item_is_placed(editor, item) ||
        !dio_view_project(editor, item->world.position, &middle)) {
        return (dio_gizmo){0};
    }
    const dio_camera *camera = dio_scene_camera(editor->scene);
    dio_camera_basis basis = dio_camera_basis_of(camera, 1);
    dio_vec3 sight = dio_dvec3_delta(item->world.position, camera->eye);
    float view_metres = 2 * basis.half_size.y * (basis.orthographic ? 1 : dio_vec3_dot(sight, basis.forward));
    dio_gizmo gizmo = {editor->tool, item->world.position,
                       editor->own_axes || editor->tool == DIO_TOOL_SCALE ? item->world.rotation
                                                                          : DIO_QUAT_IDENTITY,
                       view_metres * ARM_POINTS / dio_ui_size(editor->ui).y,
                       handles_for(dio_list_of(editor, item), editor->tool)};
    for (int axis = 0; gizmo.tool != DIO_TOOL_ROTATE && axis < 3; axis++) {
        float facing = fabsf(dio_vec3_dot(dio_vec3_normalize(sight), dio_gizmo_axis(&gizmo, axis)));
        gizmo.handles &= ~((uint32_t)(facing > END_ON) << (DIO_HANDLE_AXIS + axis));
        gizmo.handles &= ~((uint32_t)(facing < EDGE_ON) << (DIO_HANDLE_PLANE + axis));
    }
    return gizmo;
}

/* Adds the place that lies `u` and `v` arms along the two axes after `axis`, and `w` along that one. */
static void extend(path *p, dio_editor *editor, const dio_gizmo *gizmo, int axis, dio_vec3 uvw) {
    dio_vec3 offset = dio_vec3_scale(dio_gizmo_axis(gizmo, axis), uvw.z);
    offset = dio_vec3_add_scaled(offset, dio_gizmo_axis(gizmo, axis + 1), uvw.x);
    offset = dio_vec3_add_scaled(offset, dio_gizmo_axis(gizmo, axis + 2), uvw.y);
    dio_vec3 sight = dio_vec3_normalize(dio_dvec3_delta(gizmo->pivot, dio_scene_camera(editor->scene)->eye));
    bool alone = (gizmo->handles & (gizmo->handles - 1)) == 0; /* so it crosses no other ring */
    p->behind[p->count] = gizmo->tool == DIO_TOOL_ROTATE && !alone && dio_vec3_dot(offset, sight) > EDGE_ON;
    dio_view_project(editor, dio_dvec3_offset(gizmo->pivot, dio_vec3_scale(offset, gizmo->metres)),
                     &p->points[p->count++]);
}

static path path_of(dio_editor *editor, const dio_gizmo *gizmo, dio_handle handle) {
    path p = {0};
    int axis = (int)handle % 3;
    if (handle == DIO_HANDLE_MIDDLE) {
        extend(&p, editor, gizmo, 0, (dio_vec3){0});
        extend(&p, editor, gizmo, 0, (dio_vec3){0});
    } else if (handle >= DIO_HANDLE_PLANE) {
        for (int corner = 0; corner <= 4; corner++) {
            extend(&p, editor, gizmo, axis,
                   (dio_vec3){(corner + 1) & 2 ? SQUARE_TO : SQUARE_FROM,
                              corner & 2 ? SQUARE_TO : SQUARE_FROM, 0});
        }
    } else if (gizmo->tool == DIO_TOOL_ROTATE) {
        for (int step = 0; step <= RING_STEPS; step++) {
            float angle = 2 * DIO_PI * (float)step / RING_STEPS;
            extend(&p, editor, gizmo, axis, (dio_vec3){cosf(angle), sinf(angle), 0});
        }
    } else {
        extend(&p, editor, gizmo, axis, (dio_vec3){0, 0, INNER_SHARE});
        extend(&p, editor, gizmo, axis, (dio_vec3){0, 0, 1});
    }
    return p;
}

static dio_vec2 between(dio_vec2 a, dio_vec2 b, float share) {
    return (dio_vec2){dio_lerp(a.x, b.x, share), dio_lerp(a.y, b.y, share)};
}

static float distance_to(const path *p, dio_vec2 point) {
    float nearest = INFINITY;
    for (uint32_t i = 1; i < p->count; i++) {
        dio_vec2 a = p->points[i - 1];
        dio_vec2 run = {p->points[i].x - a.x, p->points[i].y - a.y};
        float share = ((point.x - a.x) * run.x + (point.y - a.y) * run.y) / (run.x * run.x + run.y * run.y);
        float distance = dio_points_apart(point, between(a, p->points[i], dio_clamp(share, 0, 1)));
        nearest = dio_minf(nearest, distance + (p->behind[i] ? REACH_POINTS / 2 : 0));
    }
    return nearest;
}

dio_handle dio_gizmo_pick(dio_editor *editor, const dio_gizmo *gizmo, dio_vec2 point) {
    dio_handle picked = DIO_HANDLE_NONE;
    float reach = REACH_POINTS;
    for (dio_handle handle = 0; handle < DIO_HANDLE_NONE; handle++) {
        path p = gizmo->handles & 1u << handle ? path_of(editor, gizmo, handle) : (path){0};
        float distance = distance_to(&p, point) - (handle == DIO_HANDLE_MIDDLE ? KNOB_POINTS / 2 : 0);
        if (p.count > 0 && handle >= DIO_HANDLE_PLANE && handle < DIO_HANDLE_MIDDLE) {
            distance =
                dio_minf(distance, dio_points_apart(point, between(p.points[0], p.points[2], 0.5f)) / 2);
        }
        picked = distance < reach ? handle : picked;
        reach = dio_minf(distance, reach);
    }
    return picked;
}

/* The interface has no polygons, so a four-sided one is filled with strokes. */
static void fill(dio_ui *ui, const dio_vec2 corners[4], uint32_t color) {
    for (int i = 0; i <= FILL_STROKES; i++) {
        float share = (float)i / FILL_STROKES;
        dio_ui_stroke(ui, between(corners[0], corners[1], share), between(corners[3], corners[2], share),
                      LINE_POINTS, color);
    }
}

static void draw_head(dio_ui *ui, dio_vec2 from, dio_vec2 tip, uint32_t color) {
    dio_vec2 base = between(tip, from, HEAD_POINTS / dio_maxf(dio_points_apart(from, tip), HEAD_POINTS));
    dio_vec2 side = {(base.y - tip.y) * 0.32f, (tip.x - base.x) * 0.32f};
    fill(ui, (dio_vec2[]){{base.x - side.x, base.y - side.y}, {base.x + side.x, base.y + side.y}, tip, tip},
         color);
}

static void draw_handle(dio_ui *ui, const path *p, dio_tool tool, dio_handle handle, uint32_t color) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 1; i < p->count; i++) {
            if (!p->behind[i]) {
                dio_ui_stroke(ui, p->points[i - 1], p->points[i], LINE_POINTS + (pass ? 0 : 2),
                              pass ? color : SHADE_COLOR);
            } else if (pass) {
                dio_ui_stroke(ui, p->points[i - 1], p->points[i], 1.2f, color & ~0x7Fu);
            }
        }
    }
    dio_vec2 end = p->points[1];
    if (tool == DIO_TOOL_SCALE) {
        float size = handle == DIO_HANDLE_MIDDLE ? KNOB_POINTS * 1.5f : KNOB_POINTS + 1;
        dio_ui_fill(ui, (dio_area){end.x - size / 2, end.y - size / 2, size, size},
                    &(dio_fill){color, .radius = 3, .border = 1, .border_color = SHADE_COLOR});
    } else if (handle >= DIO_HANDLE_PLANE) {
        fill(ui, p->points, color & ~0xDFu);
    } else if (tool == DIO_TOOL_MOVE) {
        draw_head(ui, p->points[0], end, color);
    }
}

void dio_gizmo_draw(dio_editor *editor, const dio_gizmo *gizmo, dio_handle lit) {
    for (dio_handle handle = DIO_HANDLE_NONE; handle-- > 0;) {
        if (gizmo->handles & 1u << handle) {
            path p = path_of(editor, gizmo, handle);
            uint32_t color = handle == DIO_HANDLE_MIDDLE ? editor->ui->theme.text : AXIS_COLORS[handle % 3];
            draw_handle(editor->ui, &p, gizmo->tool, handle, handle == lit ? LIT_COLOR : color);
        }
    }
}
