/* Every widget, with labels, lines, particles and a model that swaps when models/statue.glb appears. */
#include <diorama/diorama.h>

#include <stdio.h>

static const char *const FLAMES[] = {"Fire", "Frost", "Marsh light", "Violet"};
static const uint32_t FLAME_COLORS[] = {0xFFAE3C, 0x7CD4FF, 0x9CF07A, 0xC58CFF};
static const char *const PLACES[] = {"Ålesund", "Córdoba", "Київ", "Αθήνα", "Kraków", "İzmir", "Reykjavík"};

static struct kit {
    dio_viewer viewer;
    dio_registry registry;
    dio_entity statue, flame;
    uint32_t flame_kind, place;
    float rate;
    bool outlined;
    char name[48];
    unsigned ticks;
} kit = {.rate = 120, .outlined = true, .name = "The beacon"};

static dio_model build_brazier(void *user, dio_assets *assets, const char *key) {
    (void)user;
    static const dio_vec2 PROFILE[] = {{0, 0},         {0.42f, 0},    {0.42f, 0.08f}, {0.16f, 0.2f},
                                       {0.1f, 0.55f},  {0.2f, 0.72f}, {0.5f, 0.92f},  {0.54f, 1.05f},
                                       {0.46f, 1.05f}, {0, 0.9f}};
    dio_builder *builder = dio_builder_create();
    dio_material_desc bronze = dio_material_defaults();
    bronze.base_color = dio_srgb(0xB98552);
    bronze.metallic = 1;
    bronze.roughness = 0.4f;
    dio_builder_material(builder, "bronze", &bronze);
    dio_builder_lathe(builder, &(dio_piece){.material = "bronze", .sides = 40}, PROFILE,
                      sizeof PROFILE / sizeof *PROFILE);
    size_t size;
    void *glb = dio_builder_glb(builder, &size, NULL);
    dio_model model = glb ? dio_model_open(assets, &(dio_model_desc){key, glb, size}) : (dio_model){0};
    dio_free(glb);
    dio_builder_destroy(builder);
    return model;
}

static void start(dio_app *app) {
    dio_assets *assets = dio_app_assets(app);
    dio_scene *scene = dio_app_scene(app);
    dio_app_ui(app);
    kit.registry =
        dio_registry_create(assets, &(dio_registry_desc){dio_app_path(app, "models"), build_brazier});
    dio_model model =
        dio_registry_model(assets, kit.registry, "statue", &(dio_fit){{1.1f, 1.05f, 1.1f}, true});
    kit.statue = dio_spawn(scene, &(dio_spawn_desc){"statue", .model = model, .autoplay = true});
    kit.flame = dio_spawn(scene, &(dio_spawn_desc){"flame", .position = {0, 1, 0}});
    dio_viewer_stage(&kit.viewer, app, (dio_bounds){{-1, 0, -1}, {1, 2, 1}});
    dio_scene_environment(scene)->background = DIO_BACKGROUND_COLOR;
    dio_scene_environment(scene)->background_color = dio_srgb(0x55607A);
}

static void run_panel(dio_ui *ui, dio_scene *scene, dio_color color) {
    if (!dio_ui_begin(ui, &(dio_panel){"Beacon", .titled = true})) {
        return;
    }
    dio_ui_text_field(ui, "Name", kit.name, sizeof kit.name);
    dio_ui_dropdown(ui, "Flame", &kit.flame_kind, FLAMES, sizeof FLAMES / sizeof *FLAMES);
    dio_ui_swatch(ui, "Colour", dio_ui_color(color));
    dio_ui_slider(ui, "Rate", &kit.rate, 0, 300, 10);
    dio_ui_toggle(ui, "Show its bounds", &kit.outlined);
    dio_ui_row(ui, 2);
    if (dio_ui_option(ui, "Sparks", true)) {
        dio_scene_burst(scene, (dio_dvec3){0, 1.1, 0}, 150,
                        &(dio_particles_desc){.velocity = {0, 3, 0},
                                              .scatter = 2.5f,
                                              .acceleration = {0, -6, 0},
                                              .size = 0.015f,
                                              .streak = 0.04f,
                                              .ink = {dio_color_scale(color, 4), .additive = true}});
    }
    kit.rate = dio_ui_button(ui, "Put out") ? 0 : kit.rate;
    dio_ui_separator(ui);
    dio_ui_list(ui, "Seen from", &kit.place, PLACES, sizeof PLACES / sizeof *PLACES, 4);
    dio_ui_meter(ui, "Particles", (float)dio_scene_particle_count(scene) / 300, 0);
    dio_ui_value(ui, "Frames so far", "%u", kit.ticks);
    dio_ui_paragraph(ui, "Save a model as models/statue.glb beside this program, and it appears at once.");
    dio_ui_end(ui);
}

static void update(dio_app *app, float seconds) {
    dio_scene *scene = dio_app_scene(app);
    dio_color color = dio_srgb(FLAME_COLORS[kit.flame_kind]);
    kit.ticks++;
    dio_viewer_update(&kit.viewer, app, seconds);
    run_panel(dio_app_ui(app), scene, color);
    dio_entity_set_emitter(
        scene, kit.flame,
        &(dio_particles_desc){.rate = kit.rate,
                              .lifetime = 0.8f,
                              .area = {0.45f, 0, 0.45f},
                              .velocity = {0, 0.4f, 0},
                              .scatter = 0.15f,
                              .acceleration = {0, 1.4f, 0},
                              .size = 0.42f,
                              .growth = -0.36f,
                              .ink = {color, .transparency = 0.72f, .additive = true},
                              .end_color = {color.r * color.r, color.g * color.g, color.b * color.b}});
    if (kit.outlined) {
        dio_bounds bounds = dio_entity_bounds(scene, kit.statue);
        dio_draw_box(scene, dio_bounds_center(bounds), DIO_QUAT_IDENTITY,
                     dio_vec3_scale(dio_bounds_extent(bounds), 2), &(dio_line_style){{dio_srgb(0x3FD4FF)}});
    }
    char text[128];
    snprintf(text, sizeof text, "%s, from %s", kit.name, PLACES[kit.place]);
    dio_ui_label(dio_app_ui(app),
                 &(dio_label){text, {0, 2, 0}, .plate = dio_ui_theme(dio_app_ui(app))->panel});
}

int main(int argc, char **argv) {
    return dio_run(&(dio_app_desc){"Interface kit", argc, argv, .start = start, .update = update});
}
