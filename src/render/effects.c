#include "render/renderer.h"

#include "base/memory.h"

/* As the shaders number them. */
enum {
    OCCLUSION_SEARCH,
    OCCLUSION_APPLY
};
enum {
    BLOOM_FIRST,
    BLOOM_DOWN,
    BLOOM_UP
};

static bool prepare_sheet(dio_gpu *gpu, dio_sheet *sheet, bool wanted, const dio_gpu_texture *picture,
                          dio_gpu_format format, uint32_t halvings) {
    uint32_t width = wanted ? ((picture->width - 1) >> halvings) + 1 : 0;
    uint32_t height = wanted ? ((picture->height - 1) >> halvings) + 1 : 0;
    if (sheet->texture.width == width && sheet->texture.height == height) {
        return true;
    }
    if (wanted) {
        dio_gpu_texture_create(gpu, &sheet->texture, (dio_gpu_texture){0, format, width, height});
        if (dio_gpu_target_create(gpu, &sheet->target, &(dio_gpu_target_desc){&sheet->texture})) {
            return true;
        }
    }
    dio_gpu_target_free(gpu, &sheet->target);
    dio_gpu_texture_free(gpu, &sheet->texture);
    return !wanted;
}

bool dio_effects_prepare(dio_gpu *gpu, dio_effect_sheets *sheets, const dio_gpu_texture *picture,
                         bool occlusion, bool bloom) {
    bool ok = prepare_sheet(gpu, &sheets->depth, occlusion, picture, DIO_GPU_DEPTH, 0);
    ok &= prepare_sheet(gpu, &sheets->occlusion, occlusion, picture, DIO_GPU_HDR, 1);
    for (uint32_t level = 0; level < DIO_BLOOM_LEVELS; level++) {
        ok &= prepare_sheet(gpu, &sheets->bloom[level], bloom, picture, DIO_GPU_HDR, level + 1);
    }
    return ok;
}

static void run_step(dio_renderer *renderer, dio_pass pass, int32_t step, const dio_gpu_texture *from,
                     const dio_gpu_target *to, bool blend) {
    dio_screen_program which = pass == DIO_PASS_BLOOM ? DIO_SCREEN_BLOOM : DIO_SCREEN_OCCLUSION;
    dio_gpu_target_begin(to);
    dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_PICTURE, from, NULL);
    dio_renderer_draw_screen(renderer, &renderer->programs.screens[which], (dio_i4){step},
                             (dio_gpu_state){.blend = blend}, pass);
}

void dio_draw_occlusion(dio_renderer *renderer, const dio_gpu_target *target) {
    const dio_effect_sheets *sheets = &renderer->sheets;
    dio_gpu_resolve(target, &sheets->depth.target);
    dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_EFFECT, &renderer->white, NULL);
    run_step(renderer, DIO_PASS_OCCLUSION, OCCLUSION_SEARCH, &sheets->depth.texture,
             &sheets->occlusion.target, false);
    dio_gpu_bind_texture(&renderer->gpu, DIO_UNIT_EFFECT, &sheets->occlusion.texture, NULL);
    run_step(renderer, DIO_PASS_OCCLUSION, OCCLUSION_APPLY, &sheets->depth.texture, target, true);
}

const dio_gpu_texture *dio_draw_bloom(dio_renderer *renderer, const dio_gpu_texture *picture) {
    const dio_sheet *levels = renderer->sheets.bloom;
    for (int level = 0; level < DIO_BLOOM_LEVELS; level++) {
        run_step(renderer, DIO_PASS_BLOOM, level ? BLOOM_DOWN : BLOOM_FIRST,
                 level ? &levels[level - 1].texture : picture, &levels[level].target, false);
    }
    for (int level = DIO_BLOOM_LEVELS - 1; level > 0; level--) {
        run_step(renderer, DIO_PASS_BLOOM, BLOOM_UP, &levels[level].texture, &levels[level - 1].target, true);
    }
    return &levels[0].texture;
}
