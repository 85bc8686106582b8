/* From batches to sorted draws. */
#include "render/frame.h"

#include "base/memory.h"

#define LEAST_RANGE_METRES 20.0f
#define SECONDARY_RANGE_SHARE 0.4f
#define AFTER_OCCLUSION (1u << 31)

static dio_bounds grown(dio_bounds bounds, float margin) {
    dio_vec3 size = {margin, margin, margin};
    return (dio_bounds){dio_dvec3_offset(bounds.min, dio_vec3_scale(size, -1)),
                        dio_dvec3_offset(bounds.max, size)};
}

static bool add_surface(dio_frame *frame, dio_residents *residents, const dio_batch *batch,
                        dio_resident_part *resident, const dio_mesh_part *part) {
    dio_material handle = dio_is_null(batch->key.material) ? dio_mesh_part_material(part, batch->key.variant)
                                                           : batch->key.material;
    dio_material_data *material = dio_material_data_of(residents->assets, handle);
    bool catcher = material->desc.shading == DIO_SHADING_SHADOW_CATCHER;
    uint32_t traits = material->desc.traits;
    if (part->geometry.index_count == 0 || (catcher && frame->channel != DIO_CHANNEL_COLOR)) {
        return true;
    }
    bool see_through = catcher || (batch->key.flags & DIO_BATCH_TRANSLUCENT);
    dio_surface surface = {
        .batch = batch,
        .geometry = &part->geometry,
        .part = resident,
        .material = material,
        .resident = dio_resident_of(residents, &material->asset),
        .blended = (see_through || material->desc.alpha_mode == DIO_ALPHA_BLEND) &&
                   frame->channel <= DIO_CHANNEL_BASE_COLOR,
        .by_proxy = (traits & DIO_TRAIT_PROXY_SHADOW) && !(batch->key.flags & DIO_BATCH_SKINNED),
    };
    if (!see_through && !(batch->key.flags & DIO_BATCH_SHADOWLESS) && !(traits & DIO_TRAIT_NO_SHADOW) &&
        part->geometry.topology == DIO_TOPOLOGY_TRIANGLES) {
        surface.caster = surface.by_proxy ? &resident->proxy : &resident->geometry;
    }
    dio_bounds bounds = grown(batch->bounds, material->reach);
    frame->bounds = dio_bounds_union(frame->bounds, bounds);
    frame->caster_bounds =
        surface.caster ? dio_bounds_union(frame->caster_bounds, bounds) : frame->caster_bounds;
    return surface.resident &&
           (!surface.by_proxy || dio_resident_make_proxy(residents->gpu, resident, &part->geometry)) &&
           dio_array_push(&frame->surfaces, surface);
}

/* If no part's material changes the shape of its shadow, the first casts for all. False when memory is out.
 */
static bool join_casters(dio_residents *residents, dio_resident *mesh, dio_surface *surfaces) {
    for (const dio_surface *s = surfaces; s < surfaces + mesh->part_count; s++) {
        if (s->caster != &s->part->geometry || s->resident->family != &residents->programs->standard ||
            s->material->desc.alpha_mode != DIO_ALPHA_OPAQUE) {
            return true;
        }
    }
    for (uint32_t i = 0; i < mesh->part_count; i++) {
        surfaces[i].caster = i == 0 ? &mesh->silhouette : NULL;
    }
    return mesh->silhouette.vertex_array ||
           dio_resident_make_silhouette(residents->gpu, &mesh->silhouette, surfaces->batch->mesh);
}

bool dio_frame_list_surfaces(dio_frame *frame, dio_residents *residents) {
    frame->surfaces.count = 0;
    frame->bounds = frame->caster_bounds = DIO_BOUNDS_EMPTY;
    dio_array_each (entry, &frame->mirror->batches) {
        const dio_batch *batch = *entry;
        if (batch->members.count == 0) {
            continue;
        }
        dio_resident *mesh = dio_resident_of(residents, &batch->mesh->asset);
        if (!mesh) {
            return false;
        }
        uint32_t first = frame->surfaces.count;
        for (uint32_t i = 0; i < mesh->part_count; i++) {
            if (!add_surface(frame, residents, batch, &mesh->parts[i], &batch->mesh->parts[i])) {
                return false;
            }
        }
        if (mesh->joins && frame->surfaces.count == first + mesh->part_count &&
            !join_casters(residents, mesh, &frame->surfaces.items[first])) {
            return false;
        }
    }
    return true;
}

