/* What the GPU can do, and its fixed-function state. */
#include "base/memory.h"
#include "render/gpu/formats.h"

#include <stdio.h>

enum {
    WANTED_SAMPLES = 4
};

static bool has_extension(const char *name) {
    const char *all = (const char *)glGetString(GL_EXTENSIONS);
    return all && strstr(all, name);
}

static uint32_t get_limit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return (uint32_t)value;
}

static void query_limits(dio_gpu *gpu) {
    const char *name = (const char *)glGetString(GL_RENDERER);
    snprintf(gpu->name, sizeof gpu->name, "%s", name ? name : "");
    uint32_t texture_side = get_limit(GL_MAX_TEXTURE_SIZE);
    uint32_t target_side = get_limit(GL_MAX_RENDERBUFFER_SIZE);
    gpu->max_side = DIO_MAX(DIO_MIN(texture_side, target_side), DIO_GPU_TABLE_WIDTH);
    gpu->float_targets =
        has_extension("EXT_color_buffer_float") || has_extension("EXT_color_buffer_half_float");

    GLint samples = 0;
    glGetInternalformativ(GL_RENDERBUFFER, gpu->float_targets ? GL_RGBA16F : GL_SRGB8_ALPHA8, GL_SAMPLES, 1,
                          &samples);
    gpu->max_samples = (uint32_t)DIO_MIN(samples, WANTED_SAMPLES);

    /* Mesa's software filter is many times slower with anisotropy, and ignores nearest magnification. */
    gpu->max_anisotropy = 1;
    if (has_extension("EXT_texture_filter_anisotropic") && !strstr(gpu->name, "llvmpipe")) {
        glGetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &gpu->max_anisotropy);
    }
}

void dio_gpu_open(dio_gpu *gpu) {
    *gpu = (dio_gpu){gpu->make_current, gpu->context, .anisotropy = 1, .compiles = gpu->compiles,
                     .state.depth_write = true};
    gpu->make_current(gpu->context);
    query_limits(gpu);
    glDisable(GL_DITHER);
    glDepthFunc(GL_LEQUAL);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    /* What a shader reads for a stream that the geometry lacks. */
    for (GLuint stream = DIO_STREAM_NORMAL; stream < DIO_STREAMS; stream++) {
        float value = stream == DIO_STREAM_COLOR ? 1 : 0;
        glVertexAttrib4f(stream, value, value, value, value);
    }
}

void dio_gpu_close(dio_gpu *gpu) {
    dio_gpu_free_samplers(gpu);
    dio_gpu_set_state(gpu, (dio_gpu_state){.depth_write = true}); /* as dio_gpu_open expects to find it */
}

static void set_enabled(GLenum capability, bool enabled) {
    if (enabled) {
        glEnable(capability);
    } else {
        glDisable(capability);
    }
}

void dio_gpu_set_state(dio_gpu *gpu, dio_gpu_state state) {
    dio_gpu_state old = gpu->state;
    if (state.cull != old.cull) {
        set_enabled(GL_CULL_FACE, state.cull != DIO_GPU_CULL_NONE);
        glCullFace(state.cull == DIO_GPU_CULL_FRONT ? GL_FRONT : GL_BACK);
    }
    if (state.clockwise != old.clockwise) {
        glFrontFace(state.clockwise ? GL_CW : GL_CCW);
    }
    if (state.blend != old.blend) {
        set_enabled(GL_BLEND, state.blend);
    }
    if (state.depth_test != old.depth_test) {
        set_enabled(GL_DEPTH_TEST, state.depth_test);
    }
    if (state.depth_write != old.depth_write) {
        glDepthMask(state.depth_write);
    }
    if (state.coverage != old.coverage) {
        set_enabled(GL_SAMPLE_ALPHA_TO_COVERAGE, state.coverage);
        glColorMask(true, true, true, !state.coverage);
    }
    gpu->state = state;
}

void dio_gpu_finish(void) {
#ifdef __EMSCRIPTEN__
    /* Browsers treat glFinish as a flush. Reading a pixel back is what makes them wait. */
    uint8_t pixel[4];
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
#else
    glFinish();
#endif
}
