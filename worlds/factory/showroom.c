#include "showroom.h"

#include <string.h>

#define PLINTH_RIM 0.25f
#define ITEM_SCALE 3.0f
#define LABEL_POINTS 12.0f
#define LABEL_DROP 1.0f /* metres below a plinth's near corner, where a label stands */

enum {
    MACHINE_COLUMNS = 8,
    ITEM_COLUMNS = 2 * MACHINE_COLUMNS,
    ROW_GAP_TILES = 3,
    BORDER_TILES = 4
};

/* clang-format off */
static const struct { const char *name; machine_state state; float satisfaction; } CONDITIONS[] = {
    {"Working",  {.pace = 1, .fill = 0.7f}, 1},
    {"Idle",     {.fill = 0.2f}, 1},
    {"Hot",      {.throttled = true, .pace = 0.4f, .heat = 0.9f, .fill = 0.7f}, 1},
    {"Jammed",   {.jammed = true, .fill = 1}, 1},
    {"Scrammed", {.scrammed = true, .heat = 1}, 1},
    {"Brownout", {.pace = 0.5f}, 0.5f},
};
/* clang-format on */

typedef struct exhibit {
    const char *name;
    dio_footprint area;
} exhibit;

struct showroom {
    uint32_t condition;
    uint32_t count;
    int pitch, rows; /* tiles from one machine to the next along each axis; rows of machines and of items */
    exhibit exhibits[2 * CODEX_MOST];
    site belts[CODEX_MOST];
    machine_state machines[CODEX_MOST];
    snapshot state;
};

static int rows_for(uint32_t count, uint32_t columns) {
    return (int)((count + columns - 1) / columns);
}

/* Rows run across the screen, which is along the floor's diagonal. `across` is in half pitches from the
 * middle. */
static dio_footprint place(const showroom *room, int across, int row, dio_footprint size) {
    int middle = (int)room->state.width / 2;
    int down = (2 * row + 1 - room->rows) * (room->pitch + ROW_GAP_TILES) / 2 + 1;
    size.x = middle + down + across * room->pitch / 2 - (int)size.width / 2;
    size.z = middle + down - across * room->pitch / 2 - (int)size.depth / 2;
    return size;
}

static dio_dvec3 add_plinth(showroom *room, dio_scene *scene, dio_mesh cube, exhibit shown) {
    room->exhibits[room->count++] = shown;
    dio_dvec3 top = dio_tiles_center(&(dio_tiles){.size = 1}, shown.area);
    for (int step = 0; step < 2; step++) {
        float rim = PLINTH_RIM * (float)(1 + step);
        dio_entity slab = dio_spawn(
            scene, &(dio_spawn_desc){.position = {top.x, -PLINTH_METRES * (0.25 + 0.5 * step), top.z},
                                     .scale = {(float)shown.area.width + rim, PLINTH_METRES / 2,
                                               (float)shown.area.depth + rim},
                                     .mesh = cube});
        dio_entity_set_tint(scene, slab, dio_srgb(step ? 0x3A3954 : 0x77789A));
    }
    return top;
}

static void add_machines(showroom *room, dio_scene *scene, dio_mesh cube, const codex *book) {
    for (uint32_t i = 0; i < book->machine_count; i++) {
        const machine_def *def = &book->machines[i];
        dio_footprint area = place(room, 2 * (int)(i % MACHINE_COLUMNS) + 1 - MACHINE_COLUMNS,
                                   (int)(i / MACHINE_COLUMNS), (dio_footprint){0, 0, def->width, def->depth});
        site at = {i + 1, (int16_t)area.x, (int16_t)area.z, (uint8_t)i};
        if (def->kind == KIND_BELT) {
            room->belts[room->state.belt_count++] = at;
        } else {
            room->machines[room->state.machine_count++] =
                (machine_state){at, def->recipe_count ? def->recipes[0] : CODEX_NONE};
        }
        add_plinth(room, scene, cube, (exhibit){def->is.name, area});
    }
}