/* Returns where the `count` instances that were just listed start. Views that see all of a batch share one
 * list, so that its vertex arrays need no change between passes. */
static uint32_t share_list(dio_frame *frame, dio_surface *surface, uint32_t count) {
    if (count < surface->batch->members.count) {
        return frame->instances.count - count;
    }
    if (surface->whole_list_end > 0) {
        frame->instances.count -= count;
    } else {
        surface->whole_list_end = frame->instances.count;
    }
    return surface->whole_list_end - count;
}

static bool reserve_worst_case(dio_frame *frame) {
    size_t members = 0;
    size_t blended = 0;
    dio_array_each (surface, &frame->surfaces) {
        members += surface == frame->surfaces.items || surface->batch != surface[-1].batch
                       ? surface->batch->members.count
                       : 0;
        blended += surface->blended ? surface->batch->members.count : 0;
    }
    size_t sorted = DIO_MAX(frame->surfaces.count, blended);
    return dio_array_reserve(&frame->instances, members * DIO_MAX_VIEWS + blended) &&
           dio_array_reserve(&frame->draws, (size_t)frame->surfaces.count * DIO_MAX_VIEWS + blended) &&
           dio_array_reserve(&frame->unsorted, frame->surfaces.count + blended) &&
           dio_array_reserve(&frame->order, sorted * 2);
}

static bool is_drawn(const dio_frame *frame, const dio_surface *surface, uint32_t view) {
    return view > 0 ? surface->caster != NULL
                    : !frame->secondary || !(surface->material->desc.traits & DIO_TRAIT_MAIN_VIEW);
}

/* Keeps the members that are near enough to the focus for their size, and returns how many. */
static uint32_t keep_in_range(const dio_frame *frame, uint32_t view, uint32_t *slots, uint32_t count) {
    const dio_environment *environment = &frame->mirror->scene->environment;
    if (!(environment->focus_range > 0)) {
        return count;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const dio_member *member = &frame->mirror->members.items[slots[i]];
        float range =
            dio_maxf(dio_vec3_length(member->extent) * environment->focus_range, LEAST_RANGE_METRES) *
            (view > 0 ? 1 : SECONDARY_RANGE_SHARE);
        dio_vec3 offset = dio_dvec3_delta(member->center, environment->focus);
        slots[kept] = slots[i];
        kept += dio_vec3_dot(offset, offset) <= range * range;
    }
    return kept;
}

/* Culls each batch once, and lists a draw of the survivors for each of its surfaces. */
static void cull_view(dio_frame *frame, uint32_t view) {
    const dio_surface *surfaces = frame->surfaces.items;
    frame->unsorted.count = 0;
    for (uint32_t first = 0, end = 0; first < frame->surfaces.count; first = end) {
        float reach = 0;
        bool wanted = false;
        for (; end < frame->surfaces.count && surfaces[end].batch == surfaces[first].batch; end++) {
            reach = dio_maxf(reach, surfaces[end].material->reach);
            wanted |= is_drawn(frame, &surfaces[end], view);
        }
        uint32_t start = frame->instances.count;
        uint32_t count = wanted ? dio_batch_cull(surfaces[first].batch, &frame->frustums[view], reach,
                                                 frame->instances.items + start)
                                : 0;
        count = view > 0 || frame->secondary
                    ? keep_in_range(frame, view, frame->instances.items + start, count)
                    : count;
        frame->instances.count += count;
        start = share_list(frame, &frame->surfaces.items[first], count);
        for (uint32_t i = first; count > 0 && i < end; i++) {
            if (is_drawn(frame, &surfaces[i], view)) {
                frame->unsorted.items[frame->unsorted.count++] = (dio_draw){i, start, count};
            }
        }
    }
}

/* Occluders come first. Then it groups by program, with those that discard last, and then by material. */
static uint32_t state_key(const dio_surface *surface) {
    bool deformed = surface->batch->key.flags & DIO_BATCH_DEFORMED;
    return (surface->material->desc.traits & DIO_TRAIT_NO_OCCLUSION ? AFTER_OCCLUSION : 0) |
           (uint32_t)surface->resident->work << 29 | (uint32_t)deformed << 28 |
           surface->material->asset.index;
}

