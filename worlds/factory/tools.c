#include "tools.h"

#include <diorama/effects.h>

#include <stdlib.h>

#define ARROW_METRES 0.2f
#define BLOCKED_LEAD_METRES 16.0f /* towards the eye: more than the widest machine */
#define PICK_STEP_METRES 0.125f
#define SOLID_SHARE 0.7f /* of a machine's height; above that is mostly air */

enum {
    PICK_STEPS = 24
};

static const dio_tiles FLOOR = {.size = 1};

/* One frame's worth of what every step needs. */
typedef struct gesture {
    tools *hand;
    simulation *sim;
    const view *shown;
    dio_scene *scene;
    const models *set;
    dio_ray ray;
    bool released;
    bool dragged; /* too far for a click */
} gesture;

void tools_choose(tools *hand, tool_mode mode, uint8_t def) {
    hand->mode = mode;
    hand->def = def;
    hand->selected = 0;
    hand->dragging = false;
}

static dio_footprint tile_under(dio_ray ray, float height) {
    dio_footprint tile = {-1, -1, 1, 1};
    dio_tiles_pick(&(dio_tiles){{0, height, 0}}, ray, &tile);
    return tile;
}

/* Follows the ray down to the floor, so that a machine is found by its body as well as by its feet. */
static const site *site_under(const gesture *now) {
    const site *found = NULL;
    for (int step = PICK_STEPS; step >= 0; step--) {
        float height = (float)step * PICK_STEP_METRES;
        dio_footprint tile = tile_under(now->ray, height);
        found = simulation_site_at(now->sim, tile.x, tile.z);
        if (found && height < view_machine_height(now->shown, found->id) * SOLID_SHARE) {
            break;
        }
    }
    return found;
}

static void read_keys(const gesture *now, const dio_app *app) {
    tools *hand = now->hand;
    for (uint32_t i = 0; i < NUMBER_KEYS && i < now->set->book->machine_count; i++) {
        if (dio_key_pressed(app, (dio_key)(DIO_KEY_1 + i))) {
            tools_choose(hand, TOOL_BUILD, (uint8_t)i);
        }
    }
    const site *copied = dio_key_pressed(app, DIO_KEY_Q) ? site_under(now) : NULL;
    if (copied) {
        tools_choose(hand, TOOL_BUILD, copied->def);
        hand->facing = copied->facing;
    }
    if (dio_key_pressed(app, DIO_KEY_X)) {
        tools_choose(hand, hand->mode == TOOL_REMOVE ? TOOL_SELECT : TOOL_REMOVE, 0);
    }
    if (dio_key_pressed(app, DIO_KEY_ESCAPE)) {
        tools_choose(hand, TOOL_SELECT, 0);
    }
    hand->facing = (hand->facing + dio_key_pressed(app, DIO_KEY_R)) % DIRECTIONS;
}

/* From the anchor to the pointer, along the longer side first. */
static uint32_t plan_belts(const gesture *now, site *plan) {
    const tools *hand = now->hand;
    dio_footprint to = tile_under(now->ray, 0);
    dio_footprint from = hand->dragging ? hand->anchor : to;
    bool x_first = abs(to.x - from.x) >= abs(to.z - from.z);
    site at = {0, (int16_t)from.x, (int16_t)from.z, hand->def, hand->facing};
    uint32_t count = 0;
    for (bool arrived = false; !arrived && count < LONGEST_RUN;) {
        arrived = at.x == to.x && at.z == to.z;
        if (!arrived) {
            bool along_x = x_first ? at.x != to.x : at.z == to.z;
            at.facing = along_x ? (to.x > at.x ? EAST : WEST) : (to.z > at.z ? SOUTH : NORTH);
        }
        plan[count++] = at;
        at.x = (int16_t)(at.x + STEP_X[at.facing]);
        at.z = (int16_t)(at.z + STEP_Z[at.facing]);
    }
    /* A line that is dragged onto another joins it, and leaves it facing as it was. */
    return count - (count > 1 && simulation_site_at(now->sim, plan[count - 1].x, plan[count - 1].z) &&
                    !simulation_site_at(now->sim, plan[count - 2].x, plan[count - 2].z));
}

static uint32_t plan_machine(const gesture *now, site *plan) {
    *plan = (site){.def = now->hand->def, .facing = now->hand->facing};
    dio_footprint area = site_footprint(now->set->book, *plan);
    bool picked = dio_tiles_pick(&FLOOR, now->ray, &area);
    plan->x = (int16_t)area.x;
    plan->z = (int16_t)area.z;
    return picked;
}

static void draw_arrow(dio_scene *scene, dio_dvec3 center, direction way) {
    dio_vec3 ahead = {(float)STEP_X[way] * ARROW_METRES, 0, (float)STEP_Z[way] * ARROW_METRES};
    center.y += DECK_METRES;
    const dio_dvec3 points[] = {
        dio_dvec3_offset(center, (dio_vec3){-ahead.x - ahead.z, 0, ahead.x - ahead.z}),
        dio_dvec3_offset(center, ahead),
        dio_dvec3_offset(center, (dio_vec3){ahead.z - ahead.x, 0, -ahead.x - ahead.z})};
    dio_draw_path(scene, points, 3, false, &(dio_line_style){{{1, 1, 1}, .on_top = true}});
}

