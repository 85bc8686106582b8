/* Shader programs. */
#include "render/gpu/formats.h"

enum {
    LOG_BYTES = 768
};

void dio_gpu_program_create(dio_gpu *gpu, dio_gpu_program *program, const char *vertex,
                            const char *fragment) {
    *program = (dio_gpu_program){glCreateProgram()};
    for (int stage = 0; stage < 2; stage++) {
        GLuint shader = program->shaders[stage] =
            glCreateShader(stage == 0 ? GL_VERTEX_SHADER : GL_FRAGMENT_SHADER);
        glShaderSource(shader, 1, stage == 0 ? &vertex : &fragment, NULL);
        glCompileShader(shader);
        glAttachShader(program->id, shader);
    }
    glLinkProgram(program->id);
    gpu->objects += program->id != 0;
    gpu->compiles++;
}

static void describe_failure(const dio_gpu_program *program, dio_error *error) {
    char log[LOG_BYTES] = "";
    for (int stage = 0; stage < 2 && !*log; stage++) {
        GLint compiled = GL_FALSE;
        glGetShaderiv(program->shaders[stage], GL_COMPILE_STATUS, &compiled);
        if (!compiled) {
            glGetShaderInfoLog(program->shaders[stage], sizeof log, NULL, log);
        }
    }
    if (!*log) {
        glGetProgramInfoLog(program->id, sizeof log, NULL, log);
    }
    dio_fail(error, DIO_ERROR_GRAPHICS, "a shader does not compile: %s", log);
}

static void assign_bindings(dio_gpu *gpu, dio_gpu_program *program, const dio_gpu_bindings *bindings) {
    dio_gpu_program_use(gpu, program, program->draw);
    for (GLuint binding = 0; bindings->blocks[binding]; binding++) {
        GLuint block = glGetUniformBlockIndex(program->id, bindings->blocks[binding]);
        if (block != GL_INVALID_INDEX) {
            glUniformBlockBinding(program->id, block, binding);
        }
    }
    for (GLint unit = 0; bindings->samplers[unit]; unit++) {
        GLint location = glGetUniformLocation(program->id, bindings->samplers[unit]);
        if (location >= 0) {
            glUniform1i(location, unit);
        }
    }
    program->draw_location = glGetUniformLocation(program->id, "u_draw");
}

static void free_shaders(dio_gpu_program *program) {
    for (int stage = 0; stage < 2 && program->shaders[stage]; stage++) {
        glDeleteShader(program->shaders[stage]);
        program->shaders[stage] = 0;
    }
}

bool dio_gpu_program_finish(dio_gpu *gpu, dio_gpu_program *program, const dio_gpu_bindings *bindings,
                            dio_error *error) {
    if (program->shaders[0]) {
        GLint linked = GL_FALSE;
        glGetProgramiv(program->id, GL_LINK_STATUS, &linked);
        program->linked = linked;
        if (linked) {
            assign_bindings(gpu, program, bindings);
        } else {
            describe_failure(program, error);
        }
        free_shaders(program);
    }
    return program->linked;
}

void dio_gpu_program_use(dio_gpu *gpu, dio_gpu_program *program, dio_i4 draw) {
    if (gpu->program != program->id) {
        glUseProgram(program->id);
        gpu->program = program->id;
    }
    dio_i4 differs = draw != program->draw;
    if ((differs[0] | differs[1] | differs[2] | differs[3]) && program->draw_location >= 0) {
        glUniform4i(program->draw_location, draw[0], draw[1], draw[2], draw[3]);
        program->draw = draw;
    }
}

void dio_gpu_program_free(dio_gpu *gpu, dio_gpu_program *program) {
    if (program->id) {
        glUseProgram(0);
        gpu->program = 0;
        free_shaders(program);
        glDeleteProgram(program->id);
        gpu->objects--;
    }
    *program = (dio_gpu_program){0};
}
