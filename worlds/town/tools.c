/* The tool belt, the row of choices beside it, and the crosshair. Lengths are points. */
#include "town.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define SLOT_WIDTH 82.0f
#define SLOT_HEIGHT 34.0f
#define GAP 4.0f
#define PLOTS_WITHIN_METRES 64.0f

enum {
    TOOLS = DIO_TOOL_DEMOLISH + 1,
    PAINTS = DIO_GROUND_SNOW, /* those before it */
    NAME_BYTES = 40
};

static const char *const TOOL_NAMES[TOOLS] = {"Raise", "Lower", "Flatten", "Paint", "Build", "Remove"};

/* Each has a touch button only while it would do something. */
static void define_actions(town *t) {
    const toolbelt *belt = &t->tools;
    dio_tool tool = belt->hand.choice.tool;
    dio_actions *actions = dio_app_actions(t->app);
    const char *use = belt->armed ? "Use" : NULL;
    const char *turn = !belt->armed || tool == DIO_TOOL_DEMOLISH ? NULL
                       : tool == DIO_TOOL_BUILD                  ? "Turn"
                                                                 : "Size";
    dio_action_define(actions, &(dio_action){"use", use, {DIO_KEY_F, DIO_PAD_RIGHT_TRIGGER}});
    dio_action_define(actions, &(dio_action){"turn", turn, {DIO_KEY_R, DIO_PAD_LEFT_TRIGGER}});
    dio_action_define(actions, &(dio_action){"next choice", NULL, {DIO_KEY_X, DIO_PAD_RIGHT_BUMPER}});
    dio_action_define(actions, &(dio_action){"last choice", NULL, {DIO_KEY_Z, DIO_PAD_LEFT_BUMPER}});
    dio_action_define(actions, &(dio_action){"next tool", NULL, {DIO_PAD_NORTH}});
}

/* TOOLS puts it away. */
static void take_up(town *t, uint32_t tool) {
    t->tools.armed = tool < TOOLS;
    t->tools.hand.choice.tool = tool % TOOLS;
    define_actions(t);
}

/* The edit with the piece or the ground that is `steps` on from its own. */
static dio_edit stepped(const dio_land_plan *plan, dio_edit edit, int steps) {
    int way = steps < 0 ? -1 : 1;
    for (; steps != 0; steps -= way) {
        if (edit.tool == DIO_TOOL_PAINT) {
            edit.ground = (edit.ground + PAINTS + way) % PAINTS;
        }
        for (uint32_t tried = 0; edit.tool == DIO_TOOL_BUILD && tried < plan->kind_count; tried++) {
            edit.kind = (edit.kind + plan->kind_count + (uint32_t)way) % plan->kind_count;
            if (plan->kinds[edit.kind].snap != DIO_SNAP_NEVER) {
                break;
            }
        }
    }
    return edit;
}

void tools_begin(town *t) {
    const dio_land_plan *plan = t->scenery.plan;
    t->tools.hand.choice = stepped(
        plan, (dio_edit){DIO_TOOL_BUILD, .size = 2, .ground = DIO_GROUND_PATH, .kind = plan->kind_count - 1},
        1);
    define_actions(t);
}

static void adjust(town *t) {
    toolbelt *belt = &t->tools;
    dio_edit *edit = &belt->hand.choice;
    dio_actions *actions = dio_app_actions(t->app);
    belt->wheel += t->device == TOUCH ? 0 : dio_clamp(dio_app_input(t->app)->zoom, -TOOLS, TOOLS);
    int notches = (int)lroundf(belt->wheel); /* a touchpad sends parts of one */
    belt->wheel -= (float)notches;
    *edit = stepped(t->scenery.plan, *edit,
                    dio_action_consume(actions, "next choice") - dio_action_consume(actions, "last choice") -
                        notches);
    bool turned = dio_action_consume(actions, "turn");
    if (turned && edit->tool == DIO_TOOL_BUILD) {
        edit->turn = dio_wrap_angle(edit->turn + DIO_PI / 2);
    } else if (turned) {
        edit->size = edit->size % DIO_MAX_BRUSH + 1;
    }
    edit->size = edit->tool == DIO_TOOL_FLATTEN && edit->size == 1 ? 2 : edit->size;
}

/* ---- The belt. It is at the bottom, or for touch at the top, clear of both thumbs ---- */