static void draw_reach(const gesture *now, site at) {
    const machine_def *def = &now->set->book->machines[at.def];
    dio_footprint area = site_footprint(now->set->book, at);
    if (def->kind == KIND_COOLER) {
        dio_footprint reach = {area.x - (int)def->reach, area.z - (int)def->reach,
                               area.width + 2 * def->reach, area.depth + 2 * def->reach};
        dio_tiles_outline(now->scene, &FLOOR, reach, dio_color_scale(dio_ghost_color(false), 0.4f));
    }
}

/* Returns how many ghosts it shows. */
static uint32_t build(const gesture *now) {
    const codex *book = now->set->book;
    bool is_belt = book->machines[now->hand->def].kind == KIND_BELT;
    site plan[LONGEST_RUN];
    uint32_t count = (is_belt ? plan_belts : plan_machine)(now, plan);
    for (uint32_t i = 0; i < count; i++) {
        if (now->released) {
            simulation_build(now->sim, plan[i]);
            now->hand->facing = plan[i].facing;
            continue;
        }
        dio_ghost_desc ghost = {now->set->machines[plan[i].def]->model, view_center(book, plan[i]),
                                view_rotation(plan[i].facing), !simulation_can_build(now->sim, plan[i])};
        ghost.position.y += 0.01; /* clear of a belt that it would replace */
        if (ghost.blocked) {      /* the same place on the screen, but before what is in the way */
            ghost.position =
                dio_dvec3_offset(ghost.position, dio_vec3_scale(now->ray.direction, -BLOCKED_LEAD_METRES));
        }
        dio_ghost_show(&now->hand->ghosts[i], now->scene, &ghost);
        if (i + 1 == count) {
            dio_tiles_outline(now->scene, &FLOOR, site_footprint(book, plan[i]),
                              dio_ghost_color(ghost.blocked));
            draw_reach(now, plan[i]);
        }
        if (is_belt) {
            draw_arrow(now->scene, ghost.position, plan[i].facing);
        }
    }
    return now->released ? 0 : count;
}

/* Returns the area that is marked: what is under the pointer, or the rectangle of a drag. */
static dio_footprint demolish(const gesture *now) {
    dio_footprint area = tile_under(now->ray, 0);
    dio_footprint from = now->hand->anchor;
    const site *target = site_under(now);
    if (now->hand->dragging && now->dragged) {
        area = (dio_footprint){from.x < area.x ? from.x : area.x, from.z < area.z ? from.z : area.z,
                               (uint32_t)abs(area.x - from.x) + 1, (uint32_t)abs(area.z - from.z) + 1};
    } else if (target) {
        area = site_footprint(now->set->book, *target);
    }
    dio_tiles_outline(now->scene, &FLOOR, area, dio_ghost_color(true));
    if (now->released) {
        simulation_remove(now->sim, area);
    }
    return area;
}

static void inspect(const gesture *now) {
    const site *target = site_under(now);
    dio_footprint area = target ? site_footprint(now->set->book, *target) : (dio_footprint){0};
    if (target) {
        dio_tiles_outline(now->scene, &FLOOR, area, dio_srgb(0x9AA3C8));
    }
    if (now->released && !now->dragged) {
        now->hand->selected = target ? target->id : 0;
        now->hand->selected_area = area;
    }
}

/* In a slow frame the pointer has moved on since the press, by that frame's drag. */
static void follow_drag(tools *hand, dio_app *app) {
    const dio_input *input = dio_app_input(app);
    if (dio_key_pressed(app, DIO_MOUSE_LEFT)) {
        dio_vec2 pressed_at = {input->pointer.x - input->drag.x / dio_app_aspect(app),
                               input->pointer.y - input->drag.y};
        hand->anchor = tile_under(
            dio_camera_ray(dio_scene_camera(dio_app_scene(app)), dio_app_aspect(app), pressed_at), 0);
        hand->dragging = true;
    }
    hand->dragging &= input->touch_count < 2;
}

void tools_update(tools *hand, dio_app *app, simulation *sim, view *shown, const models *set) {
    gesture now = {hand,
                   sim,
                   shown,
                   dio_app_scene(app),
                   set,
                   dio_app_pointer_ray(app),
                   .dragged = dio_app_input(app)->dragged};
    read_keys(&now, app);
    follow_drag(hand, app);
    now.released = hand->dragging && !dio_key_down(app, DIO_MOUSE_LEFT);
    bool on_floor = hand->dragging || !dio_ui_has_pointer(dio_app_ui(app));
    uint32_t ghosts = on_floor && hand->mode == TOOL_BUILD ? build(&now) : 0;
    view_condemn(shown, on_floor && hand->mode == TOOL_REMOVE ? demolish(&now) : (dio_footprint){0});
    if (on_floor && hand->mode == TOOL_SELECT) {
        inspect(&now);
    }
    if (hand->selected) {
        dio_tiles_outline(now.scene, &FLOOR, hand->selected_area, (dio_color){1, 1, 1});
        draw_reach(&now, *simulation_site_at(sim, hand->selected_area.x, hand->selected_area.z));
    }
    for (; ghosts < LONGEST_RUN && !dio_is_null(hand->ghosts[ghosts].entity); ghosts++) {
        dio_ghost_hide(&hand->ghosts[ghosts], now.scene);
    }
    hand->dragging &= !now.released;
}
