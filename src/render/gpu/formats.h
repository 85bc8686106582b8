#ifndef DIO_RENDER_GPU_FORMATS_H
#define DIO_RENDER_GPU_FORMATS_H

#include "render/gpu/gpu.h"

#include <GLES3/gl3.h>

/* From EXT_texture_filter_anisotropic. */
enum {
    TEXTURE_MAX_ANISOTROPY = 0x84FE,
    MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF
};

typedef struct gl_format {
    GLenum binding;
    GLenum storage;
    uint32_t texel_bytes;
} gl_format;

static inline gl_format gl_format_of(dio_gpu_format format) {
    static const gl_format FORMATS[] = {
        [DIO_GPU_RGBA8] = {GL_TEXTURE_2D, GL_RGBA8, 4},
        [DIO_GPU_SRGB8] = {GL_TEXTURE_2D, GL_SRGB8_ALPHA8, 4},
        [DIO_GPU_HDR] = {GL_TEXTURE_2D, GL_RGBA16F, 8},
        [DIO_GPU_TABLE] = {GL_TEXTURE_2D, GL_RGBA32F, 16},
        [DIO_GPU_SKY] = {GL_TEXTURE_CUBE_MAP, GL_RGBA16F, 8},
        [DIO_GPU_SHADOW] = {GL_TEXTURE_2D_ARRAY, GL_DEPTH_COMPONENT24, 4},
        [DIO_GPU_DEPTH] = {GL_TEXTURE_2D, GL_DEPTH_COMPONENT24, 4},
    };
    return FORMATS[format];
}

#endif
