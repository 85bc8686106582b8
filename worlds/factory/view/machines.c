/* An entity for each machine, and how its state shows: accent, heat, pace, alarms and a tank's level. */
#include "view/palette.h"
#include "view/parts.h"

#include <diorama/effects.h>

#define AMBER 0xFFA726
#define EMBER 0xBC280A
#define ACCENT_GLOW 1.0f
#define IDLE_GLOW 0.6f   /* of that */
#define EMBER_GLOW 0.45f /* at full heat; it grows with the cube of the heat */
#define SCRAM_SHADE 0.4f
#define BLINK_SECONDS 0.9
#define FILL_NODE "fill"
#define LEAST_FILL 0.005f
#define POOL_REACH 1.7f /* metres past the footprint */
#define POOL_OPACITY 0.26f
#define POOL_LIFT 0.01f
#define WARNING_METRES 0.8f
#define SHIMMER_HEAT 0.4f /* where it starts to show */
#define SHIMMER_METRES 1.8f
#define SHIMMER_SECONDS 1.6

enum {
    HEAT_STEPS = 50,
    POOL_PIXELS = 64,
    SHIMMER_WISPS = 4
};

static dio_mesh create_pool_mesh(dio_assets *assets) {
    uint8_t rgba[POOL_PIXELS][POOL_PIXELS][4];
    memset(rgba, UINT8_MAX, sizeof rgba);
    for (int i = 0; i < POOL_PIXELS * POOL_PIXELS; i++) {
        int row = i / POOL_PIXELS;
        int column = i % POOL_PIXELS;
        float out =
            hypotf((float)column * 2 + 1 - POOL_PIXELS, (float)row * 2 + 1 - POOL_PIXELS) / POOL_PIXELS;
        rgba[row][column][3] = (uint8_t)(UINT8_MAX * powf(1 - dio_smoothstep(0.2f, 1, out), 2));
    }
    dio_material_desc light = dio_material_defaults();
    light.shading = DIO_SHADING_UNLIT;
    light.alpha_mode = DIO_ALPHA_BLEND;
    light.opacity = POOL_OPACITY;
    dio_texture falloff = dio_texture_create(assets, &(dio_texture_desc){POOL_PIXELS, POOL_PIXELS, **rgba});
    light.slots[DIO_SLOT_BASE_COLOR].texture = falloff;
    dio_material material = dio_material_create(assets, &light);
    dio_mesh mesh = dio_mesh_plane(assets, 1, 1, material);
    dio_release(assets, material);
    dio_release(assets, falloff);
    return mesh;
}

static shown_machine spawn_machine(view *v, const machine_state *state) {
    dio_footprint area = site_footprint(v->book, state->at);
    dio_dvec3 center = view_center(v->book, state->at);
    shown_machine machine = {*state};
    machine.entity = dio_spawn(v->scene, &(dio_spawn_desc){.position = center,
                                                           .rotation = view_rotation(state->at.facing),
                                                           .model = v->set->machines[state->at.def]->model,
                                                           .autoplay = true});
    v->pool_mesh = dio_is_null(v->pool_mesh) ? create_pool_mesh(v->set->assets) : v->pool_mesh;
    float reach = area.width * area.depth > 1 ? POOL_REACH : POOL_REACH / 2;
    machine.pool = dio_spawn(
        v->scene,
        &(dio_spawn_desc){.position = {center.x, v->floor_height + POOL_LIFT, center.z},
                          .scale = {(float)area.width + 2 * reach, 1, (float)area.depth + 2 * reach},
                          .mesh = v->pool_mesh});
    dio_entity_set_casts_shadow(v->scene, machine.pool, false);
    return machine;
}

static void despawn_machine(const view *v, const shown_machine *machine) {
    dio_despawn(v->scene, machine->entity);
    dio_despawn(v->scene, machine->pool);
}

/* Both lists are in the order of their ids, and a new id is higher than any before. */
bool machines_take_layout(view *v, const snapshot *state) {
    if (!list_reserve(&v->machines, state->machine_count)) {
        return false;
    }
    uint32_t kept = 0;
    list_each (old, &v->machines) {
        if (kept < state->machine_count && state->machines[kept].at.id == old->state.at.id) {
            v->machines.items[kept++] = *old;
        } else {
            despawn_machine(v, old);
        }
    }
    for (v->machines.count = kept; v->machines.count < state->machine_count; v->machines.count++) {
        v->machines.items[v->machines.count] = spawn_machine(v, &state->machines[v->machines.count]);
    }
    return true;
}

void machines_close(view *v) {
    list_each (machine, &v->machines) {
        despawn_machine(v, machine);
    }
    dio_free(v->machines.items);
    dio_release(v->set->assets, v->pool_mesh);
}

static bool blink_is_on(const view *v) {
    return fmod(v->clock, BLINK_SECONDS) < BLINK_SECONDS * 0.6;
}

