/* The bar of machines along the bottom, its tooltip and the line of hints above it. */
#include "hud.h"

#define LARGEST_CELL_POINTS 52.0f
#define SMALLEST_CELL_POINTS 38.0f
#define CHROME_POINTS 44.0f /* the panel's margins and padding */
#define TOOLTIP_POINTS 290.0f

enum {
    EXTRA_CELLS = 2 /* turn and remove */
};

static const char *const HINTS[] = {
    [TOOL_SELECT] = "Click to inspect  ·  Drag to pan  ·  Wheel to zoom  ·  Q copies  ·  X removes",
    [TOOL_BUILD] = "Click to build, or drag a line of belts  ·  R turns  ·  Esc puts it down",
    [TOOL_REMOVE] = "Click or drag to remove  ·  Esc stops",
};

typedef struct grid {
    dio_area area;
    float cell;
    uint32_t columns, rows;
} grid;

static dio_area cell_at(const grid *bar, uint32_t index) {
    uint32_t row = index / bar->columns;
    return (dio_area){bar->area.x + (float)(index % bar->columns) * bar->cell + 1,
                      bar->area.y + (float)row * bar->cell + 1, bar->cell - 2, bar->cell - 2};
}

static dio_gesture run_cell(dio_ui *ui, const char *label, dio_area area, uint32_t chosen_color) {
    const dio_theme *theme = dio_ui_theme(ui);
    dio_gesture gesture = dio_ui_sense(ui, label, area);
    dio_ui_fill(ui, area,
                &(dio_fill){gesture.hovered || chosen_color ? theme->control_hovered : theme->control,
                            .radius = 6, .border = chosen_color ? 2 : 0, .border_color = chosen_color});
    return gesture;
}

static void paint_key(dio_ui *ui, dio_area area, char key) {
    dio_ui_text(ui, (dio_vec2){area.x + 4, area.y + 2}, (char[]){key, 0},
                &(dio_text_style){9, dio_ui_theme(ui)->quiet_text, .bold = true});
}

static dio_vec2 within(dio_area area, float x, float y) {
    return (dio_vec2){area.x + area.width * (0.5f + x), area.y + area.height * (0.5f + y)};
}

/* Its arrow points the way that a belt would run on the screen. */
static void run_turn(tools *hand, dio_ui *ui, dio_area area) {
    hand->facing = (hand->facing + run_cell(ui, "Turn", area, 0).clicked) % DIRECTIONS;
    float x = (float)(STEP_X[hand->facing] - STEP_Z[hand->facing]) * 0.22f;
    float y = (float)(STEP_X[hand->facing] + STEP_Z[hand->facing]) * 0.14f;
    const dio_vec2 tails[] = {within(area, -x, -y), within(area, 0, y * 1.2f),
                              within(area, x * 0.6f, -y * 0.4f)};
    for (int i = 0; i < 3; i++) {
        dio_ui_stroke(ui, tails[i], within(area, x, y), 2.5f, HUD_CYAN);
    }
    paint_key(ui, area, 'R');
}

static void run_remove(tools *hand, dio_ui *ui, dio_area area) {
    const float arm = 0.16f;
    if (run_cell(ui, "Remove", area, hand->mode == TOOL_REMOVE ? HUD_RED : 0).clicked) {
        tools_choose(hand, hand->mode == TOOL_REMOVE ? TOOL_SELECT : TOOL_REMOVE, 0);
    }
    dio_ui_stroke(ui, within(area, -arm, -arm), within(area, arm, arm), 3, HUD_RED);
    dio_ui_stroke(ui, within(area, -arm, arm), within(area, arm, -arm), 3, HUD_RED);
    paint_key(ui, area, 'X');
}

/* Plates, pictures and letters go in three rounds, because each change of picture is a draw call. Returns the
 * machine under the pointer. */
