/* Images, samplers and textures. */
#include "asset/gltf/reader.h"

#include "asset/texture.h"

enum {
    GL_NEAREST_CODE = 9728,
    GL_LINEAR_CODE,
    GL_FIRST_MIPMAP_CODE = 9984, /* then four filters: bit 0 is linear within a level, bit 1 between them */
    GL_REPEAT_CODE = 10497,
    GL_CLAMP_CODE = 33071,
    GL_MIRROR_CODE = 33648,
};

static bool find_bytes(dio_gltf *gltf, const dio_json *json, const gltf_image *image, dio_bytes *bytes) {
    if (dio_json_member(json, "uri").value) {
        *bytes = dio_buffer_bytes(&image->source.fetch.data);
        return dio_gltf_source_arrived(json, &image->source, gltf->strict ? DIO_ERROR : DIO_WARNING);
    }
    if (!dio_json_member(json, "bufferView").value) {
        return dio_json_invalid(json, NULL, "an image needs a uri or a bufferView");
    }
    uint32_t view = dio_gltf_index(gltf, json, "bufferView", GLTF_VIEWS);
    bytes->data = dio_gltf_view_data(gltf, view);
    bytes->size = bytes->data ? (size_t)gltf->views[view].length : 0;
    return bytes->data != NULL;
}

static const char *label_of(const dio_json *json, const gltf_image *image) {
    return image->source.file ? image->source.file : dio_json_string(json, "name", "embedded");
}

static void read_image(dio_gltf *gltf, const dio_json *json, gltf_image *image) {
    dio_bytes bytes = {0};
    if (!find_bytes(gltf, json, image, &bytes)) {
        return;
    }
    dio_image_header header = dio_image_read_header(bytes);
    uint64_t pixels = (uint64_t)header.width * header.height;
    if (header.format == DIO_IMAGE_KTX2) {
        dio_json_problem(json, DIO_WARNING, DIO_ERROR_UNSUPPORTED,
                         "KTX2 image \"%.200s\" is not decoded; its fallback or a stand-in is shown",
                         label_of(json, image));
    } else if (header.format == DIO_IMAGE_UNKNOWN && image->source.file && dio_bytes_start_with(bytes, "<")) {
        dio_json_problem(json, gltf->strict ? DIO_ERROR : DIO_WARNING, DIO_ERROR_NOT_FOUND,
                         "\"%.200s\" is an HTML or XML page, such as a server's answer for a missing file",
                         image->source.file);
    } else if (header.format == DIO_IMAGE_UNKNOWN) {
        image->unrecognised =
            true; /* it may be meant for an optional extension, so only using it is an error */
    } else if (header.width == 0 || header.height == 0) {
        dio_json_problem(json, DIO_ERROR, DIO_ERROR_SYNTAX,
                         "invalid image data: the %s header of \"%.200s\" is damaged",
                         dio_image_format_name(header.format), label_of(json, image));
    } else if (DIO_MAX(header.width, header.height) > DIO_MAX_IMAGE_SIDE) {
        dio_json_problem(json, DIO_ERROR, DIO_ERROR_LIMIT, "%u x %u pixels is above the limit of %d a side",
                         header.width, header.height, DIO_MAX_IMAGE_SIDE);
    } else if (!dio_image_could_fit(header, bytes.size)) {
        dio_json_problem(json, DIO_ERROR, DIO_ERROR_SYNTAX,
                         "invalid image data: the %zu bytes of \"%.200s\" cannot hold %u x %u pixels",
                         bytes.size, label_of(json, image), header.width, header.height);
    } else if (dio_gltf_spend(gltf, pixels * 4)) {
        image->bytes = bytes;
        if (header.unfinished) {
            dio_gltf_warn(json, "the JPEG \"%.200s\" has no end marker, so it may be truncated",
                          label_of(json, image));
        }
    }
}

void dio_gltf_read_images(dio_gltf *gltf) {
    dio_json_each (json, &gltf->lists[GLTF_IMAGES]) {
        read_image(gltf, &json, &gltf->images[json.index]);
    }
}

static dio_wrap read_wrap(const dio_json *json, const char *key) {
    uint32_t code = (uint32_t)dio_json_uint(json, key, UINT32_MAX, GL_REPEAT_CODE);
    if (code != GL_REPEAT_CODE && code != GL_CLAMP_CODE && code != GL_MIRROR_CODE) {
        dio_gltf_warn(json, "%s %u is not a wrap mode; it repeats", key, code);
    }
    return code == GL_CLAMP_CODE    ? DIO_WRAP_CLAMP
           : code == GL_MIRROR_CODE ? DIO_WRAP_MIRROR
                                    : DIO_WRAP_REPEAT;
}

