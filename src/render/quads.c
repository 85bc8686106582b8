#include "render/quads.h"

#include "render/renderer.h"

void dio_quads_clear(dio_quads *quads) {
    quads->texels.count = 0;
    quads->runs.count = 0;
}

bool dio_quads_add(dio_quads *quads, const void *row, uint32_t width, dio_texture texture) {
    dio_quad_run *run = quads->runs.count ? &quads->runs.items[quads->runs.count - 1] : NULL;
    if (!dio_array_reserve(&quads->texels, quads->texels.count + width)) {
        return false;
    }
    if (run && (dio_is_null(texture) || dio_is_null(run->texture) || dio_same(texture, run->texture))) {
        run->texture = dio_is_null(texture) ? run->texture : texture;
        run->count++;
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an array with a count has items */
    } else if (!dio_array_push(&quads->runs, (dio_quad_run){texture, quads->texels.count / width, 1})) {
        return false;
    }
    memcpy(quads->texels.items + quads->texels.count, row, width * sizeof(dio_f4));
    quads->texels.count += width;
    return true;
}

void dio_quads_draw(dio_renderer *renderer, dio_quads *quads, dio_gpu_program *program,
                    const dio_gpu_target *target, dio_pass pass) {
    static const dio_sampler SAMPLER = {DIO_WRAP_CLAMP, DIO_WRAP_CLAMP};
    dio_gpu *gpu = &renderer->gpu;
    if (quads->runs.count == 0 || !dio_programs_ready(&renderer->programs, program)) {
        return;
    }
    dio_gpu_table_reserve(gpu, &quads->table, quads->texels.count);
    dio_gpu_write_table(gpu, &quads->table, quads->texels.items, 0, quads->texels.count);
    dio_gpu_bind_texture(gpu, DIO_UNIT_PLACES, &quads->table, NULL);
    dio_gpu_set_state(gpu, (dio_gpu_state){.blend = true, .depth_test = pass == DIO_PASS_SPRITES});
    dio_array_each (run, &quads->runs) {
        const dio_gpu_texture *texture = dio_residents_texture(&renderer->residents, run->texture);
        dio_gpu_bind_texture(gpu, DIO_SLOT_BASE_COLOR, texture ? texture : &renderer->white,
                             texture ? &SAMPLER : NULL);
        dio_gpu_program_use(gpu, program,
                            (dio_i4){(int32_t)run->first, (int32_t)target->width, (int32_t)target->height});
        dio_gpu_draw_quads(gpu, run->count);
        dio_renderer_count_draw(renderer, pass, run->count, 2);
    }
}

void dio_quads_free(dio_gpu *gpu, dio_quads *quads) {
    dio_array_free(&quads->texels);
    dio_array_free(&quads->runs);
    dio_gpu_texture_free(gpu, &quads->table);
}
