#include <diorama/contact_shadow.h>

#define DARKNESS 0.6f
#define HIGHEST_METRES 3.0f
#define KNEE_METRES 0.5f  /* drawn feet may be a little under a step that they are climbing */
#define LIFT_METRES 0.06f /* above paving and paths, which are drawn but not solid */

enum {
    SPOKES = 16,
    RINGS = 5, /* the first is the middle */
    VERTICES = SPOKES * RINGS
};

dio_mesh dio_contact_shadow_mesh(dio_assets *assets, float radius) {
    dio_vec3 positions[VERTICES];
    dio_vec4 colors[VERTICES];
    uint32_t indices[6 * (VERTICES - SPOKES)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < VERTICES; i++) {
        uint32_t ring = i / SPOKES;
        uint32_t next = ring * SPOKES + (i + 1) % SPOKES;
        float out = (float)ring / (RINGS - 1);
        float angle = 2 * DIO_PI * (float)(i % SPOKES) / SPOKES;
        positions[i] = (dio_vec3){radius * out * dio_sin(angle), 0, radius * out * dio_cos(angle)};
        colors[i] = (dio_vec4){0, 0, 0, DARKNESS * (1 - dio_smoothstep(0.2f, 1, out))};
        const uint32_t quad[] = {i, i + SPOKES, next + SPOKES, i, next + SPOKES, next};
        for (int corner = 0; corner < 6 && ring + 1 < RINGS; corner++) {
            indices[count++] = quad[corner];
        }
    }
    dio_material_desc desc = dio_material_defaults();
    desc.shading = DIO_SHADING_UNLIT;
    desc.alpha_mode = DIO_ALPHA_BLEND;
    desc.traits = DIO_TRAIT_NO_SHADOW | DIO_TRAIT_NO_OCCLUSION | DIO_TRAIT_MAIN_VIEW;
    dio_material material = dio_material_create(assets, &desc);
    dio_mesh mesh = dio_is_null(material)
                        ? (dio_mesh){0}
                        : dio_mesh_create(assets, &(dio_mesh_desc){VERTICES, positions, .colors = colors,
                                                                   count, indices, .material = material});
    dio_release(assets, material);
    return mesh;
}

void dio_contact_shadow_place(dio_scene *scene, dio_entity shadow, const dio_query *ground, dio_dvec3 feet) {
    dio_cast_desc down = {dio_dvec3_offset(feet, (dio_vec3){0, KNEE_METRES, 0}),
                          {0, -KNEE_METRES - HIGHEST_METRES, 0}};
    dio_contact contact;
    bool found = dio_cast(ground, &down, &contact);
    dio_entity_set_visible(scene, shadow, found);
    if (found) {
        dio_vec3 up = contact.normal;
        dio_entity_set_position(scene, shadow,
                                dio_dvec3_offset(contact.point, dio_vec3_scale(up, LIFT_METRES)));
        dio_entity_set_rotation(scene, shadow, dio_quat_normalize((dio_quat){up.z, 0, -up.x, 1 + up.y}));
        dio_entity_set_opacity(scene, shadow,
                               1 - dio_smoothstep(0, HIGHEST_METRES, contact.distance - KNEE_METRES));
    }
}