static dio_area slot_at(town *t, int row, float column, float widest, int columns) {
    dio_vec2 size = dio_ui_size(dio_app_ui(t->app));
    bool between = t->device == TOUCH && size.x >= LEAST_WIDE_SCREEN; /* the minimap and the buttons */
    float room = size.x - 2 * (between ? map_corner_side(dio_app_ui(t->app)) + 2 * MARGIN : MARGIN / 2);
    float width = dio_minf(widest, room / (float)columns);
    float inward = MARGIN + (float)row * (SLOT_HEIGHT + GAP);
    float top = t->device != TOUCH ? size.y - inward - SLOT_HEIGHT
                : between          ? inward
                                   : inward + BUTTON + MARGIN;
    return (dio_area){size.x / 2 + (column - 0.5f) * width + GAP / 2, top, width - GAP, SLOT_HEIGHT};
}

static void show_belt(town *t, dio_ui *ui) {
    uint32_t held = t->tools.armed ? t->tools.hand.choice.tool : TOOLS;
    if (dio_action_consume(dio_app_actions(t->app), "next tool")) {
        take_up(t, (held + 1) % (TOOLS + 1));
    }
    for (uint32_t tool = 0; tool < TOOLS; tool++) {
        dio_area slot = slot_at(t, 0, (float)tool - (TOOLS - 1) / 2.0f, SLOT_WIDTH, TOOLS);
        const char key[] = {(char)('1' + tool), ' ', ' ', 0};
        bool shown = t->tools.armed || t->seconds > 1;
        if ((shown &&
             hud_button(ui, slot, TOOL_NAMES[tool], t->device == KEYBOARD ? key : "", tool == held)) ||
            dio_key_pressed(t->app, DIO_KEY_1 + tool)) {
            take_up(t, tool == held ? TOOLS : tool);
        }
    }
}

/* "Kit_WallDoor" becomes "Wall door", and "rose_bush" "Rose bush". */
static void name_choice(const town *t, const dio_edit *edit, char name[NAME_BYTES]) {
    const char *key = edit->tool == DIO_TOOL_BUILD ? t->scenery.plan->kinds[edit->kind].name
                                                   : DIO_GROUND_NAMES[edit->ground];
    size_t length = 0;
    for (key += strstr(key, "Kit_") == key ? strlen("Kit_") : 0; *key && length < NAME_BYTES - 2; key++) {
        unsigned char letter = (unsigned char)*key;
        if (length > 0 && isupper(letter)) {
            name[length++] = ' ';
        }
        name[length] = (char)(letter == '_' ? ' ' : length > 0 ? tolower(letter) : toupper(letter));
        length++;
    }
    name[length] = 0;
}

/* The chosen one is in the middle, so choosing the outermost brings more into view. */
static void show_choices(town *t, dio_ui *ui) {
    const dio_edit chosen = t->tools.hand.choice;
    float room = TOOLS * (slot_at(t, 0, 0, SLOT_WIDTH, TOOLS).width + GAP);
    int aside = room >= TOOLS * SLOT_WIDTH ? 2 : 1;
    for (int steps = -aside; steps <= aside; steps++) {
        dio_edit edit = stepped(t->scenery.plan, chosen, steps);
        char name[NAME_BYTES];
        name_choice(t, &edit, name);
        if (hud_button(ui, slot_at(t, 1, (float)steps, room / (float)(2 * aside + 1), 2 * aside + 1), name,
                       "", steps == 0)) {
            t->tools.hand.choice = edit;
        }
    }
}

static void show_help(town *t, dio_ui *ui, bool has_choices) {
    static const struct {
        const char *use, *choose, *turn, *resize;
    } HELP[] = {
        [KEYBOARD] = {"Click or F", DOT "Z X or wheel choose", DOT "R turn", DOT "R resize"},
        [PAD] = {"Right trigger", DOT "Bumpers choose", DOT "Left trigger turn", DOT "Left trigger resize"},
        [TOUCH] = {"Aim with the dot", "", "", ""},
    };
    dio_tool tool = t->tools.hand.choice.tool;
    char budget[NAME_BYTES];
    snprintf(budget, sizeof budget, DOT "%u of %d pieces", dio_client_author(t->session.client).pieces,
             DIO_MAX_PIECES);
    char text[4 * NAME_BYTES];
    snprintf(text, sizeof text, "%s%s%s%s", HELP[t->device].use, has_choices ? HELP[t->device].choose : "",
             tool < DIO_TOOL_BUILD    ? HELP[t->device].resize
             : tool == DIO_TOOL_BUILD ? HELP[t->device].turn
                                      : "",
             tool >= DIO_TOOL_BUILD ? budget : "");
    dio_area row = slot_at(t, 1 + has_choices, 0, SLOT_WIDTH, 1);
    bool below = t->device == TOUCH;
    dio_ui_text(ui, (dio_vec2){row.x + row.width / 2, below ? row.y : row.y + row.height}, text,
                &(dio_text_style){13, CREAM, below ? DIO_ANCHOR_TOP : DIO_ANCHOR_BOTTOM,
                                  dio_ui_size(ui).x - 2 * MARGIN, .bold = true, .shadow = true});
}

