#include "render/mirror.h"

#include "asset/material.h"
#include "base/hash.h"
#include "base/memory.h"
#include "scene/glide.h"

enum {
    ROW_TEXELS = 4,
    BRIDGED_PAGES = 2 /* sending a gap this short is cheaper than another call */
};

dio_mirror *dio_mirror_of(dio_scene *scene, dio_gpu *gpu, dio_mirror **list) {
    dio_mirror *mirror = scene->mirror ? scene->mirror : dio_new(dio_mirror);
    if (mirror && !scene->mirror) {
        *mirror = (dio_mirror){gpu, scene, *list, list};
        if (*list) {
            (*list)->link = &mirror->next;
        }
        *list = mirror;
        scene->mirror = mirror;
        scene->destroy_mirror = dio_mirror_destroy;
    }
    return mirror;
}

void dio_mirror_destroy(void *mirror) {
    dio_mirror *m = mirror;
    m->gpu->make_current(m->gpu->context);
    *m->link = m->next;
    if (m->next) {
        m->next->link = m->link;
    }
    m->scene->mirror = NULL;
    dio_array_each (batch, &m->batches) {
        dio_batch_destroy(*batch);
    }
    dio_array_free(&m->batches);
    dio_array_free(&m->members);
    dio_map_free(&m->batch_indices);
    dio_table_free(&m->places);
    dio_table_free(&m->looks);
    dio_gpu_texture_free(m->gpu, &m->textures.places);
    dio_gpu_texture_free(m->gpu, &m->textures.looks);
    dio_gpu_texture_free(m->gpu, &m->textures.poses);
    dio_sky_light_free(m->gpu, &m->sky);
    dio_free(m);
}

static void upload_table(dio_gpu *gpu, dio_table *table, dio_gpu_texture *texture) {
    bool *changed = table->changed_pages.items;
    size_t pages = table->changed_pages.count;
    if (dio_gpu_table_reserve(gpu, texture, table->texels.count) && pages > 0) {
        memset(changed, true, pages);
    }
    for (size_t first = 0; first < pages; first++) {
        size_t end = first;
        for (size_t page = first; changed[first] && page < pages && page <= end + BRIDGED_PAGES; page++) {
            end = changed[page] ? page + 1 : end;
        }
        memset(changed + first, false, end - first);
        dio_gpu_write_table(gpu, texture, table->texels.items, first * DIO_PAGE_TEXELS,
                            DIO_MIN(end * DIO_PAGE_TEXELS, table->texels.count));
    }
}

static uint64_t hash_key(const dio_batch_key *key) {
    return dio_hash(key, sizeof *key, 0);
}

static dio_batch *batch_for(dio_mirror *mirror, const dio_batch_key *key, dio_mesh_data *mesh) {
    uint32_t index;
    if (dio_map_get(&mirror->batch_indices, hash_key(key), &index)) {
        return mirror->batches.items[index];
    }
    dio_batch *batch = dio_new(dio_batch);
    if (!batch || !dio_array_reserve(&mirror->batches, mirror->batches.count + 1) ||
        !dio_map_put(&mirror->batch_indices, hash_key(key), mirror->batches.count)) {
        dio_free(batch);
        return NULL;
    }
    *batch = (dio_batch){*key, mesh, mesh->asset.version};
    return mirror->batches.items[mirror->batches.count++] = batch;
}

static void remove_batch(dio_mirror *mirror, uint32_t index) {
    dio_batch *batch = mirror->batches.items[index];
    dio_batch *last = mirror->batches.items[index] = mirror->batches.items[--mirror->batches.count];
    dio_map_put(&mirror->batch_indices, hash_key(&last->key), index);
    dio_map_remove(&mirror->batch_indices, hash_key(&batch->key));
    dio_batch_destroy(batch);
}

static void center_box(dio_member *member, const dio_scene *scene, const dio_entity_info *root) {
    dio_f4 glided = root->glide == DIO_NONE ? dio_f4_splat(0) : dio_glide_at(scene, root->glide)->to;
    member->center =
        dio_dvec3_offset(root->origin, dio_vec3_add(member->center_offset, dio_f4_to_vec3(glided)));
}

