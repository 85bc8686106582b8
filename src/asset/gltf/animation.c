/* Animations, regrouped so that tracks with the same key times lie together. */
#include "asset/gltf/reader.h"

#include "base/sort.h"
#include "base/text.h"

typedef struct sampler {
    gltf_accessor *input; /* NULL if the sampler is broken */
    gltf_accessor *output;
    dio_interpolation interpolation;
} sampler;

typedef struct clip_reader {
    dio_gltf *gltf;
    sampler *samplers;
    uint32_t sampler_count;
    dio_track *tracks;
    dio_sort_item *order; /* the input accessor of each track */
    uint32_t track_count;
} clip_reader;

static bool has_stride(const dio_gltf *gltf, const gltf_accessor *accessor) {
    return accessor->elements.view != DIO_NONE && gltf->views[accessor->elements.view].stride != 0;
}

static sampler read_sampler(dio_gltf *gltf, const dio_json *json, bool *warned) {
    static const char *const INTERPOLATIONS[] = {"LINEAR", "STEP", "CUBICSPLINE", NULL};
    sampler result = {0};
    if (!dio_json_require(json, "input") || !dio_json_require(json, "output")) {
        return result;
    }
    result.interpolation = dio_json_choice(json, "interpolation", INTERPOLATIONS, DIO_INTERPOLATE_LINEAR);
    result.output = dio_gltf_accessor(gltf, json, "output", GLTF_SCALAR, GLTF_VEC4);
    result.input = result.output ? dio_gltf_accessor(gltf, json, "input", GLTF_SCALAR, GLTF_SCALAR) : NULL;
    if (result.input && !*warned && (has_stride(gltf, result.input) || has_stride(gltf, result.output))) {
        dio_gltf_warn(json, "a view of animation data should not have a byteStride");
        *warned = true;
    }
    return result;
}

static bool check_output(const dio_json *channel, const sampler *source, const dio_track *track) {
    static const gltf_type TYPES[] = {GLTF_VEC3, GLTF_VEC4, GLTF_VEC3, GLTF_SCALAR};
    if (source->output->type != TYPES[track->path]) {
        return dio_json_invalid(
            channel, "sampler", "the sampler's output has %u components, but this path takes %u",
            dio_gltf_components(source->output->type), dio_gltf_components(TYPES[track->path]));
    }
    uint64_t expected = (uint64_t)source->input->count *
                        (track->path == DIO_TRACK_WEIGHTS ? track->width : 1) *
                        (track->interpolation == DIO_INTERPOLATE_CUBIC ? 3 : 1);
    return source->output->count == expected ||
           dio_json_invalid(channel, "sampler",
                            "the sampler's output count is %u, but its %u key times need %llu",
                            source->output->count, source->input->count, (unsigned long long)expected);
}

static void read_channel(clip_reader *reader, const dio_json *json) {
    static const char *const PATHS[] = {"translation", "rotation", "scale", "weights", NULL};
    dio_gltf *gltf = reader->gltf;
    if (!dio_json_require(json, "sampler") || !dio_json_require(json, "target")) {
        return;
    }
    uint32_t index = dio_json_index(json, "sampler", reader->sampler_count, "the animation's samplers");
    dio_json target = dio_json_object(json, "target");
    uint32_t node = dio_gltf_index(gltf, &target, "node", GLTF_NODES);
    int path = dio_text_find(PATHS, dio_json_string(&target, "path", ""));
    if (path < 0 && node != DIO_NONE) {
        dio_gltf_warn(&target,
                      "the path is not translation, rotation, scale or weights; the channel is skipped");
    }
    if (index == DIO_NONE || node == DIO_NONE || path < 0 || !reader->samplers[index].input) {
        return;
    }
    const sampler *source = &reader->samplers[index];
    uint32_t width = path == DIO_TRACK_WEIGHTS ? gltf->nodes[node].weight_count : 4;
    if (width == 0) {
        dio_gltf_warn(&target, "node %u has no morph targets; the channel is skipped", node);
        return;
    }
    dio_track track = {NULL, gltf->nodes[node].placed, width, path, source->interpolation};
    if (!check_output(json, source, &track) || track.node == DIO_NONE || source->input->count == 0) {
        return;
    }
    track.values =
        dio_gltf_finite_floats(gltf, source->output, path == DIO_TRACK_WEIGHTS ? 1 : 4, &gltf->model.arena);
    gltf->model.nodes[track.node].animated = true;
    reader->order[reader->track_count] = (dio_sort_item){source->input->index, reader->track_count};
    reader->tracks[reader->track_count++] = track;
}

