#include "scene/scene.h"

#include "render/shader_source.h"

#include <diorama/grid_floor.h>

extern const dio_shader_file DIO_GRID_FLOOR_SHADER[]; /* generated from shaders/ */

dio_grid_floor_desc dio_grid_floor_defaults(void) {
    return (dio_grid_floor_desc){.corner = {-16, 0, -16},
                                 .size = {32, 32},
                                 .spacing = 1,
                                 .major_every = 8,
                                 .dissolve = 5,
                                 .grain = 0.2f,
                                 .floor = dio_srgb(0x24263A),
                                 .line = dio_srgb(0x3A3E5C),
                                 .major_line = dio_srgb(0x4E5784)};
}

static dio_material create_material(dio_assets *assets, const dio_grid_floor_desc *desc) {
    dio_material_desc floor = dio_material_defaults();
    floor.base_color = desc->floor;
    floor.roughness = 1;
    floor.alpha_mode = DIO_ALPHA_MASK;
    floor.hooks[0] = dio_hook_create(
        assets, &(dio_hook_desc){"grid", DIO_GRID_FLOOR_SHADER->text, .surface = "draw_grid(surface);"});
    float major = desc->spacing * (float)(desc->major_every ? desc->major_every : 1);
    dio_color major_line = desc->major_every ? desc->major_line : desc->line;
    floor.parameters[0] =
        (dio_vec4){(float)desc->corner.x, (float)desc->corner.z, desc->size.x, desc->size.y};
    floor.parameters[1] = (dio_vec4){desc->line.r, desc->line.g, desc->line.b, desc->spacing};
    floor.parameters[2] = (dio_vec4){major_line.r, major_line.g, major_line.b, major};
    floor.parameters[3] = (dio_vec4){desc->dissolve, desc->grain};
    dio_material material =
        dio_is_null(floor.hooks[0]) ? (dio_material){0} : dio_material_create(assets, &floor);
    dio_release(assets, floor.hooks[0]);
    return material;
}

dio_entity dio_grid_floor_spawn(dio_scene *scene, const dio_grid_floor_desc *desc) {
    if (!(desc->size.x > 0 && desc->size.y > 0 && desc->spacing > 0 && desc->dissolve >= 0)) {
        dio_scene_fail(scene, DIO_ERROR_ARGUMENT,
                       "a grid needs a size and a spacing above zero, and a dissolve of zero or more");
        return (dio_entity){0};
    }
    dio_assets *assets = scene->assets;
    dio_material material = create_material(assets, desc);
    dio_mesh plane = dio_is_null(material) ? (dio_mesh){0}
                                           : dio_mesh_plane(assets, desc->size.x + 2 * desc->dissolve,
                                                            desc->size.y + 2 * desc->dissolve, material);
    dio_dvec3 middle = dio_dvec3_offset(desc->corner, (dio_vec3){desc->size.x / 2, 0, desc->size.y / 2});
    dio_entity entity = dio_is_null(plane)
                            ? (dio_entity){0}
                            : dio_spawn(scene, &(dio_spawn_desc){.position = middle, .mesh = plane});
    dio_entity_set_casts_shadow(scene, entity, false);
    dio_release(assets, plane);
    dio_release(assets, material);
    return entity;
}
