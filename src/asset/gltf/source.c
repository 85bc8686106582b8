/* The "uri" of buffers and images. */
#include "asset/gltf/reader.h"

#include "base/text.h"

static bool decode_data_uri(dio_gltf *gltf, const dio_json *owner, const char *uri, dio_buffer *out) {
    const char *comma = strchr(uri, ',');
    const char *empty_parameter = strstr(uri, ";;");
    if (!comma || (empty_parameter && empty_parameter < comma)) {
        return dio_json_invalid(owner, "uri", "invalid data URI: expected data:TYPE;base64,DATA");
    }
    const char marker[] = ";base64";
    bool base64 =
        (size_t)(comma - uri) >= strlen(marker) && dio_text_starts_folded(comma - strlen(marker), marker);
    bool valid = true;
    if (!base64) {
        dio_percent_decode(comma + 1, out);
    } else if (strchr(comma, '%')) {
        dio_buffer plain = {0};
        dio_percent_decode(comma + 1, &plain);
        valid = dio_gltf_have_memory(gltf, !plain.failed) && dio_base64_decode(dio_buffer_text(&plain), out);
        dio_buffer_free(&plain);
    } else {
        valid = dio_base64_decode(comma + 1, out);
    }
    return dio_gltf_have_memory(gltf, !out->failed) &&
           (valid || dio_json_invalid(owner, "uri", "invalid data URI: the data is not base64"));
}

/* A file from a stranger must not make the engine read from anywhere it likes. */
static bool check_relative(const dio_json *owner, const char *uri) {
    return dio_is_relative_reference(uri) ||
           dio_json_invalid(owner, "uri",
                            "\"%.200s\" is refused: only relative paths and data URIs are read, not absolute "
                            "paths or URLs",
                            uri);
}

void dio_gltf_source_parse(dio_gltf *gltf, const dio_json *owner, gltf_source *source) {
    const char *uri = dio_json_string(owner, "uri", NULL);
    if (uri && dio_text_starts_folded(uri, "data:")) {
        source->usable = decode_data_uri(gltf, owner, uri, &source->fetch.data);
    } else if (uri && check_relative(owner, uri)) {
        source->file = uri;
        source->usable = true;
    }
}

void dio_gltf_list_sources(dio_gltf *gltf) {
    gltf->buffers = dio_gltf_scratch(gltf, gltf_buffer, gltf->counts[GLTF_BUFFERS]);
    gltf->images = dio_gltf_scratch(gltf, gltf_image, gltf->counts[GLTF_IMAGES]);
    if (gltf->exhausted) {
        return;
    }
    dio_json_each (buffer, &gltf->lists[GLTF_BUFFERS]) {
        dio_json extensions;
        dio_json meshopt = dio_gltf_extension(&buffer, "EXT_meshopt_compression", &extensions);
        if (!dio_json_bool(&meshopt, "fallback", false)) {
            dio_gltf_source_parse(gltf, &buffer, &gltf->buffers[buffer.index].source);
        }
    }
    dio_json_each (image, &gltf->lists[GLTF_IMAGES]) {
        dio_gltf_source_parse(gltf, &image, &gltf->images[image.index].source);
    }
}

/* Buffers first, then images. NULL past the end. */
static gltf_source *source_at(dio_gltf *gltf, uint32_t index) {
    uint32_t buffer_count = gltf->buffers ? gltf->counts[GLTF_BUFFERS] : 0;
    if (index < buffer_count) {
        return &gltf->buffers[index].source;
    }
    index -= buffer_count;
    return gltf->images && index < gltf->counts[GLTF_IMAGES] ? &gltf->images[index].source : NULL;
}

void dio_gltf_fetch_sources(dio_gltf *gltf, dio_jobs *jobs) {
    gltf_source *source;
    for (uint32_t i = 0; (source = source_at(gltf, i)); i++) {
        if (source->file) {
            dio_fetch_start(&source->fetch, jobs, dio_report_file(gltf->report), source->file);
        }
    }
}

void dio_gltf_visit_files(dio_gltf *gltf, const dio_model_desc *desc) {
    gltf_source *source;
    for (uint32_t i = 0; (source = source_at(gltf, i)); i++) {
        if (source->file && source->fetch.status == DIO_OK) {
            desc->on_file(desc->user, source->file, source->fetch.data.data, source->fetch.data.size);
        }
    }
}

void dio_gltf_list_references(dio_gltf *gltf, dio_buffer *out) {
    gltf_source *source;
    for (uint32_t i = 0; (source = source_at(gltf, i)); i++) {
        if (source->file) {
            dio_buffer_append(out, source->file, strlen(source->file) + 1);
        }
    }
}

bool dio_gltf_source_arrived(const dio_json *owner, const gltf_source *source, dio_severity severity) {
    const dio_fetch *fetch = &source->fetch;
    if (fetch->status != DIO_OK) {
        dio_json uri = dio_json_member(owner, "uri");
        dio_json_problem(&uri, fetch->status == DIO_ERROR_NOT_FOUND ? severity : DIO_ERROR, fetch->status,
                         "\"%.200s\": %s", source->file, fetch->cause ? fetch->cause : "out of memory");
    }
    return source->usable && fetch->status == DIO_OK;
}

dio_task *dio_gltf_unfinished_work(dio_gltf *gltf) {
    gltf_source *source;
    for (uint32_t i = 0; (source = source_at(gltf, i)); i++) {
        if (!dio_task_done(&source->fetch.task)) {
            return &source->fetch.task;
        }
    }
    for (uint32_t i = 0; gltf->images && i < gltf->counts[GLTF_IMAGES] * 2; i++) {
        dio_task *task = &gltf->images[i / 2].pictures[i % 2].decode.task;
        if (!dio_task_done(task)) {
            return task;
        }
    }
    return NULL;
}

void dio_gltf_free(dio_gltf *gltf, dio_assets *assets) {
    for (uint32_t i = 0; gltf->images && i < gltf->counts[GLTF_IMAGES] * 2; i++) {
        gltf_picture *picture = &gltf->images[i / 2].pictures[i % 2];
        dio_image_decode_end(&picture->decode, assets->jobs);
        dio_release(assets, picture->texture);
    }
    gltf_source *source;
    for (uint32_t i = 0; (source = source_at(gltf, i)); i++) {
        dio_fetch_end(&source->fetch, assets->jobs);
    }
    for (uint32_t i = 0; gltf->meshes && i < gltf->counts[GLTF_MESHES]; i++) {
        dio_mesh_data_destroy(assets, gltf->meshes[i].data);
    }
    dio_model_contents_free(assets, &gltf->model);
    dio_array_free(&gltf->material_uses);
    dio_array_free(&gltf->vertex_remap);
    dio_arena_free(&gltf->scratch);
}
