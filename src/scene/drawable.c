/* The meshes that entities show, and where they are. */
#include "scene/scene.h"

#include "asset/material.h"
#include "scene/instance.h"

bool dio_drawables_reserve(dio_scene *scene, uint32_t count) {
    if (count > DIO_MAX_ENTITIES - dio_pool_live(&scene->drawable_slots)) {
        return dio_scene_fail(scene, DIO_ERROR_LIMIT, "a scene shows at most %d meshes", DIO_MAX_ENTITIES);
    }
    uint32_t span = dio_pool_span(&scene->drawable_slots, count);
    return (dio_pool_reserve(&scene->drawable_slots, count) && dio_array_reserve(&scene->changed, span) &&
            dio_array_extend(&scene->drawables, span)) ||
           dio_scene_fail_memory(scene);
}

dio_drawable *dio_drawables_add(dio_scene *scene, uint32_t row, dio_mesh_data *mesh) {
    uint32_t slot = dio_pool_take(&scene->drawable_slots);
    dio_drawable *drawable = &scene->drawables.items[slot];
    *drawable = (dio_drawable){
        .mesh = mesh,
        .entity = row,
        .next = scene->infos[row].first_drawable,
        .joints = DIO_NONE,
        .weights = DIO_NONE,
        .changes = drawable->changes,
    };
    dio_retain(scene->assets, mesh->asset);
    scene->infos[row].first_drawable = slot;
    scene->flags[row] |= DIO_ENTITY_DRAWN;
    dio_drawable_touch(scene, slot, DIO_DRAWABLE_MOVED | DIO_DRAWABLE_RESTYLED);
    return drawable;
}

void dio_drawables_remove(dio_scene *scene, uint32_t row) {
    for (uint32_t slot = scene->infos[row].first_drawable; slot != DIO_NONE;) {
        dio_drawable *drawable = &scene->drawables.items[slot];
        dio_release(scene->assets, drawable->mesh->asset);
        drawable->mesh = NULL;
        dio_drawable_touch(scene, slot, DIO_DRAWABLE_RESTYLED);
        dio_pool_release(&scene->drawable_slots, slot);
        slot = drawable->next;
    }
    scene->infos[row].first_drawable = DIO_NONE;
}

/* A box around everything that the current morph weights add to a vertex. */
static dio_box morph_reach(const dio_scene *scene, const dio_drawable *drawable) {
    dio_box reach = {0};
    for (uint32_t target = 0; drawable->weights != DIO_NONE && target < drawable->mesh->morph_count;
         target++) {
        float weight = scene->poses.texels.items[drawable->weights + target / 4][target % 4];
        reach.center += drawable->mesh->morph_boxes[target].center * weight;
        reach.extent += drawable->mesh->morph_boxes[target].extent * fabsf(weight);
    }
    return reach;
}

static dio_box moved_box(const dio_affine *transform, const dio_box *box, const dio_box *reach) {
    return dio_affine_box(transform, &(dio_box){box->center + reach->center, box->extent + reach->extent});
}

/* A skinned vertex is a weighted mean of where its joints would each put it, so it stays within the box
 * around all of those. */
static dio_box skinned_box(const dio_scene *scene, const dio_drawable *drawable, const dio_box *reach) {
    const dio_affine *joints = (const dio_affine *)&scene->poses.texels.items[drawable->joints];
    const dio_mesh_data *mesh = drawable->mesh;
    dio_span span = DIO_SPAN_EMPTY;
    for (uint32_t joint = 0; joint < mesh->joint_count; joint++) {
        if (!dio_box_is_empty(&mesh->joint_boxes[joint])) {
            dio_box box = moved_box(&joints[joint], &mesh->joint_boxes[joint], reach);
            dio_span_add(&span, box.center, box.extent);
        }
    }
    return dio_span_box(&span);
}

dio_placement dio_drawable_placement(const dio_scene *scene, const dio_drawable *drawable) {
    const dio_affine *world = &scene->worlds[drawable->entity];
    dio_placement placement = {
        .transform = drawable->copy ? dio_affine_mul(world, drawable->copy) : *world,
        .box = drawable->mesh->box,
        .origin = dio_transform_origin(scene, drawable->entity),
    };
    placement.mirrored = dio_affine_determinant(&placement.transform) < 0;
    dio_box reach = morph_reach(scene, drawable);
    if (drawable->joints != DIO_NONE) {
        placement.transform = DIO_AFFINE_IDENTITY; /* joints alone place a skinned mesh */
        placement.box = skinned_box(scene, drawable, &reach);
    } else if (!dio_box_is_empty(&placement.box)) {
        placement.box = moved_box(&placement.transform, &placement.box, &reach);
    }
    /* Huge scales, nested, can overflow. Such a mesh has no place, and is not drawn. */
    dio_f4 size = dio_f4_abs(placement.box.center) + placement.box.extent;
    if (!(size[0] + size[1] + size[2] < 1e15f)) {
        placement.box = (dio_box){dio_f4_splat(0), dio_f4_splat(-1)};
        placement.transform = (dio_affine){0};
    }
    return placement;
}

uint32_t dio_drawable_variant(const dio_scene *scene, const dio_drawable *drawable) {
    const dio_entity_info *info = &scene->infos[drawable->entity];
    return info->node != DIO_NONE ? info->instance->variant : DIO_NONE;
}

const dio_material_desc *dio_drawable_material(const dio_scene *scene, const dio_drawable *drawable,
                                               const dio_look *look, uint32_t part) {
    dio_material material =
        dio_is_null(look->material)
            ? dio_mesh_part_material(&drawable->mesh->parts[part], dio_drawable_variant(scene, drawable))
            : look->material;
    return &dio_material_data_of(scene->assets, material)->desc;
}

dio_bounds dio_drawable_bounds(const dio_scene *scene, const dio_drawable *drawable) {
    dio_look look = dio_look_resolve(scene, drawable->entity);
    dio_placement placement = dio_drawable_placement(scene, drawable);
    if (look.hidden || dio_box_is_empty(&placement.box) ||
        dio_drawable_material(scene, drawable, &look, 0)->shading == DIO_SHADING_SHADOW_CATCHER) {
        return DIO_BOUNDS_EMPTY;
    }
    return dio_bounds_around(dio_dvec3_offset(placement.origin, dio_f4_to_vec3(placement.box.center)),
                             dio_f4_to_vec3(placement.box.extent));
}

dio_bounds dio_entity_bounds(dio_scene *scene, dio_entity entity) {
    dio_scene_settle(scene);
    dio_bounds bounds = DIO_BOUNDS_EMPTY;
    if (dio_is_null(entity)) {
        dio_array_each (drawable, &scene->drawables) {
            bounds = drawable->mesh ? dio_bounds_union(bounds, dio_drawable_bounds(scene, drawable)) : bounds;
        }
        return bounds;
    }
    uint32_t top = dio_entity_alive(scene, entity) ? entity.index : DIO_NONE;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        const dio_drawable *drawables = scene->drawables.items;
        for (uint32_t slot = scene->infos[row].first_drawable; slot != DIO_NONE;
             slot = drawables[slot].next) {
            bounds = dio_bounds_union(bounds, dio_drawable_bounds(scene, &drawables[slot]));
        }
    }
    return bounds;
}
