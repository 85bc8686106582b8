/* Textures, tables and samplers. */
#include "base/memory.h"
#include "render/gpu/formats.h"

#ifdef __EMSCRIPTEN__
/* In platform/web: copies a decoded picture into level 0 of the bound texture, scaled to the given size. */
void dio_web_upload_bitmap(uint32_t bitmap, uint32_t width, uint32_t height);
#endif

enum {
    EDIT_UNIT = DIO_GPU_UNITS - 1
}; /* no shader samples it */

static void select_unit(dio_gpu *gpu, uint32_t unit) {
    if (gpu->unit != unit) {
        glActiveTexture(GL_TEXTURE0 + unit);
        gpu->unit = unit;
    }
}

static void bind(dio_gpu *gpu, uint32_t unit, const dio_gpu_texture *texture) {
    if (gpu->textures[unit] != texture->id) {
        select_unit(gpu, unit);
        glBindTexture(gl_format_of(texture->format).binding, texture->id);
        gpu->textures[unit] = texture->id;
    }
}

static GLenum bind_to_edit(dio_gpu *gpu, const dio_gpu_texture *texture) {
    select_unit(gpu, EDIT_UNIT);
    bind(gpu, EDIT_UNIT, texture);
    return gl_format_of(texture->format).binding;
}

