/* Framebuffers. */
#include "base/memory.h"
#include "render/gpu/formats.h"

static void add_storage(dio_gpu *gpu, dio_gpu_target *target, GLenum attachment, gl_format format,
                        uint32_t samples) {
    GLuint *id = &target->storage[attachment == GL_DEPTH_ATTACHMENT];
    glGenRenderbuffers(1, id);
    glBindRenderbuffer(GL_RENDERBUFFER, *id);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)samples, format.storage,
                                     (GLsizei)target->width, (GLsizei)target->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *id);
    target->bytes += (uint64_t)target->width * target->height * DIO_MAX(samples, 1) * format.texel_bytes;
    gpu->objects++;
}

bool dio_gpu_target_create(dio_gpu *gpu, dio_gpu_target *target, const dio_gpu_target_desc *desc) {
    const dio_gpu_texture *texture = desc->texture;
    dio_gpu_target_free(gpu, target);
    *target = (dio_gpu_target){
        .width = texture->width, .height = texture->height, .only_depth = texture->format == DIO_GPU_DEPTH};
    glGenFramebuffers(1, &target->framebuffer);
    gpu->objects++;
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    if (texture->format == DIO_GPU_SHADOW) {
        glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, texture->id, 0, (GLint)desc->layer);
    } else if (desc->samples > 0) {
        add_storage(gpu, target, GL_COLOR_ATTACHMENT0, gl_format_of(texture->format), desc->samples);
    } else {
        glFramebufferTexture2D(GL_FRAMEBUFFER,
                               target->only_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D,
                               texture->id, 0);
    }
    if (desc->depth) {
        add_storage(gpu, target, GL_DEPTH_ATTACHMENT, gl_format_of(DIO_GPU_SHADOW), desc->samples);
    }
    gpu->bytes += target->bytes;
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

void dio_gpu_target_free(dio_gpu *gpu, dio_gpu_target *target) {
    for (size_t i = 0; i < DIO_COUNT(target->storage); i++) {
        if (target->storage[i]) {
            glDeleteRenderbuffers(1, &target->storage[i]);
            gpu->objects--;
        }
    }
    if (target->framebuffer) {
        glDeleteFramebuffers(1, &target->framebuffer);
        gpu->objects--;
    }
    gpu->bytes -= target->bytes;
    *target = (dio_gpu_target){0};
}

void dio_gpu_target_begin(const dio_gpu_target *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, (GLsizei)target->width, (GLsizei)target->height);
}

void dio_gpu_clear(dio_gpu *gpu, const dio_f4 *color) {
    dio_gpu_state state = gpu->state;
    state.depth_write = true;
    state.coverage = false;
    dio_gpu_set_state(gpu, state);
    glClear(GL_DEPTH_BUFFER_BIT);
    if (color) {
        glClearBufferfv(GL_COLOR, 0, (const float *)color); /* glClearColor would clamp to 1 */
    }
}

void dio_gpu_resolve(const dio_gpu_target *from, const dio_gpu_target *to) {
    GLint width = (GLint)from->width;
    GLint height = (GLint)from->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      to->only_depth ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void dio_gpu_read(const dio_gpu_target *target, uint8_t *rgba) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glReadPixels(0, 0, (GLsizei)target->width, (GLsizei)target->height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
}
