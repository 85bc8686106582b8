/* What a building is, what it is doing, and the choice of its recipe. */
#include "hud.h"

#include "view/palette.h"

#include <stdio.h>

#define PANEL_POINTS 280.0f
#define PORTRAIT_POINTS 56.0f
#define RECIPE_POINTS 34.0f
#define ITEM_POINTS 22.0f
#define BELOW_MENU_POINTS 88.0f
#define ABOVE_BAR_POINTS 56.0f /* the margins, and the line of hints */

static void write_figures(char *text, size_t size, const machine_def *def) {
    if (def->kind == KIND_BELT) {
        snprintf(text, size, "%.1f items a second", def->speed * (float)def->holds);
    } else if (def->kind == KIND_TANK) {
        snprintf(text, size, "Stores %u", def->capacity);
    } else if (def->power > 0) {
        snprintf(text, size, "%s %u bandwidth", def->kind == KIND_GENERATOR ? "Supplies" : "Uses",
                 def->power);
    } else {
        snprintf(text, size, "Needs no bandwidth");
    }
}

void inspector_describe(const game *g, dio_ui *ui, uint8_t def) {
    const machine_def *machine = &g->book.machines[def];
    dio_area area = dio_ui_space(ui, PORTRAIT_POINTS);
    float left = area.x + PORTRAIT_POINTS + 10;
    char figures[64];
    write_figures(figures, sizeof figures, machine);
    dio_area portrait = {area.x, area.y, PORTRAIT_POINTS, PORTRAIT_POINTS};
    dio_ui_fill(ui, portrait, &(dio_fill){dio_ui_theme(ui)->control, .radius = 8});
    icons_paint_machine(&g->pictures, ui, portrait, def);
    dio_ui_text(ui, (dio_vec2){left, area.y + 8}, machine->is.name,
                &(dio_text_style){17, .width = area.x + area.width - left, .bold = true});
    dio_ui_text(ui, (dio_vec2){left, area.y + 32}, figures,
                &(dio_text_style){12, dio_ui_theme(ui)->quiet_text});
    dio_ui_paragraph(ui, "%s", machine->about);
}

/* Paints leftwards from `right`, and returns where it ended. */
static float paint_stack(const game *g, dio_ui *ui, stack items, float right, float middle) {
    char count[8];
    snprintf(count, sizeof count, "%u", items.count);
    icons_paint_item(&g->pictures, ui,
                     (dio_area){right - ITEM_POINTS, middle - ITEM_POINTS / 2, ITEM_POINTS, ITEM_POINTS},
                     items.item);
    return dio_ui_text(ui, (dio_vec2){right - ITEM_POINTS - 1, middle}, count,
                       &(dio_text_style){11, .anchor = DIO_ANCHOR_RIGHT})
               .x -
           5;
}

void inspector_paint_recipe(const game *g, dio_ui *ui, dio_area area, uint8_t recipe) {
    const recipe_def *def = &g->book.recipes[recipe];
    float middle = area.y + area.height / 2;
    float right = area.x + area.width;
    if (def->output.count > 0) {
        right = paint_stack(g, ui, def->output, right, middle);
        right = dio_ui_text(ui, (dio_vec2){right, middle}, "»",
                            &(dio_text_style){.color = HUD_CYAN, DIO_ANCHOR_RIGHT})
                    .x -
                4;
    }
    for (uint32_t i = def->input_count; i-- > 0;) {
        right = paint_stack(g, ui, def->inputs[i], right, middle);
    }
    dio_ui_text(ui, (dio_vec2){area.x, middle}, def->is.name,
                &(dio_text_style){.anchor = DIO_ANCHOR_LEFT, .width = dio_maxf(right - area.x, 1)});
}

static void offer_recipes(game *g, dio_ui *ui, const machine_state *state) {
    const machine_def *def = &g->book.machines[state->at.def];
    const dio_theme *theme = dio_ui_theme(ui);
    for (const uint8_t *recipe = def->recipes; recipe < def->recipes + def->recipe_count; recipe++) {
        dio_area area = dio_ui_space(ui, RECIPE_POINTS);
        dio_gesture gesture = dio_ui_sense(ui, g->book.recipes[*recipe].is.id, area);
        dio_ui_fill(ui, area,
                    &(dio_fill){gesture.hovered ? theme->control_hovered : theme->control,
                                .radius = theme->radius, .border = *recipe == state->recipe ? 1.5f : 0,
                                .border_color = HUD_CYAN});
        inspector_paint_recipe(g, ui, (dio_area){area.x + 9, area.y, area.width - 15, area.height}, *recipe);
        if (gesture.clicked) {
            simulation_set_recipe(g->sim, state->at.x, state->at.z, *recipe);
        }
    }
}

static void show_condition(const game *g, dio_ui *ui, const machine_state *state) {
    const machine_def *def = &g->book.machines[state->at.def];
    const char *doing = state->scrammed    ? "Scrammed"
                        : state->jammed    ? "Jammed"
                        : state->throttled ? "Throttled"
                        : state->pace > 0  ? "Working"
                                           : "Waiting";
    uint32_t color = state->scrammed ? HUD_RED : state->jammed || state->throttled ? HUD_AMBER : HUD_GREEN;
    char value[32];
    snprintf(value, sizeof value, "%.0f%% speed", state->pace * 100);
    hud_gauge(ui, doing, value, def->recipe_count > 0 ? state->progress : state->pace, color);
    if (def->heat > 0) {
        snprintf(value, sizeof value, "%.0f%%", state->heat * 100);
        hud_gauge(ui, "Heat", value, state->heat, state->scrammed || state->throttled ? HUD_RED : HUD_AMBER);
    }
    if (def->kind == KIND_TANK) {
        snprintf(value, sizeof value, "%.0f%%", state->fill * 100);
        hud_gauge(ui, "Level", value, state->fill, HUD_CYAN);
    }
    for (uint32_t i = 0; state->recipe != CODEX_NONE && i < g->book.recipes[state->recipe].input_count; i++) {
        stack needed = g->book.recipes[state->recipe].inputs[i];
        const item_def *item = &g->book.items[needed.item];
        snprintf(value, sizeof value, "%u in stock", state->stock[i]);
        hud_gauge(ui, item->is.name, value, (float)state->stock[i] / (float)needed.count,
                  dio_ui_color(palette_readable(item->color)));
    }
}

void inspector_update(game *g, dio_ui *ui, float bar_height) {
    const site *at = g->hand.selected
                         ? simulation_site_at(g->sim, g->hand.selected_area.x, g->hand.selected_area.z)
                         : NULL;
    float room =
        dio_maxf(dio_ui_size(ui).y - BELOW_MENU_POINTS - bar_height - ABOVE_BAR_POINTS, PORTRAIT_POINTS);
    if (!at || !dio_ui_begin(
                   ui, &(dio_panel){
                           "Inspector", DIO_ANCHOR_TOP_RIGHT, {0, BELOW_MENU_POINTS}, PANEL_POINTS, room})) {
        return;
    }
    inspector_describe(g, ui, at->def);
    for (const machine_state *state = g->state->machines;
         state < g->state->machines + g->state->machine_count; state++) {
        if (state->at.id == at->id) {
            show_condition(g, ui, state);
            offer_recipes(g, ui, state);
        }
    }
    dio_ui_end(ui);
}
