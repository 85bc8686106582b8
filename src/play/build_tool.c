#include <diorama/build_tool.h>

#define LIFT_METRES 0.03f
#define STRING_METRES 0.45f /* clear of the grass */
#define STRING_WIDTH_METRES 0.035f
#define PEG_METRES 0.55f
#define PEG_WIDTH_METRES 0.07f
#define BORDER_PIXELS 3.0f
#define GRID_PIXELS 1.5f
#define GRID_TRANSPARENCY 0.5f
#define BOX_MARGIN_METRES 0.04f

enum {
    PEG_TILES = 4
};

static dio_dvec3 on_ground(const dio_land *land, double x, double z, float lift) {
    return (dio_dvec3){x, dio_land_height(land, x, z) + lift, z};
}

/* One tile's length of a line that follows the ground. Where no chunk is loaded there is none. */
static void draw_span(dio_scene *scene, dio_dvec3 from, dio_dvec3 to, const dio_line_style *style) {
    if (isfinite(from.y + to.y)) {
        dio_draw_line(scene, from, to, style);
    }
}

void dio_plot_outline(dio_scene *scene, const dio_land *land, dio_dvec3 post, dio_ink ink) {
    dio_bounds plot = dio_plot_bounds(post);
    dio_dvec3 from = on_ground(land, plot.min.x, plot.min.z, STRING_METRES);
    for (int edge = 0; edge < 4; edge++) {
        for (int tile = 0; tile < (int)(plot.max.x - plot.min.x); tile++) {
            dio_dvec3 to = on_ground(land, from.x + (edge == 0) - (edge == 2),
                                     from.z + (edge == 1) - (edge == 3), STRING_METRES);
            draw_span(scene, from, to, &(dio_line_style){ink, STRING_WIDTH_METRES, true});
            if (tile % PEG_TILES == 0) {
                draw_span(scene, on_ground(land, from.x, from.z, PEG_METRES),
                          on_ground(land, from.x, from.z, 0), &(dio_line_style){ink, PEG_WIDTH_METRES, true});
            }
            from = to;
        }
    }
}

/* It shows through the grass, which would otherwise hide it. Returns its middle. */
static dio_dvec3 draw_brush(dio_scene *scene, const dio_land *land, const dio_edit *edit, dio_color color) {
    double shift = edit->tool == DIO_TOOL_PAINT ? 0 : 0.5; /* paint is on tiles, and the rest on corners */
    dio_dvec3 middle = {floor(edit->x + shift), 0, floor(edit->z + shift)};
    int reach = (int)(edit->size < DIO_MAX_BRUSH ? edit->size : DIO_MAX_BRUSH) - 1;
    int side = 2 * reach + 1;
    double west = middle.x - reach - shift;
    double north = middle.z - reach - shift;
    for (int line = 0; line <= side; line++) {
        bool border = line % side == 0;
        dio_line_style style = {{color, border ? 0 : GRID_TRANSPARENCY, .on_top = true},
                                border ? BORDER_PIXELS : GRID_PIXELS};
        for (int half = 0; half < 2 * side; half++) { /* the ground may bend in the middle of a span */
            double from = half / 2.0;
            double to = from + 0.5;
            draw_span(scene, on_ground(land, west + line, north + from, LIFT_METRES),
                      on_ground(land, west + line, north + to, LIFT_METRES), &style);
            draw_span(scene, on_ground(land, west + from, north + line, LIFT_METRES),
                      on_ground(land, west + to, north + line, LIFT_METRES), &style);
        }
    }
    return middle;
}

/* Returns the place that the edit would land on. */
static dio_dvec3 show_target(dio_build_tool *tool, dio_scene *scene, const dio_tool_input *input,
                             const dio_edit *edit, const dio_ruling *ruling) {
    const dio_land_plan *plan = dio_land_get_plan(input->land);
    const dio_prop *piece = &ruling->piece;
    dio_color color = dio_ghost_color(ruling->refusal);
    if (edit->tool == DIO_TOOL_BUILD && edit->kind < plan->kind_count) {
        dio_ghost_show(&tool->ghost, scene,
                       &(dio_ghost_desc){input->model, piece->position,
                                         dio_quat_axis_angle((dio_vec3){0, 1, 0}, piece->turn),
                                         ruling->refusal});
        if (plan->kinds[edit->kind].role == DIO_ROLE_DEED) {
            dio_plot_outline(scene, input->land, piece->position, (dio_ink){color, .on_top = true});
        }
    } else if (edit->tool == DIO_TOOL_DEMOLISH && *piece->id) {
        dio_bounds box = dio_prop_bounds(plan, piece);
        dio_vec3 margin = {BOX_MARGIN_METRES, BOX_MARGIN_METRES, BOX_MARGIN_METRES};
        dio_draw_box(scene, dio_bounds_center(box), DIO_QUAT_IDENTITY,
                     dio_vec3_add_scaled(margin, dio_bounds_extent(box), 2),
                     &(dio_line_style){{color, .on_top = true}, BORDER_PIXELS});
    } else if (edit->tool <= DIO_TOOL_PAINT) {
        return draw_brush(scene, input->land, edit, color);
    }
    return piece->position;
}

/* Height makes no new target, or a held button would build a tower and demolish a whole house. */
static bool is_due(dio_build_tool *tool, const dio_tool_input *input, dio_dvec3 target) {
    bool moved = target.x != tool->last_used.x || target.z != tool->last_used.z;
    bool again = tool->held && tool->wait_seconds <= 0 && (tool->choice.tool < DIO_TOOL_PAINT || moved);
    if (input->pressed || again) {
        tool->wait_seconds = 1.0f / DIO_EDITS_PER_SECOND;
        tool->last_used = target;
    }
    return input->pressed || again;
}

dio_tool_result dio_build_tool_update(dio_build_tool *tool, dio_scene *scene, const dio_tool_input *input) {
    dio_tool_result result = {.edit = tool->choice};
    bool aimed =
        dio_edit_aim(input->land, &input->author, input->ray.origin, input->ray.direction, &result.edit);
    if (!aimed || result.edit.tool != DIO_TOOL_BUILD) {
        dio_ghost_hide(&tool->ghost, scene);
    }
    tool->wait_seconds -= input->seconds;
    tool->held = input->down && (tool->held || input->pressed);
    if (aimed) {
        dio_ruling ruling = dio_edit_judge(input->land, &input->author, &result.edit);
        result.refusal = ruling.refusal;
        result.used = is_due(tool, input, show_target(tool, scene, input, &result.edit, &ruling));
    }
    return result;
}

void dio_build_tool_put_away(dio_build_tool *tool, dio_scene *scene) {
    dio_ghost_hide(&tool->ghost, scene);
    tool->held = false;
}