static void add_items(showroom *room, dio_scene *scene, dio_mesh cube, const models *set) {
    int first_row = rows_for(set->book->machine_count, MACHINE_COLUMNS);
    for (uint32_t i = 0; i < set->book->item_count; i++) {
        dio_footprint area = place(room, (int)(i % ITEM_COLUMNS) - MACHINE_COLUMNS,
                                   first_row + (int)(i / ITEM_COLUMNS), (dio_footprint){0, 0, 1, 1});
        area.z -= 2 + (int)(i % 2); /* nearer the row before, and staggered to leave room for the names */
        area.x -= (int)(i % 2);
        dio_spawn(scene,
                  &(dio_spawn_desc){
                      .position = add_plinth(room, scene, cube, (exhibit){set->book->items[i].is.name, area}),
                      .scale = {ITEM_SCALE, ITEM_SCALE, ITEM_SCALE},
                      .model = set->items[i].model,
                      .autoplay = true});
    }
}

showroom *showroom_create(dio_scene *scene, const models *set) {
    const codex *book = set->book;
    showroom *room = dio_alloc(1, sizeof *room);
    if (!room) {
        return NULL;
    }
    for (const machine_def *def = book->machines; def < book->machines + book->machine_count; def++) {
        int needed = (def->width + def->depth + 5) / 4 * 2;
        room->pitch = needed > room->pitch ? needed : room->pitch;
    }
    room->rows = rows_for(book->machine_count, MACHINE_COLUMNS) + rows_for(book->item_count, ITEM_COLUMNS);
    uint32_t side = (uint32_t)(MACHINE_COLUMNS * room->pitch + room->rows * (room->pitch + ROW_GAP_TILES) +
                               2 * BORDER_TILES);
    room->state = (snapshot){side, side, 1, .belts = room->belts, .machines = room->machines};
    dio_mesh cube = dio_mesh_box(set->assets, (dio_vec3){1, 1, 1}, (dio_material){0});
    add_machines(room, scene, cube, book);
    add_items(room, scene, cube, set);
    dio_release(set->assets, cube);
    return room;
}

void showroom_destroy(showroom *room) {
    dio_free(room);
}

const snapshot *showroom_snapshot(showroom *room) {
    for (machine_state *machine = room->machines; machine < room->machines + room->state.machine_count;
         machine++) {
        machine_state posed = CONDITIONS[room->condition].state;
        posed.at = machine->at;
        posed.recipe = machine->recipe;
        *machine = posed;
    }
    room->state.power.satisfaction = CONDITIONS[room->condition].satisfaction;
    return &room->state;
}

float showroom_zoom(const showroom *room, float aspect) {
    float width = (float)(MACHINE_COLUMNS * room->pitch + 1) * (float)M_SQRT2;
    float height = (float)(room->rows * (room->pitch + ROW_GAP_TILES) + BORDER_TILES) * sqrtf(2.0f / 3);
    return dio_maxf(width / aspect, height);
}

void showroom_label(const showroom *room, dio_ui *ui) {
    for (const exhibit *shown = room->exhibits; shown < room->exhibits + room->count; shown++) {
        dio_dvec3 foot = dio_tiles_center(&(dio_tiles){.size = 1}, shown->area);
        foot.y -= (shown->area.width + shown->area.depth) / 4.0 + PLINTH_METRES + LABEL_DROP;
        dio_ui_label(ui, &(dio_label){shown->name, foot, {LABEL_POINTS}, .yields = true});
    }
}

void showroom_offer_conditions(showroom *room, dio_ui *ui) {
    uint32_t count = sizeof CONDITIONS / sizeof *CONDITIONS;
    dio_ui_row(ui, count);
    for (uint32_t i = 0; i < count; i++) {
        room->condition = dio_ui_option(ui, CONDITIONS[i].name, room->condition == i) ? i : room->condition;
    }
}
