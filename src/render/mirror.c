#include "render/mirror.h"

#include "asset/material.h"
#include "base/hash.h"
#include "base/memory.h"

enum {
    ROW_TEXELS = sizeof(dio_place_row) / sizeof(dio_f4),
    PAGE_ROWS = 128,  /* changes are tracked in pages of this many rows */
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

static void free_table(dio_gpu *gpu, dio_instance_table *table) {
    dio_array_free(&table->texels);
    dio_array_free(&table->changed_pages);
    dio_gpu_texture_free(gpu, &table->texture);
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
    free_table(m->gpu, &m->places);
    free_table(m->gpu, &m->looks);
    dio_gpu_texture_free(m->gpu, &m->poses);
    dio_sky_light_free(m->gpu, &m->sky);
    dio_free(m);
}

static bool extend_table(dio_instance_table *table, size_t rows) {
    return dio_array_extend(&table->texels, rows * ROW_TEXELS) &&
           dio_array_extend(&table->changed_pages, rows / PAGE_ROWS + 1);
}

static void *edit_row(dio_instance_table *table, uint32_t slot) {
    table->changed_pages.items[slot / PAGE_ROWS] = true;
    return &table->texels.items[(size_t)slot * ROW_TEXELS];
}

static void upload_table(dio_gpu *gpu, dio_instance_table *table) {
    bool *changed = table->changed_pages.items;
    size_t pages = table->changed_pages.count;
    if (dio_gpu_table_reserve(gpu, &table->texture, table->texels.count)) {
        memset(changed, true, pages);
    }
    for (size_t first = 0; first < pages; first++) {
        size_t end = first;
        for (size_t page = first; changed[first] && page < pages && page <= end + BRIDGED_PAGES; page++) {
            end = changed[page] ? page + 1 : end;
        }
        memset(changed + first, false, end - first);
        dio_gpu_write_table(gpu, &table->texture, table->texels.items, first * PAGE_ROWS * ROW_TEXELS,
                            DIO_MIN(end * PAGE_ROWS * ROW_TEXELS, table->texels.count));
    }
}

static void upload_poses(dio_mirror *mirror) {
    dio_pose_table *poses = &mirror->scene->poses;
    if (dio_gpu_table_reserve(mirror->gpu, &mirror->poses, poses->texels.count)) {
        dio_pose_table_touch(poses, 0, poses->texels.count);
    }
    dio_gpu_write_table(mirror->gpu, &mirror->poses, poses->texels.items, poses->changed_begin,
                        poses->changed_end);
    poses->changed_begin = poses->changed_end = 0;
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

/* Writes a drawable's row and box. Returns whether it is mirrored. */
static bool place(dio_mirror *mirror, uint32_t slot, const dio_drawable *drawable) {
    dio_placement placement = dio_drawable_placement(mirror->scene, drawable);
    dio_member *member = &mirror->members.items[slot];
    member->center_offset = dio_f4_to_vec3(placement.box.center);
    member->center = dio_dvec3_offset(placement.origin, member->center_offset);
    member->extent = dio_f4_to_vec3(dio_f4_max(placement.box.extent, dio_f4_splat(0)));

    dio_i4 cell = {0, 0, 0, drawable->joints == DIO_NONE ? 0 : (int32_t)drawable->joints};
    dio_vec3 offset =
        dio_split_cell(dio_dvec3_offset(placement.origin, dio_affine_column(&placement.transform, 3)), &cell);
    dio_place_row *row = edit_row(&mirror->places, slot);
    *row = (dio_place_row){placement.transform, __builtin_convertvector(cell, dio_f4)};
    row->transform.rows[0][3] = offset.x;
    row->transform.rows[1][3] = offset.y;
    row->transform.rows[2][3] = offset.z;
    return placement.mirrored;
}

/* For a root that has only changed its position: its row's axes and its box's size stay. */
static void shift(dio_mirror *mirror, uint32_t slot, const dio_drawable *drawable) {
    const dio_dvec3 *origin = &mirror->scene->infos[drawable->entity].origin;
    dio_member *member = &mirror->members.items[slot];
    member->center = dio_dvec3_offset(*origin, member->center_offset);

    dio_i4 cell = {0};
    dio_vec3 offset = dio_split_cell(*origin, &cell);
    dio_place_row *row = edit_row(&mirror->places, slot);
    row->transform.rows[0][3] = offset.x;
    row->transform.rows[1][3] = offset.y;
    row->transform.rows[2][3] = offset.z;
    row->cell = __builtin_convertvector(cell, dio_f4);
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
    *(dio_look_row *)edit_row(&mirror->looks, slot) =
        (dio_look_row){look.tint, look.emissive, look.data, look.glow};
    dio_batch_key key = {
        .mesh = DIO_HANDLE_OF(dio_mesh, drawable->mesh),
        .material = look.material,
        .variant = dio_drawable_variant(mirror->scene, drawable),
        .flags = (place(mirror, slot, drawable) ? DIO_BATCH_MIRRORED : 0) |
                 (drawable->joints != DIO_NONE ? DIO_BATCH_SKINNED : 0) |
                 (drawable->weights != DIO_NONE ? DIO_BATCH_MORPHED : 0) |
                 (look.tint[3] < 1 ? DIO_BATCH_TRANSLUCENT : 0) |
                 (look.shadowless ? DIO_BATCH_SHADOWLESS : 0),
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
    const dio_member *member = &mirror->members.items[slot];
    if (changes & DIO_DRAWABLE_RESTYLED) {
        return restyle(mirror, slot, drawable);
    }
    if (!member->batch) {
        return true;
    }
    dio_batch_touch(member);
    if (changes == DIO_DRAWABLE_SHIFTED) {
        shift(mirror, slot, drawable);
        return true;
    }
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
        ok &= !mirror->complete || take_change(mirror, *slot, drawable->changes);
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
    if (!dio_array_extend(&mirror->members, slots) || !extend_table(&mirror->places, slots) ||
        !extend_table(&mirror->looks, slots) || !take_changes(mirror)) {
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
    upload_table(mirror->gpu, &mirror->places);
    upload_table(mirror->gpu, &mirror->looks);
    upload_poses(mirror);
    return true;
}
