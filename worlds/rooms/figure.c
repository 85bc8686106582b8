#include "figure.h"

#define FACE_WIDTH 0.56f /* the flat front of the head in figure.model.json */
#define FACE_HEIGHT 0.5f
#define SKIN_ROUGHNESS 0.9f
#define BOOK_SCALE 1.7f /* in proportion to the head */
#define NEWBORN_SCALE 0.45f
#define NEWBORN_HEAD_SCALE 1.4f
#define GROWN_YEARS 18
#define GREYING_FROM_YEARS 45
#define GREY_YEARS 75

enum {
    FACE_TEXELS = 256,
    GREY_HAIR = 0xDCDAD6
};

void figure_open(figure *person, dio_app *app, person_look look) {
    dio_compose_desc layers = {FACE_TEXELS, FACE_TEXELS, .background = look.skin << 8 | 0xFF};
    for (int i = 0; i < FACE_LAYERS; i++) {
        layers.paths[i] = dio_app_path(app, look.face[i]);
    }
    person->look = look;
    person->face = dio_texture_compose(dio_app_assets(app), &layers);
    person->model = dio_model_load(app, dio_app_path(app, "objects/figure.glb"));
    person->book = dio_model_load(app, dio_app_path(app, "objects/book.glb"));
}

static dio_mesh make_face(dio_assets *assets, dio_texture texture) {
    const float x = FACE_WIDTH / 2;
    const float y = FACE_HEIGHT / 2;
    dio_material_desc desc = dio_material_defaults();
    desc.roughness = SKIN_ROUGHNESS;
    desc.slots[DIO_SLOT_BASE_COLOR].texture = texture;
    dio_material material = dio_material_create(assets, &desc);
    dio_mesh mesh =
        dio_mesh_create(assets, &(dio_mesh_desc){
                                    .vertex_count = 4,
                                    .positions = (const dio_vec3[]){{-x, -y}, {x, -y}, {x, y}, {-x, y}},
                                    .uvs = (const dio_vec2[]){{0, 1}, {1, 1}, {1, 0}, {0, 0}},
                                    .index_count = 6,
                                    .indices = (const uint32_t[]){0, 1, 2, 0, 2, 3},
                                    .material = material,
                                });
    dio_release(assets, material);
    return mesh;
}

bool figure_spawn(figure *person, dio_app *app) {
    dio_assets *assets = dio_app_assets(app);
    dio_scene *scene = dio_app_scene(app);
    if (dio_model_state(assets, person->model) != DIO_LOAD_READY ||
        dio_model_state(assets, person->book) != DIO_LOAD_READY ||
        dio_texture_state(assets, person->face) != DIO_LOAD_READY) {
        return false;
    }
    person->entity = dio_spawn(scene, &(dio_spawn_desc){"figure", .model = person->model, .clip = "idle"});
    dio_mesh mesh = make_face(assets, person->face);
    dio_entity face = dio_spawn(
        scene, &(dio_spawn_desc){"face", dio_entity_find(scene, person->entity, "face"), .mesh = mesh});
    dio_release(assets, mesh);
    dio_entity_set_casts_shadow(scene, face, false);
    dio_spawn(scene, &(dio_spawn_desc){"book", dio_entity_find(scene, person->entity, "hand"),
                                       .scale = {BOOK_SCALE, BOOK_SCALE, BOOK_SCALE}, .model = person->book});
    dio_entity_recolor(scene, person->entity, "SKIN", dio_srgb(person->look.skin));
    dio_entity_recolor(scene, person->entity, "SHIRT", dio_srgb(person->look.shirt));
    return !dio_is_null(face);
}

static void set_size(dio_scene *scene, dio_entity entity, float size) {
    dio_entity_set_scale(scene, entity, (dio_vec3){size, size, size});
}

void figure_show(figure *person, dio_scene *scene, dio_dvec3 place, const dio_rules *rules,
                 const life *state) {
    float age = (float)state->values[LIFE_AGE];
    float growth = dio_clamp(age / GROWN_YEARS, 0, 1);
    dio_entity_set_position(scene, person->entity, place);
    set_size(scene, person->entity, dio_lerp(NEWBORN_SCALE, 1, growth));
    set_size(scene, dio_entity_find(scene, person->entity, "head"), dio_lerp(NEWBORN_HEAD_SCALE, 1, growth));
    dio_entity_recolor(scene, person->entity, "HAIR",
                       dio_color_lerp(dio_srgb(person->look.hair), dio_srgb(GREY_HAIR),
                                      dio_smoothstep(GREYING_FROM_YEARS, GREY_YEARS, age)));
    dio_entity_apply_rules(scene, person->entity, rules, state->values);
}