static void start_timeline(dio_gltf *gltf, gltf_accessor *input, const dio_track *tracks, dio_clip *clip) {
    const float *times = dio_gltf_finite_floats(gltf, input, 1, &gltf->model.arena);
    clip->timelines[clip->timeline_count++] = (dio_timeline){times, input->count, 0, tracks};
    if (!times) {
        return;
    }
    for (uint32_t key = 1; key < input->count; key++) {
        if (times[key] < times[key - 1]) {
            dio_json place = dio_gltf_place(gltf, GLTF_ACCESSORS, input->index);
            input->valid =
                dio_json_invalid(&place, NULL, "key times must not decrease, but key %u does", key);
            return;
        }
    }
    clip->seconds = dio_maxf(clip->seconds, times[input->count - 1]);
}

static void group_tracks(const clip_reader *reader, dio_clip *clip) {
    dio_gltf *gltf = reader->gltf;
    dio_sort_item *order = reader->order;
    dio_sort(order, order + reader->track_count, reader->track_count);
    uint32_t timeline_count = 0;
    for (uint32_t i = 0; i < reader->track_count; i++) {
        timeline_count += i == 0 || order[i].key != order[i - 1].key;
    }
    dio_track *tracks = dio_gltf_keep(gltf, dio_track, reader->track_count);
    clip->timelines = dio_gltf_keep(gltf, dio_timeline, timeline_count);
    for (uint32_t i = 0; !gltf->exhausted && i < reader->track_count; i++) {
        if (i == 0 || order[i].key != order[i - 1].key) {
            start_timeline(gltf, &gltf->accessors[order[i].key], &tracks[i], clip);
        }
        tracks[i] = reader->tracks[order[i].value];
        clip->timelines[clip->timeline_count - 1].track_count++;
    }
}

static void read_clip(dio_gltf *gltf, const dio_json *json, dio_clip *clip) {
    dio_json samplers = dio_gltf_array(json, "samplers");
    dio_json channels = dio_gltf_array(json, "channels");
    uint32_t channel_count = dio_json_length(&channels);
    clip_reader reader = {.gltf = gltf, .sampler_count = dio_json_length(&samplers)};
    reader.samplers = dio_gltf_scratch(gltf, sampler, reader.sampler_count);
    reader.tracks = dio_gltf_scratch(gltf, dio_track, channel_count);
    reader.order = dio_gltf_scratch(gltf, dio_sort_item, (uint64_t)channel_count * 2);
    if (gltf->exhausted) {
        return;
    }
    bool warned = false;
    dio_json_each (item, &samplers) {
        reader.samplers[item.index] = read_sampler(gltf, &item, &warned);
    }
    dio_json_each (item, &channels) {
        read_channel(&reader, &item);
    }
    group_tracks(&reader, clip);
}

void dio_gltf_read_animations(dio_gltf *gltf) {
    dio_model_contents *model = &gltf->model;
    model->clips = dio_gltf_keep(gltf, dio_clip, gltf->counts[GLTF_ANIMATIONS]);
    if (!model->clips) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_ANIMATIONS]) {
        read_clip(gltf, &json, &model->clips[json.index]);
    }
    dio_gltf_keep_names(gltf, GLTF_ANIMATIONS, DIO_MODEL_CLIPS);
    for (uint32_t i = 0; i < model->node_count; i++) {
        dio_model_node *node = &model->nodes[i];
        node->animated |= node->parent != DIO_NONE && model->nodes[node->parent].animated;
    }
}