/* Writes a drawable's row and box. Returns whether it is mirrored. */
static bool place(dio_mirror *mirror, uint32_t slot, const dio_drawable *drawable) {
    const dio_entity_info *root = dio_transform_root(mirror->scene, drawable->entity);
    dio_placement placement = dio_drawable_placement(mirror->scene, drawable);
    dio_member *member = &mirror->members.items[slot];
    dio_f4 reach =
        root->glide == DIO_NONE ? dio_f4_splat(0) : dio_glide_reach(dio_glide_at(mirror->scene, root->glide));
    member->extent = dio_f4_to_vec3(dio_f4_max(placement.box.extent, dio_f4_splat(0)) + reach);
    member->center_offset = dio_f4_to_vec3(placement.box.center);
    center_box(member, mirror->scene, root);

    dio_i4 cell = {0};
    dio_vec3 offset =
        dio_split_cell(dio_dvec3_offset(root->origin, dio_affine_column(&placement.transform, 3)), &cell);
    for (int axis = 0; axis < 3; axis++) {
        member->cell[axis] = cell[axis];
        placement.transform.rows[axis][3] = (float)cell[axis];
    }
    if (drawable->joints != DIO_NONE) {
        placement.transform.rows[0][0] = (float)drawable->joints;
    }
    *(dio_affine *)dio_table_edit(&mirror->places, dio_affine_texel(slot), 3) = placement.transform;
    *(dio_f4 *)dio_table_edit(&mirror->places, dio_offset_texel(slot), 1) =
        dio_f4_from_vec3(offset, root->glide == DIO_NONE ? 0 : (float)root->glide);
    return placement.mirrored;
}

/* The short way, for a root that has only changed its position. False unless it is drawn, and in the same
 * cell as before. */
static inline bool shift(dio_mirror *mirror, uint32_t slot, dio_dvec3 origin) {
    dio_member *member = &mirror->members.items[slot];
    dio_dvec3 corner = {member->cell[0] * DIO_CELL_METRES, member->cell[1] * DIO_CELL_METRES,
                        member->cell[2] * DIO_CELL_METRES};
    dio_vec3 offset = dio_dvec3_delta(origin, corner);
    const float edge = DIO_CELL_METRES / 2;
    if (!member->batch || fabsf(offset.x) >= edge || fabsf(offset.y) >= edge || fabsf(offset.z) >= edge) {
        return false;
    }
    member->center = dio_dvec3_offset(origin, member->center_offset);
    dio_batch_touch(member);
    if ((member->position + 1) % DIO_CHUNK_MEMBERS ==
        0) { /* crowds move in order, so its chunk is in the cache */
        dio_batch_refit_chunk(member->batch, member->position + 1 - DIO_CHUNK_MEMBERS, mirror->members.items);
    }
    memcpy(dio_table_edit(&mirror->places, dio_offset_texel(slot), 1), &offset, sizeof offset);
    return true;
}

static bool move_to_batch(dio_mirror *mirror, uint32_t slot, const dio_batch_key *key, dio_mesh_data *mesh) {
    dio_member *member = &mirror->members.items[slot];
    if (member->batch && key && memcmp(key, &member->batch->key, sizeof *key) == 0) {
        dio_batch_touch(member);
        return true;
    }
    if (member->batch) {
        dio_batch_remove(mirror->members.items, slot);
    }
    dio_batch *batch = key ? batch_for(mirror, key, mesh) : NULL;
    return !key || (batch && dio_batch_add(batch, mirror->members.items, slot));
}

static bool restyle(dio_mirror *mirror, uint32_t slot, const dio_drawable *drawable) {
    dio_look look =
        drawable->mesh ? dio_look_resolve(mirror->scene, drawable->entity) : (dio_look){.hidden = true};
    if (look.hidden) {
        return move_to_batch(mirror, slot, NULL, NULL);
    }
    look.emissive[3] = (float)drawable->entity;
    look.glow[3] = drawable->weights == DIO_NONE ? 0 : (float)drawable->weights;
    *(dio_look_row *)dio_table_edit(&mirror->looks, (size_t)slot * ROW_TEXELS, ROW_TEXELS) =
        (dio_look_row){look.tint, look.emissive, look.data, look.glow};
    dio_batch_key key = {
        .mesh = DIO_HANDLE_OF(dio_mesh, drawable->mesh),
        .material = look.material,
        .variant = dio_drawable_variant(mirror->scene, drawable),
        .flags =
            (place(mirror, slot, drawable) ? DIO_BATCH_MIRRORED : 0) |
            (drawable->joints != DIO_NONE ? DIO_BATCH_SKINNED : 0) |
            (drawable->weights != DIO_NONE ? DIO_BATCH_MORPHED : 0) |
            (dio_transform_root(mirror->scene, drawable->entity)->glide != DIO_NONE ? DIO_BATCH_GLIDING : 0) |
            (look.tint[3] < 1 ? DIO_BATCH_TRANSLUCENT : 0) | (look.shadowless ? DIO_BATCH_SHADOWLESS : 0),
    };
    if (!move_to_batch(mirror, slot, &key, drawable->mesh)) {
        return false;
    }
    for (int lane = 0; lane < 4; lane++) {
        mirror->members.items[slot].batch->has_looks |=
            look.tint[lane] != 1 || (lane < 3 && (look.emissive[lane] != 0 || look.glow[lane] != 1));
    }
    return true;
}