/* A placeholder's lamps are white, to take the accent. A file's keep their own colours. */
static void paint(const view *v, const shown_machine *machine) {
    const machine_look *look = &machine->look;
    const model_slot *slot = v->set->machines[machine->state.at.def];
    float strength = look->scrammed ? 0 : look->idle && !look->alarmed ? IDLE_GLOW : 1;
    dio_color accent = look->condemned ? dio_ghost_color(true)
                       : look->alarmed
                           ? dio_srgb(AMBER)
                           : palette_accent(v->book, &v->book->machines[machine->state.at.def], look->recipe);
    dio_color lamps =
        models_show_placeholder(v->set, slot) ? dio_color_scale(accent, ACCENT_GLOW) : (dio_color){1, 1, 1};
    float heat = look->scrammed ? 0 : (float)look->heat / HEAT_STEPS;
    dio_color ember = dio_color_scale(dio_srgb(EMBER), heat * heat * heat * EMBER_GLOW);
    dio_color tint = look->condemned ? dio_ghost_color(true) : v->era->tint;
    dio_entity_set_glow(v->scene, machine->entity, dio_color_scale(lamps, strength));
    dio_entity_set_emissive(v->scene, machine->entity,
                            look->condemned ? dio_color_scale(demolition_light(), 0.3f) : ember);
    dio_entity_set_tint(v->scene, machine->entity, dio_color_scale(tint, look->scrammed ? SCRAM_SHADE : 1));
    dio_entity_set_tint(v->scene, machine->pool, dio_color_scale(accent, strength));
    dio_entity_set_visible(v->scene, machine->pool, !look->scrammed);
}

/* As its model has it, which is a full tank. */
static dio_vec3 full_scale(const view *v, dio_model model) {
    dio_entity untouched = dio_spawn(v->scene, &(dio_spawn_desc){.model = model});
    dio_vec3 scale = dio_entity_scale(v->scene, dio_entity_find(v->scene, untouched, FILL_NODE));
    dio_despawn(v->scene, untouched);
    return scale;
}

static void show_level(const view *v, const shown_machine *tank, float level, bool fresh) {
    dio_entity fill = dio_entity_find(v->scene, tank->entity, FILL_NODE);
    dio_vec3 scale =
        fresh ? full_scale(v, v->set->machines[tank->state.at.def]->model) : dio_entity_scale(v->scene, fill);
    scale.y *= dio_maxf(level, LEAST_FILL) / (fresh ? 1 : dio_maxf(tank->state.fill, LEAST_FILL));
    dio_entity_set_scale(v->scene, fill, scale);
}

static void take_state(view *v, shown_machine *machine, const machine_state *state) {
    machine_look look = {state->recipe,    (uint8_t)(state->heat * HEAT_STEPS),
                         state->scrammed,  state->jammed && blink_is_on(v),
                         state->pace == 0, is_condemned(v, state->at)};
    bool fresh = !machine->dressed || v->skins_changed;
    if (fresh) {
        models_wear_era(v->set, v->scene, machine->entity, v->set->machines[state->at.def]->model, v->era);
        machine->height = (float)fmax(dio_entity_bounds(v->scene, machine->entity).max.y, 0);
    }
    if (fresh || state->pace != machine->state.pace || state->scrammed != machine->state.scrammed) {
        dio_entity_set_clip_speed(v->scene, machine->entity, state->scrammed ? 0 : state->pace);
    }
    if (v->book->machines[state->at.def].kind == KIND_TANK && (fresh || state->fill != machine->state.fill)) {
        show_level(v, machine, state->fill, fresh);
    }
    bool repaint = fresh || memcmp(&look, &machine->look, sizeof look) != 0;
    machine->state = *state;
    machine->look = look;
    machine->dressed = true;
    if (repaint) {
        paint(v, machine);
    }
}

void machines_take(view *v, const snapshot *state) {
    for (uint32_t i = 0; i < state->machine_count; i++) {
        take_state(v, &v->machines.items[i], &state->machines[i]);
    }
}

static void draw_shimmer(const view *v, const shown_machine *machine, dio_dvec3 top) {
    float strength = dio_smoothstep(SHIMMER_HEAT, 1, machine->state.heat);
    float width = (float)v->book->machines[machine->state.at.def].width * 0.5f;
    for (int i = 0; i < SHIMMER_WISPS; i++) {
        float age = (float)fmod(
            v->clock / SHIMMER_SECONDS + (double)i / SHIMMER_WISPS + machine->state.at.id * 0.37, 1);
        float sway = sinf(age * 7 + (float)i * 2.4f) * 0.16f;
        dio_draw_billboard(
            v->scene,
            &(dio_billboard){dio_dvec3_offset(top, (dio_vec3){sway, age * SHIMMER_METRES, -sway}),
                             {width * (1.2f - age * 0.5f), width * 1.8f},
                             {dio_color_scale(dio_srgb(0xFF7A3C), strength * sinf(age * DIO_PI) * 0.4f),
                              .additive = true}});
    }
}

void machines_show(view *v) {
    bool blinking = blink_is_on(v);
    list_each (machine, &v->machines) {
        const machine_state *state = &machine->state;
        bool shimmers = state->heat > SHIMMER_HEAT && !state->scrammed;
        bool warns = blinking && (state->jammed || state->scrammed);
        if (!shimmers && !warns) {
            continue;
        }
        dio_dvec3 top = dio_dvec3_offset(view_center(v->book, state->at), (dio_vec3){0, machine->height, 0});
        if (shimmers) {
            draw_shimmer(v, machine, top);
        }
        if (warns) {
            top.y += WARNING_METRES;
            dio_draw_billboard(
                v->scene,
                &(dio_billboard){top, {WARNING_METRES}, {{1, 1, 1}, .on_top = true}, v->set->warning});
        }
    }
}