static dio_sampler read_sampler(const dio_json *json) {
    dio_sampler sampler = {read_wrap(json, "wrapS")};
    sampler.wrap_v = read_wrap(json, "wrapT");
    if (dio_json_uint(json, "magFilter", UINT32_MAX, 0) == GL_NEAREST_CODE) {
        sampler.magnify = DIO_FILTER_NEAREST;
    }
    uint64_t code = dio_json_uint(json, "minFilter", UINT32_MAX, 0);
    if (code == GL_NEAREST_CODE || code == GL_LINEAR_CODE) {
        sampler.minify = code == GL_LINEAR_CODE ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
        sampler.between_mips = DIO_FILTER_NONE;
    } else if (code - GL_FIRST_MIPMAP_CODE < 4) {
        sampler.minify = code & 1 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
        sampler.between_mips = code & 2 ? DIO_FILTER_LINEAR : DIO_FILTER_NEAREST;
    }
    return sampler;
}

/* WebP if it can be shown, then the core image, then whatever is left, which gets a stand-in. */
static uint32_t choose_image(dio_gltf *gltf, const dio_json *json) {
    uint32_t core = dio_gltf_index(gltf, json, "source", GLTF_IMAGES);
    uint32_t chosen = core;
    dio_json extensions = dio_json_object(json, "extensions");
    dio_json_each (extension, &extensions) {
        uint32_t image = dio_gltf_index(gltf, &extension, "source", GLTF_IMAGES);
        if (image == DIO_NONE) {
            continue;
        }
        bool preferred = strcmp(extension.key, "EXT_texture_webp") == 0 && gltf->images[image].bytes.data;
        gltf->images[image].optional = true;
        chosen = preferred || chosen == DIO_NONE ? image : chosen;
    }
    if (core != DIO_NONE && core != chosen) {
        gltf->images[core].optional = true;
    }
    return chosen;
}

void dio_gltf_read_textures(dio_gltf *gltf) {
    dio_sampler *samplers = dio_gltf_scratch(gltf, dio_sampler, gltf->counts[GLTF_SAMPLERS]);
    gltf->textures = dio_gltf_scratch(gltf, gltf_texture, gltf->counts[GLTF_TEXTURES]);
    if (gltf->exhausted) {
        return;
    }
    dio_json_each (json, &gltf->lists[GLTF_SAMPLERS]) {
        samplers[json.index] = read_sampler(&json);
    }
    dio_json_each (json, &gltf->lists[GLTF_TEXTURES]) {
        uint32_t sampler = dio_gltf_index(gltf, &json, "sampler", GLTF_SAMPLERS);
        gltf->textures[json.index].image = choose_image(gltf, &json);
        gltf->textures[json.index].sampler = sampler == DIO_NONE ? (dio_sampler){0} : samplers[sampler];
    }
}

void dio_gltf_hash_pictures(dio_gltf *gltf) {
    dio_json_each (json, &gltf->lists[GLTF_IMAGES]) {
        gltf_image *image = &gltf->images[json.index];
        bool used = image->pictures[0].wanted || image->pictures[1].wanted;
        if (image->unrecognised && (used || !image->optional)) {
            dio_json_problem(&json, DIO_ERROR, DIO_ERROR_SYNTAX,
                             "invalid image data: \"%.200s\" is not PNG, JPEG or WebP",
                             label_of(&json, image));
        }
        image->pictures[0].wanted |=
            !used && gltf->strict; /* a check decodes it just to be sure that it can */
        for (uint32_t linear = 0; linear < 2; linear++) {
            gltf_picture *picture = &image->pictures[linear];
            picture->wanted &= image->bytes.data != NULL;
            if (picture->wanted) {
                picture->share_key =
                    dio_share_key(DIO_ASSET_TEXTURE, image->bytes.data, image->bytes.size, linear);
            }
        }
    }
}

void dio_gltf_decode_images(dio_gltf *gltf, dio_assets *assets) {
    if (gltf->exhausted || (!gltf->strict && !dio_report_passed(gltf->report, NULL))) {
        return;
    }
    for (uint32_t i = 0; i < gltf->counts[GLTF_IMAGES] * 2; i++) {
        gltf_picture *picture = &gltf->images[i / 2].pictures[i % 2];
        dio_texture_data *existing = picture->wanted ? dio_store_share(assets, picture->share_key) : NULL;
        picture->texture = DIO_HANDLE_OF(dio_texture, existing);
        if (picture->wanted && !existing) {
            dio_image_decode_start(&picture->decode, assets->jobs, gltf->images[i / 2].bytes);
        }
    }
}
