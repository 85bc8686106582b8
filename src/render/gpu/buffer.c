/* Buffers, geometry and draw calls. */
#include "base/json.h"
#include "render/gpu/formats.h"

enum {
    INSTANCE_LOCATION = DIO_STREAMS
};

static const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; /* NOLINT(performance-no-int-to-ptr): GL takes offsets as pointers */
}

static void bind_buffer(dio_gpu *gpu, GLenum binding, GLuint id) {
    if (binding != GL_ARRAY_BUFFER || gpu->array_buffer != id) {
        glBindBuffer(binding, id);
    }
    gpu->array_buffer = binding == GL_ARRAY_BUFFER ? id : gpu->array_buffer;
}

static void bind_vertex_array(dio_gpu *gpu, GLuint id) {
    if (gpu->vertex_array != id) {
        glBindVertexArray(id);
        gpu->vertex_array = id;
    }
}

/* Binds a buffer of at least `capacity` bytes. Growing it loses its contents. */
static void reserve(dio_gpu *gpu, GLenum binding, dio_gpu_buffer *buffer, size_t capacity, GLenum usage) {
    if (!buffer->id) {
        glGenBuffers(1, &buffer->id);
        gpu->objects++;
    }
    bind_buffer(gpu, binding, buffer->id);
    if (capacity > buffer->bytes) {
        glBufferData(binding, (GLsizeiptr)capacity, NULL, usage);
        gpu->bytes += capacity - buffer->bytes;
        buffer->bytes = capacity;
    }
}

static void write_bound(dio_gpu *gpu, GLenum binding, size_t offset, const void *data, size_t size) {
    if (size > 0) {
        glBufferSubData(binding, (GLintptr)offset, (GLsizeiptr)size, data);
        gpu->uploaded_bytes += size;
    }
}

void dio_gpu_write_block(dio_gpu *gpu, dio_gpu_buffer *buffer, const void *data, size_t size,
                         size_t capacity) {
    reserve(gpu, GL_UNIFORM_BUFFER, buffer, capacity, GL_DYNAMIC_DRAW);
    write_bound(gpu, GL_UNIFORM_BUFFER, 0, data, size);
}

void dio_gpu_write_instances(dio_gpu *gpu, dio_gpu_buffer *buffer, const void *data, size_t size,
                             size_t capacity) {
    reserve(gpu, GL_ARRAY_BUFFER, buffer, capacity, GL_DYNAMIC_DRAW);
    write_bound(gpu, GL_ARRAY_BUFFER, 0, data, size);
}

void dio_gpu_bind_block(dio_gpu *gpu, uint32_t binding, const dio_gpu_buffer *buffer, uint32_t offset,
                        size_t size) {
    uint64_t key = (uint64_t)offset << 32 | buffer->id;
    if (gpu->blocks[binding] != key) {
        glBindBufferRange(GL_UNIFORM_BUFFER, binding, buffer->id, offset, (GLsizeiptr)size);
        gpu->blocks[binding] = key;
    }
}

void dio_gpu_buffer_free(dio_gpu *gpu, dio_gpu_buffer *buffer) {
    if (buffer->id) {
        glDeleteBuffers(1, &buffer->id);
        gpu->objects--;
        gpu->bytes -= buffer->bytes;
        /* GL may hand the number out again, so nothing can be assumed still bound. */
        gpu->array_buffer = DIO_NONE;
        memset(gpu->blocks, 0, sizeof gpu->blocks);
    }
    *buffer = (dio_gpu_buffer){0};
}

static size_t stream_bytes(const dio_geometry *source, int stream) {
    return source->streams[stream] ? (size_t)source->vertex_count * dio_stream_width(stream) * sizeof(float)
                                   : 0;
}

void dio_gpu_write_geometry(dio_gpu *gpu, dio_gpu_geometry *geometry, const dio_geometry *source) {
    if (!geometry->vertex_array) {
        glGenVertexArrays(1, &geometry->vertex_array);
        gpu->objects++;
    }
    bind_vertex_array(gpu, geometry->vertex_array);
    size_t total = 0;
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        total += stream_bytes(source, stream);
    }
    reserve(gpu, GL_ARRAY_BUFFER, &geometry->vertices, total, GL_STATIC_DRAW);
    size_t offset = 0;
    for (int stream = 0; stream < DIO_STREAMS; stream++) {
        if (!source->streams[stream]) {
            glDisableVertexAttribArray((GLuint)stream);
            continue;
        }
        write_bound(gpu, GL_ARRAY_BUFFER, offset, source->streams[stream], stream_bytes(source, stream));
        glEnableVertexAttribArray((GLuint)stream);
        glVertexAttribPointer((GLuint)stream, (GLint)dio_stream_width(stream), GL_FLOAT, GL_FALSE, 0,
                              buffer_offset(offset));
        offset += stream_bytes(source, stream);
    }
    glEnableVertexAttribArray(INSTANCE_LOCATION);
    glVertexAttribDivisor(INSTANCE_LOCATION, 1);

    size_t index_bytes = source->index_count * sizeof *source->indices;
    reserve(gpu, GL_ELEMENT_ARRAY_BUFFER, &geometry->indices, index_bytes, GL_STATIC_DRAW);
    write_bound(gpu, GL_ELEMENT_ARRAY_BUFFER, 0, source->indices, index_bytes);
    geometry->index_count = source->index_count;
    geometry->topology = source->topology;
}

void dio_gpu_geometry_free(dio_gpu *gpu, dio_gpu_geometry *geometry) {
    if (geometry->vertex_array) {
        bind_vertex_array(gpu, 0);
        glDeleteVertexArrays(1, &geometry->vertex_array);
        gpu->objects--;
    }
    dio_gpu_buffer_free(gpu, &geometry->vertices);
    dio_gpu_buffer_free(gpu, &geometry->indices);
    *geometry = (dio_gpu_geometry){0};
}

void dio_gpu_draw(dio_gpu *gpu, dio_gpu_geometry *geometry, const dio_gpu_buffer *instances, uint32_t first,
                  uint32_t count) {
    static const GLenum MODES[] = {[DIO_TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
                                   [DIO_TOPOLOGY_LINES] = GL_LINES,
                                   [DIO_TOPOLOGY_POINTS] = GL_POINTS};
    bind_vertex_array(gpu, geometry->vertex_array);
    /* GL ES 3.0 has no base instance, so the attribute itself moves. */
    if (geometry->instance_buffer != instances->id || geometry->first_instance != first) {
        bind_buffer(gpu, GL_ARRAY_BUFFER, instances->id);
        glVertexAttribIPointer(INSTANCE_LOCATION, 1, GL_INT, 0, buffer_offset(first * sizeof(uint32_t)));
        geometry->instance_buffer = instances->id;
        geometry->first_instance = first;
    }
    glDrawElementsInstanced(MODES[geometry->topology], (GLsizei)geometry->index_count, GL_UNSIGNED_INT, NULL,
                            (GLsizei)count);
}

void dio_gpu_draw_screen(dio_gpu *gpu) {
    bind_vertex_array(gpu, 0);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void dio_gpu_draw_quads(dio_gpu *gpu, uint32_t count) {
    bind_vertex_array(gpu, 0);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)count * 6);
}