static bool take_change(dio_mirror *mirror, uint32_t slot, uint8_t changes) {
    const dio_drawable *drawable = &mirror->scene->drawables.items[slot];
    dio_member *member = &mirror->members.items[slot];
    if (changes & DIO_DRAWABLE_RESTYLED) {
        return restyle(mirror, slot, drawable);
    }
    if (!member->batch) {
        return true;
    }
    if (changes == DIO_DRAWABLE_STRAYED) {
        center_box(member, mirror->scene, dio_transform_root(mirror->scene, drawable->entity));
        dio_batch_stretch(member);
        return true;
    }
    dio_batch_touch(member);
    bool was_mirrored = member->batch->key.flags & DIO_BATCH_MIRRORED;
    return place(mirror, slot, drawable) == was_mirrored || restyle(mirror, slot, drawable);
}

static bool take_changes(dio_mirror *mirror) {
    dio_scene *scene = mirror->scene;
    bool ok = true;
    for (uint32_t slot = 0; !mirror->complete && slot < scene->drawables.count; slot++) {
        ok &= take_change(mirror, slot, DIO_DRAWABLE_RESTYLED);
    }
    dio_array_each (slot, &scene->changed) {
        dio_drawable *drawable = &scene->drawables.items[*slot];
        bool shifted = drawable->changes == DIO_DRAWABLE_SHIFTED &&
                       shift(mirror, *slot, scene->infos[drawable->entity].origin);
        ok &= shifted || !mirror->complete || take_change(mirror, *slot, drawable->changes);
        drawable->changes = 0;
    }
    scene->changed.count = 0;
    return mirror->complete = ok;
}

static void refresh_batch(dio_mirror *mirror, dio_batch *batch) {
    if (batch->mesh_version != batch->mesh->asset.version) {
        batch->mesh_version = batch->mesh->asset.version;
        dio_array_each (slot, &batch->members) {
            place(mirror, *slot, &mirror->scene->drawables.items[*slot]);
            dio_batch_touch(&mirror->members.items[*slot]);
        }
    }
    if (batch->stale) {
        dio_batch_refit(batch, mirror->members.items);
    }
}

bool dio_mirror_sync(dio_mirror *mirror) {
    dio_scene *scene = mirror->scene;
    dio_scene_settle(scene);
    uint32_t slots = scene->drawables.count;
    size_t in_whole_runs = ((size_t)slots + DIO_PLACE_RUN - 1) / DIO_PLACE_RUN * DIO_PLACE_RUN;
    if (!dio_array_extend(&mirror->members, slots) ||
        !dio_table_extend(&mirror->places, in_whole_runs * ROW_TEXELS) ||
        !dio_table_extend(&mirror->looks, (size_t)slots * ROW_TEXELS) || !take_changes(mirror)) {
        return false;
    }
    for (uint32_t i = mirror->batches.count; i-- > 0;) {
        dio_batch *batch = mirror->batches.items[i];
        if (batch->members.count > 0) {
            refresh_batch(mirror, batch);
        } else if (!dio_mesh_data_of(scene->assets, batch->key.mesh) ||
                   (!dio_is_null(batch->key.material) &&
                    !dio_material_data_of(scene->assets, batch->key.material))) {
            remove_batch(mirror, i); /* until then it stays, so that a blinking entity allocates nothing */
        }
    }
    upload_table(mirror->gpu, &mirror->places, &mirror->textures.places);
    upload_table(mirror->gpu, &mirror->looks, &mirror->textures.looks);
    upload_table(mirror->gpu, &scene->poses, &mirror->textures.poses);
    return true;
}
