/* Binds one model's clips to another's nodes, by name. */
#include "asset/model.h"

#include "base/hash.h"

typedef struct binding {
    const dio_model_contents *library;
    dio_model_contents *bound;
    uint32_t matched;
    const char *unmatched; /* one node's name, for the error */
} binding;

/* A key says where a bone is from its parent, which depends on the build of the rig that it was made for. */
static const float *rescale(binding *b, const dio_track *track, uint32_t key_count, dio_f4 from, dio_f4 to) {
    bool cubic = track->interpolation == DIO_INTERPOLATE_CUBIC;
    size_t count = cubic ? (size_t)key_count * 3 : key_count;
    float length = dio_vec3_length(dio_f4_to_vec3(from));
    float scale = length > 1e-6f ? dio_vec3_length(dio_f4_to_vec3(to)) / length : 1;
    dio_f4 *values = dio_arena_new(&b->bound->arena, dio_f4, count);
    for (size_t i = 0; values && i < count; i++) {
        dio_f4 value = ((const dio_f4 *)track->values)[i];
        values[i] = cubic && i % 3 != 1 ? value * scale : to + (value - from) * scale;
    }
    return (const float *)values;
}

static bool bind_track(dio_assets *assets, binding *b, dio_track *track, uint32_t key_count) {
    const dio_model_node *source = &b->library->nodes[track->node];
    if (!dio_map_get(&b->bound->node_names, dio_hash_string(source->name), &track->node)) {
        b->unmatched = source->name;
        return false;
    }
    dio_model_node *node = &b->bound->nodes[track->node];
    if (track->path == DIO_TRACK_WEIGHTS &&
        (node->mesh == DIO_NONE ||
         dio_mesh_data_of(assets, b->bound->meshes[node->mesh])->morph_count != track->width)) {
        return false;
    }
    dio_vec3 difference = dio_f4_to_vec3(node->rest.translation - source->rest.translation);
    if (track->path == DIO_TRACK_TRANSLATION && dio_vec3_length(difference) > 0) {
        track->values = rescale(b, track, key_count, source->rest.translation, node->rest.translation);
    }
    b->matched++;
    return true;
}

static dio_clip bind_clip(dio_assets *assets, binding *b, const dio_clip *source) {
    dio_clip clip = {source->seconds, 0,
                     dio_arena_new(&b->bound->arena, dio_timeline, source->timeline_count)};
    for (; clip.timelines && clip.timeline_count < source->timeline_count; clip.timeline_count++) {
        const dio_timeline *timeline = &source->timelines[clip.timeline_count];
        dio_track *tracks = dio_arena_new(&b->bound->arena, dio_track, timeline->track_count);
        uint32_t count = 0;
        for (uint32_t i = 0; tracks && i < timeline->track_count; i++) {
            tracks[count] = timeline->tracks[i];
            count += bind_track(assets, b, &tracks[count], timeline->key_count);
        }
        clip.timelines[clip.timeline_count] =
            (dio_timeline){timeline->times, timeline->key_count, count, tracks};
    }
    return clip;
}

/* All but the list of clips stays the rig's own memory. */
static void bind_clips(dio_assets *assets, binding *b, const dio_model_contents *rig) {
    dio_name_list own = rig->lists[DIO_MODEL_CLIPS];
    dio_name_list added = b->library->lists[DIO_MODEL_CLIPS];
    *b->bound = *rig;
    b->bound->arena = (dio_arena){0};
    dio_name_list all = {dio_arena_new(&b->bound->arena, const char *, own.count + added.count),
                         own.count + added.count};
    dio_clip *clips = dio_arena_new(&b->bound->arena, dio_clip, all.count);
    for (uint32_t i = 0; all.names && clips && i < all.count; i++) {
        all.names[i] = i < own.count ? own.names[i] : added.names[i - own.count];
        clips[i] = i < own.count ? rig->clips[i] : bind_clip(assets, b, &b->library->clips[i - own.count]);
    }
    b->bound->lists[DIO_MODEL_CLIPS] = all;
    b->bound->clips = clips;
}

dio_model dio_model_with_clips(dio_assets *assets, dio_model rig, dio_model library) {
    const dio_model_data *sources[2] = {dio_model_data_of(assets, rig), dio_model_data_of(assets, library)};
    if (!sources[0] || !sources[1] || dio_model_state(assets, rig) != DIO_LOAD_READY ||
        dio_model_state(assets, library) != DIO_LOAD_READY) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "clips can be bound only between two loaded models");
        return (dio_model){0};
    }
    dio_model_data *model = dio_model_data_create(0);
    if (!dio_store_add(assets, (dio_asset *)model)) {
        return (dio_model){0};
    }
    for (int i = 0; i < 2; i++) {
        model->borrowed[i] = DIO_HANDLE_OF(dio_model, sources[i]);
        dio_retain(assets, model->borrowed[i]);
    }
    model->state = DIO_LOAD_READY;
    model->report = dio_report_create(dio_report_file(sources[0]->report));
    binding b = {&sources[1]->contents, &model->contents};
    bind_clips(assets, &b, &sources[0]->contents);
    if (!model->report || model->contents.arena.failed) {
        dio_store_fail(assets, DIO_ERROR_MEMORY, "out of memory");
    } else if (b.matched > 0) {
        return DIO_HANDLE_OF(dio_model, model);
    } else if (b.unmatched) {
        dio_store_fail(assets, DIO_ERROR_INVALID,
                       "%s: no bone matches those that the clips of %s move, such as \"%.100s\"",
                       dio_report_file(model->report), dio_report_file(sources[1]->report), b.unmatched);
    } else {
        dio_store_fail(assets, DIO_ERROR_INVALID, "%s: it has no clips to share",
                       dio_report_file(sources[1]->report));
    }
    dio_release(assets, model->asset);
    return (dio_model){0};
}