static dio_draw_range sort_opaque(dio_frame *frame, uint32_t view) {
    dio_sort_item *order = frame->order.items;
    dio_draw_range range = {frame->draws.count, 0};
    for (uint32_t i = 0; i < frame->unsorted.count; i++) {
        const dio_surface *surface = &frame->surfaces.items[frame->unsorted.items[i].surface];
        if (view > 0 || !surface->blended) {
            order[range.count++] = (dio_sort_item){state_key(surface), i};
        }
    }
    dio_sort(order, order + range.count, range.count);
    for (uint32_t i = 0; i < range.count; i++) {
        frame->draws.items[frame->draws.count++] = frame->unsorted.items[order[i].value];
        frame->occluders += view == 0 && order[i].key < AFTER_OCCLUSION;
    }
    return range;
}

/* Farthest first, by the middle of the part. Shadow catchers go before the rest. */
static uint32_t depth_key(const dio_frame *frame, const dio_surface *surface, uint32_t slot) {
    if (surface->material->desc.shading == DIO_SHADING_SHADOW_CATCHER) {
        return 0;
    }
    dio_dvec3 center = frame->mirror->members.items[slot].center;
    if (surface->batch->key.flags & DIO_BATCH_GLIDING) { /* whose box lags behind it */
        const dio_scene *scene = frame->mirror->scene;
        dio_placement placement = dio_drawable_placement(scene, &scene->drawables.items[slot]);
        center = dio_dvec3_offset(placement.origin, dio_f4_to_vec3(placement.box.center));
    }
    if (surface->batch->mesh->part_count > 1 && !(surface->batch->key.flags & DIO_BATCH_SKINNED)) {
        dio_f4 offset =
            (surface->geometry->box.center - surface->batch->mesh->box.center) * (dio_f4){1, 1, 1, 0};
        center = dio_dvec3_offset(
            center, dio_f4_to_vec3(dio_affine_apply(dio_mirror_axes(frame->mirror, slot), offset)));
    }
    return dio_sort_key(-dio_vec3_dot(dio_dvec3_delta(center, frame->eye), frame->basis.forward));
}

/* The sort is stable, so each blend order keeps its depths in order. */
static void sort_by_blend_order(const dio_frame *frame, const dio_draw *singles, uint32_t count) {
    dio_sort_item *order = frame->order.items;
    bool mixed = false;
    for (uint32_t i = 0; i < count; i++) {
        const dio_surface *surface = &frame->surfaces.items[singles[order[i].value].surface];
        order[i].key = (uint32_t)(surface->material->desc.blend_order - INT8_MIN);
        mixed |= order[i].key != order[0].key;
    }
    if (mixed) {
        dio_sort(order, order + count, count);
    }
}

/* Sorts blended instances one by one, then joins neighbours that can share a draw. */
static dio_draw_range sort_blended(dio_frame *frame) {
    dio_draw *singles = frame->unsorted.items + frame->unsorted.count; /* `first` holds the slot itself */
    dio_sort_item *order = frame->order.items;
    uint32_t count = 0;
    dio_array_each (draw, &frame->unsorted) {
        const dio_surface *surface = &frame->surfaces.items[draw->surface];
        for (uint32_t i = 0; surface->blended && i < draw->count; i++, count++) {
            uint32_t slot = frame->instances.items[draw->first + i];
            singles[count] = (dio_draw){draw->surface, slot, 1};
            order[count] = (dio_sort_item){depth_key(frame, surface, slot), count};
        }
    }
    dio_sort(order, order + count, count);
    sort_by_blend_order(frame, singles, count);
    dio_draw_range range = {frame->draws.count, 0};
    dio_draw *last = NULL;
    for (uint32_t i = 0; i < count; i++) {
        const dio_draw *single = &singles[order[i].value];
        if (!last || last->surface != single->surface) {
            last = &frame->draws.items[range.first + range.count++];
            *last = (dio_draw){single->surface, frame->instances.count, 0};
        }
        last->count++;
        frame->instances.items[frame->instances.count++] = single->first;
    }
    frame->draws.count += range.count;
    return range;
}

bool dio_frame_list_draws(dio_frame *frame) {
    frame->draws.count = frame->instances.count = frame->occluders = 0;
    memset(frame->opaque, 0, sizeof frame->opaque);
    frame->blended = (dio_draw_range){0};
    if (frame->surfaces.count == 0) {
        return true;
    }
    if (!reserve_worst_case(frame)) {
        return false;
    }
    for (uint32_t view = 0; view < (frame->has_shadows ? 1 : frame->view_count); view++) {
        cull_view(frame, view);
        frame->opaque[view] = sort_opaque(frame, view);
        if (view == 0) {
            frame->blended = sort_blended(frame);
        }
    }
    return true;
}