/* ---- Using it ---- */

static void show_crosshair(dio_ui *ui, dio_vec2 point, dio_refusal refusal) {
    dio_vec2 at = {point.x * dio_ui_size(ui).x, point.y * dio_ui_size(ui).y};
    dio_ui_fill(ui, (dio_area){at.x - 4, at.y - 4, 8, 8},
                &(dio_fill){CREAM, .radius = 4, .border = 1.5f, .border_color = INK});
    if (refusal) {
        dio_text_style style = {14, REFUSAL_RED, DIO_ANCHOR_CENTER, .bold = true};
        float width = dio_ui_measure(ui, dio_refusal_text(refusal), &style).x + 2 * MARGIN;
        dio_ui_fill(ui, (dio_area){at.x - width / 2, at.y + 2 * MARGIN, width, 26},
                    &(dio_fill){PLATE, .radius = 13});
        dio_ui_text(ui, (dio_vec2){at.x, at.y + 2 * MARGIN + 13}, dio_refusal_text(refusal), &style);
    }
}

static void use(town *t, float seconds) {
    dio_build_tool *hand = &t->tools.hand;
    dio_actions *actions = dio_app_actions(t->app);
    const dio_input *input = dio_app_input(t->app);
    bool free_cursor = dio_key_down(t->app, DIO_KEY_LEFT_ALT);
    bool by_mouse = input->looking || free_cursor; /* otherwise a click only takes hold of the view */
    dio_vec2 point = free_cursor ? input->pointer : (dio_vec2){0.5f, 0.5f};
    dio_tool_result result = dio_build_tool_update(
        hand, t->scene,
        &(dio_tool_input){
            t->scenery.land, dio_client_author(t->session.client),
            dio_camera_ray(dio_scene_camera(t->scene), dio_app_aspect(t->app), point),
            t->scenery.looks[hand->choice.kind].model,
            dio_action_consume(actions, "use") || (by_mouse && dio_key_pressed(t->app, DIO_MOUSE_LEFT)),
            dio_action_held(actions, "use") || (by_mouse && dio_key_down(t->app, DIO_MOUSE_LEFT)), seconds});
    if (result.used) {
        dio_client_edit(t->session.client, &result.edit);
    }
    show_crosshair(dio_app_ui(t->app), point, result.refusal);
}

void tools_show_plots(town *t) {
    for (int i = 0; i < 25; i++) {
        const dio_land_chunk *chunk =
            dio_land_chunk_at(t->scenery.land, dio_chunk_of(t->hero.feet.x) + i % 5 - 2,
                              dio_chunk_of(t->hero.feet.z) + i / 5 - 2);
        for (uint32_t prop = 0; chunk && prop < chunk->prop_count; prop++) {
            const dio_prop *post = &chunk->props[prop];
            if (t->scenery.plan->kinds[post->kind].role == DIO_ROLE_DEED) {
                float far =
                    dio_vec3_length(dio_dvec3_delta(post->position, t->hero.feet)) / PLOTS_WITHIN_METRES;
                dio_color color = dio_srgb(people_color(t, post->owner) >> 8);
                float light = 1 - 0.85f * dio_scene_environment(t->scene)->climate.darkness;
                dio_plot_outline(t->scene, t->scenery.land, post->position,
                                 (dio_ink){dio_color_scale(color, light), dio_clamp(far, 0.25f, 1)});
            }
        }
    }
}

void tools_update(town *t, float seconds) {
    dio_ui *ui = dio_app_ui(t->app);
    bool covered = t->menu_open || t->map_open;
    if (!covered) {
        show_belt(t, ui);
    }
    if (covered || !t->tools.armed) {
        dio_build_tool_put_away(&t->tools.hand, t->scene);
        define_actions(t); /* which forgets their presses */
        return;
    }
    adjust(t);
    bool has_choices =
        t->tools.hand.choice.tool == DIO_TOOL_PAINT || t->tools.hand.choice.tool == DIO_TOOL_BUILD;
    if (has_choices) {
        show_choices(t, ui);
    }
    show_help(t, ui, has_choices);
    use(t, seconds);
}