static void set_own_sampling(GLenum binding, const dio_gpu_texture *texture) {
    GLint filter =
        texture->format == DIO_GPU_TABLE || texture->format == DIO_GPU_DEPTH ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(binding, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(binding, GL_TEXTURE_MIN_FILTER, texture->levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
    glTexParameteri(binding, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(binding, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (texture->format == DIO_GPU_SHADOW) {
        glTexParameteri(binding, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    }
}

void dio_gpu_texture_create(dio_gpu *gpu, dio_gpu_texture *texture, dio_gpu_texture shape) {
    dio_gpu_texture_free(gpu, texture);
    *texture = shape;
    texture->levels = DIO_MAX(shape.levels, 1);
    texture->layers = shape.format == DIO_GPU_SKY ? 6 : DIO_MAX(shape.layers, 1);
    glGenTextures(1, &texture->id);
    GLenum binding = bind_to_edit(gpu, texture);
    gl_format format = gl_format_of(shape.format);
    if (binding == GL_TEXTURE_2D_ARRAY) {
        glTexStorage3D(binding, 1, format.storage, (GLsizei)shape.width, (GLsizei)shape.height,
                       (GLsizei)texture->layers);
    } else {
        glTexStorage2D(binding, (GLsizei)texture->levels, format.storage, (GLsizei)shape.width,
                       (GLsizei)shape.height);
    }
    set_own_sampling(binding, texture);
    for (uint32_t level = 0; level < texture->levels; level++) {
        texture->bytes += (uint64_t)DIO_MAX(shape.width >> level, 1) * DIO_MAX(shape.height >> level, 1) *
                          texture->layers * format.texel_bytes;
    }
    gpu->bytes += texture->bytes;
    gpu->objects++;
}

void dio_gpu_texture_free(dio_gpu *gpu, dio_gpu_texture *texture) {
    if (texture->id) {
        glDeleteTextures(1, &texture->id);
        gpu->objects--;
        gpu->bytes -= texture->bytes;
        for (int unit = 0; unit < DIO_GPU_UNITS; unit++) {
            gpu->textures[unit] = gpu->textures[unit] == texture->id ? 0 : gpu->textures[unit];
        }
    }
    *texture = (dio_gpu_texture){0};
}

void dio_gpu_write_image(dio_gpu *gpu, const dio_gpu_texture *texture, const dio_image *image, uint32_t top,
                         uint32_t bottom) {
    bind_to_edit(gpu, texture);
    size_t row_bytes = (size_t)texture->width * 4;
    gpu->uploaded_bytes += (bottom - top) * row_bytes;
#ifdef __EMSCRIPTEN__
    if (image->bitmap) {
        dio_web_upload_bitmap(image->bitmap, texture->width, texture->height);
        return;
    }
#endif
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)top, (GLsizei)texture->width, (GLsizei)(bottom - top),
                    GL_RGBA, GL_UNSIGNED_BYTE, image->pixels.rgba + top * row_bytes);
}

void dio_gpu_write_cube_face(dio_gpu *gpu, const dio_gpu_texture *texture, uint32_t level, uint32_t face,
                             const dio_f4 *texels) {
    bind_to_edit(gpu, texture);
    GLsizei side = (GLsizei)(texture->width >> level);
    glTexSubImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, (GLint)level, 0, 0, side, side, GL_RGBA, GL_FLOAT,
                    texels);
    gpu->uploaded_bytes += (size_t)side * side * sizeof *texels;
}

void dio_gpu_make_mips(dio_gpu *gpu, const dio_gpu_texture *texture) {
    glGenerateMipmap(bind_to_edit(gpu, texture));
}

bool dio_gpu_table_reserve(dio_gpu *gpu, dio_gpu_texture *table, size_t count) {
    size_t rows = DIO_MIN(count / DIO_GPU_TABLE_WIDTH + 1, gpu->max_side);
    if (rows <= table->height) {
        return false;
    }
    rows = DIO_MIN(DIO_MAX(rows, table->height + table->height / 2), gpu->max_side);
    dio_gpu_texture_create(
        gpu, table,
        (dio_gpu_texture){.format = DIO_GPU_TABLE, .width = DIO_GPU_TABLE_WIDTH, .height = (uint32_t)rows});
    return true;
}

/* A run of texels is at most three rectangles: the end of a row, whole rows, and the start of a row. */
void dio_gpu_write_table(dio_gpu *gpu, const dio_gpu_texture *table, const dio_f4 *texels, size_t begin,
                         size_t end) {
    end = DIO_MIN(end, (size_t)table->height * DIO_GPU_TABLE_WIDTH);
    while (begin < end) {
        size_t x = begin % DIO_GPU_TABLE_WIDTH;
        size_t width = DIO_MIN(DIO_GPU_TABLE_WIDTH - x, end - begin);
        size_t rows = width == DIO_GPU_TABLE_WIDTH ? (end - begin) / DIO_GPU_TABLE_WIDTH : 1;
        bind_to_edit(gpu, table);
        glTexSubImage2D(GL_TEXTURE_2D, 0, (GLint)x, (GLint)(begin / DIO_GPU_TABLE_WIDTH), (GLsizei)width,
                        (GLsizei)rows, GL_RGBA, GL_FLOAT, texels + begin);
        gpu->uploaded_bytes += width * rows * sizeof *texels;
        begin += width * rows;
    }
}

static GLuint make_sampler(const dio_gpu *gpu, const dio_sampler *sampler) {
    static const GLint WRAPS[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    static const GLint FILTERS[3][2] = {
        [DIO_FILTER_LINEAR] = {GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
        [DIO_FILTER_NEAREST] = {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
        [DIO_FILTER_NONE] = {GL_LINEAR, GL_NEAREST},
    };
    GLuint id;
    glGenSamplers(1, &id);
    glSamplerParameteri(id, GL_TEXTURE_WRAP_S, WRAPS[sampler->wrap_u]);
    glSamplerParameteri(id, GL_TEXTURE_WRAP_T, WRAPS[sampler->wrap_v]);
    glSamplerParameteri(id, GL_TEXTURE_MAG_FILTER, FILTERS[DIO_FILTER_NONE][sampler->magnify]);
    glSamplerParameteri(id, GL_TEXTURE_MIN_FILTER, FILTERS[sampler->between_mips][sampler->minify]);
    bool smooth = sampler->magnify == DIO_FILTER_LINEAR && sampler->minify == DIO_FILTER_LINEAR &&
                  sampler->between_mips == DIO_FILTER_LINEAR;
    if (smooth && gpu->anisotropy > 1) {
        glSamplerParameterf(id, TEXTURE_MAX_ANISOTROPY, gpu->anisotropy);
    }
    return id;
}

static GLuint sampler_object(dio_gpu *gpu, const dio_sampler *sampler) {
    uint32_t filters = (sampler->between_mips * 2 + sampler->minify) * 2 + sampler->magnify;
    uint32_t *id = &gpu->sampler_objects[(filters * 3 + sampler->wrap_u) * 3 + sampler->wrap_v];
    if (!*id) {
        *id = make_sampler(gpu, sampler);
        gpu->objects++;
    }
    return *id;
}

void dio_gpu_bind_texture(dio_gpu *gpu, uint32_t unit, const dio_gpu_texture *texture,
                          const dio_sampler *sampler) {
    bind(gpu, unit, texture);
    GLuint id = sampler ? sampler_object(gpu, sampler) : 0;
    if (gpu->samplers[unit] != id) {
        glBindSampler(unit, id);
        gpu->samplers[unit] = id;
    }
}

void dio_gpu_free_samplers(dio_gpu *gpu) {
    for (int i = 0; i < DIO_GPU_SAMPLERS; i++) {
        if (gpu->sampler_objects[i]) {
            glDeleteSamplers(1, &gpu->sampler_objects[i]);
            gpu->sampler_objects[i] = 0;
            gpu->objects--;
        }
    }
    memset(gpu->samplers, 0, sizeof gpu->samplers);
}

void dio_gpu_set_anisotropy(dio_gpu *gpu, float anisotropy) {
    anisotropy = dio_clamp(anisotropy, 1, gpu->max_anisotropy);
    if (anisotropy != gpu->anisotropy) {
        gpu->anisotropy = anisotropy;
        dio_gpu_free_samplers(gpu);
    }
}