static uint8_t run_cells(game *g, dio_ui *ui, const grid *bar) {
    tools *hand = &g->hand;
    uint32_t count = g->book.machine_count;
    uint8_t hovered = CODEX_NONE;
    for (uint32_t i = 0; i < count; i++) {
        bool chosen = hand->mode == TOOL_BUILD && hand->def == i;
        dio_gesture gesture = run_cell(ui, g->book.machines[i].is.id, cell_at(bar, i), chosen ? HUD_CYAN : 0);
        hovered = gesture.hovered ? (uint8_t)i : hovered;
        if (gesture.clicked) {
            tools_choose(hand, chosen ? TOOL_SELECT : TOOL_BUILD, (uint8_t)i);
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        icons_paint_machine(&g->pictures, ui, cell_at(bar, i), i);
    }
    for (uint32_t i = 0; i < count && i < NUMBER_KEYS; i++) {
        paint_key(ui, cell_at(bar, i), (char)('0' + (i + 1) % NUMBER_KEYS));
    }
    run_turn(hand, ui, cell_at(bar, count));
    run_remove(hand, ui, cell_at(bar, count + 1));
    return hovered;
}

static void show_tooltip(const game *g, dio_ui *ui, uint8_t def, dio_area cell, float bar_height) {
    float left = dio_clamp(cell.x + (cell.width - TOOLTIP_POINTS) / 2, 12,
                           dio_maxf(dio_ui_size(ui).x - TOOLTIP_POINTS - 12, 12));
    if (dio_ui_begin(ui, &(dio_panel){"Tooltip",
                                      DIO_ANCHOR_BOTTOM_LEFT,
                                      {left - 12, bar_height + 6},
                                      TOOLTIP_POINTS,
                                      .passive = true})) {
        const machine_def *machine = &g->book.machines[def];
        inspector_describe(g, ui, def);
        for (uint32_t i = 0; i < machine->recipe_count; i++) {
            inspector_paint_recipe(g, ui, dio_ui_space(ui, dio_ui_theme(ui)->row_height),
                                   machine->recipes[i]);
        }
        dio_ui_end(ui);
    }
}

static void show_hint(dio_ui *ui, const char *hint, dio_vec2 middle) {
    dio_text_style style = {12, dio_ui_theme(ui)->quiet_text, DIO_ANCHOR_CENTER,
                            dio_ui_size(ui).x - CHROME_POINTS};
    float width = dio_ui_measure(ui, hint, &style).x + 24;
    dio_ui_fill(ui, (dio_area){middle.x - width / 2, middle.y - 11, width, 22},
                &(dio_fill){dio_ui_theme(ui)->panel, .radius = 11});
    dio_ui_text(ui, middle, hint, &style);
}

float build_bar_update(game *g, dio_ui *ui) {
    dio_vec2 screen = dio_ui_size(ui);
    float padding = dio_ui_theme(ui)->padding;
    uint32_t cells = g->book.machine_count + EXTRA_CELLS;
    float room = dio_maxf(screen.x - CHROME_POINTS, SMALLEST_CELL_POINTS);
    grid bar = {.rows = (uint32_t)ceilf((float)cells / floorf(room / SMALLEST_CELL_POINTS))};
    bar.columns = (cells + bar.rows - 1) / bar.rows;
    bar.cell = floorf(dio_minf(room / (float)bar.columns, LARGEST_CELL_POINTS));
    float height = dio_minf(bar.cell * (float)bar.rows + 2 * padding, screen.y * 0.4f);
    uint8_t hovered = CODEX_NONE;
    if (dio_ui_begin(ui, &(dio_panel){"Build", DIO_ANCHOR_BOTTOM,
                                      .width = bar.cell * (float)bar.columns + 2 * padding,
                                      .max_height = height})) {
        bar.area = dio_ui_space(ui, bar.cell * (float)bar.rows);
        hovered = run_cells(g, ui, &bar);
        dio_ui_end(ui);
    }
    if (hovered != CODEX_NONE) {
        show_tooltip(g, ui, hovered, cell_at(&bar, hovered), height);
    } else {
        show_hint(ui, HINTS[g->hand.mode], (dio_vec2){screen.x / 2, screen.y - height - 28});
    }
    return height;
}
