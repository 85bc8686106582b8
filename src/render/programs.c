#include "render/programs.h"

#include "asset/hook.h"
#include "base/memory.h"
#include "render/shader_source.h"

#include <stdio.h>

static const char *const BLOCKS[] = {"View", "Frame", "Material", NULL};
static const char *const SAMPLERS[] = {
    "u_base_color",   "u_metallic_roughness",
    "u_normal",       "u_occlusion",
    "u_emissive",     "hook_texture_0",
    "hook_texture_1", "u_places",
    "u_looks",        "u_poses",
    "u_morphs",       "u_shadow",
    "u_sky",          "u_picture",
    "u_effect",       NULL,
};
static const dio_gpu_bindings BINDINGS = {BLOCKS, SAMPLERS};

/* Each hook becomes a function of its own, so that their local names cannot clash. The #line makes a
 * compiler's "3:2" mean the second line of the third hook. */
static void write_hooks(const dio_programs *programs, const dio_family *family, bool vertex_stage,
                        dio_buffer *out) {
    const char *parameter = vertex_stage ? "Vertex vertex" : "Surface surface";
    dio_buffer calls = {0};
    dio_buffer_append_text(out, vertex_stage ? "#define VERTEX_STAGE\n" : "");
    for (int i = 0; i < DIO_MAX_HOOKS; i++) {
        const dio_hook_data *hook = dio_hook_data_of(programs->assets, family->hooks[i]);
        if (hook) {
            dio_buffer_format(out, "#line 1 %d\n%s\nvoid hook_%d(inout %s) {\n#line 1 %d\n%s\n}\n", i + 1,
                              hook->desc.functions, i, parameter, i + 1,
                              vertex_stage ? hook->desc.vertex : hook->desc.surface);
            dio_buffer_format(&calls, "hook_%d(%s);\n", i, strchr(parameter, ' ') + 1);
        }
    }
    dio_buffer_format(out, "#line 1 0\nvoid run_hooks(inout %s) {\n%s}\n", parameter,
                      dio_buffer_text(&calls));
    out->failed |= calls.failed;
    dio_buffer_free(&calls);
}

static void compile(dio_programs *programs, dio_gpu_program *program, const char *const files[2],
                    const char *defines, const dio_family *hooked) {
    dio_buffer sources[2] = {0};
    for (int stage = 0; stage < 2; stage++) {
        dio_buffer hooks = {0};
        if (hooked) {
            write_hooks(programs, hooked, stage == 0, &hooks);
        }
        dio_shader_source(&programs->edits, files[stage], defines, dio_buffer_text(&hooks), &sources[stage]);
        sources[stage].failed |= hooks.failed;
        dio_buffer_free(&hooks);
    }
    if (sources[0].failed || sources[1].failed) {
        dio_fail_memory(&programs->error);
    } else {
        dio_gpu_program_create(programs->gpu, program, dio_buffer_text(&sources[0]),
                               dio_buffer_text(&sources[1]));
    }
    dio_buffer_free(&sources[0]);
    dio_buffer_free(&sources[1]);
}

/* Variants that would be the same, or not worth a program of their own, stand in for each other. */
static dio_fragment_work canonical_work(bool hooked, dio_program_use use, dio_fragment_work work) {
    if (work == DIO_FRAGMENT_MASKED) {
        return work;
    }
    return use == DIO_PROGRAM_SHADOW           ? DIO_FRAGMENT_PLAIN
           : hooked || use == DIO_PROGRAM_DATA ? DIO_FRAGMENT_TEXTURED
                                               : work;
}

static dio_gpu_program *start_variant(dio_programs *programs, dio_family *family, dio_program_use use,
                                      dio_fragment_work work, bool deformed) {
    static const char *const FILES[] = {"mesh.vert.glsl", "mesh.frag.glsl"};
    static const char *const USES[] = {"", "#define SHADOW_PASS\n", "#define DATA_CHANNEL\n"};
    static const char *const WORK[] = {"", "#define TEXTURED\n", "#define TEXTURED\n#define MASKED\n"};
    static const char *const SKY_FILES[] = {"screen.vert.glsl", "sky.frag.glsl"};
    bool hooked = family != &programs->standard;
    work = canonical_work(hooked, use, work);
    dio_gpu_program *program = family->sky ? family->programs[0][0] : &family->programs[use][work][deformed];
    if (!program->id) {
        char defines[128];
        snprintf(defines, sizeof defines, "%s%s%s%s", USES[use], WORK[work],
                 deformed ? "#define DEFORMED\n" : "", hooked ? "#define HOOKED\n" : "");
        compile(programs, program, family->sky ? SKY_FILES : FILES, defines, hooked ? family : NULL);
    }
    return program;
}

static uint32_t text_version(const dio_programs *programs, const dio_family *family) {
    uint32_t version = programs->edits.version;
    for (int i = 0; i < DIO_MAX_HOOKS; i++) {
        const dio_hook_data *hook = dio_hook_data_of(programs->assets, family->hooks[i]);
        version += hook ? hook->asset.version : 0;
    }
    return version;
}

static void start_screen(dio_programs *programs, dio_gpu_program *program, dio_screen_program which) {
    static const char *const FILES[DIO_SCREEN_PROGRAMS][2] = {
        [DIO_SCREEN_POST] = {"screen.vert.glsl", "post.frag.glsl"},
        [DIO_SCREEN_SKY] = {"screen.vert.glsl", "sky.frag.glsl"},
        [DIO_SCREEN_SPRITES] = {"sprite.vert.glsl", "sprite.frag.glsl"},
        [DIO_SCREEN_OVERLAY] = {"overlay.vert.glsl", "overlay.frag.glsl"},
        [DIO_SCREEN_OCCLUSION] = {"screen.vert.glsl", "occlusion.frag.glsl"},
        [DIO_SCREEN_BLOOM] = {"screen.vert.glsl", "bloom.frag.glsl"},
    };
    if (!program->id) {
        compile(programs, program, FILES[which], "", NULL);
    }
}

static void start_family(dio_programs *programs, dio_family *family) {
    for (int use = 0; use < DIO_PROGRAM_USES; use++) {
        for (int variant = 0; programs->prepared[use] && variant < DIO_FRAGMENT_KINDS * 2; variant++) {
            start_variant(programs, family, use, variant / 2, variant % 2);
        }
    }
}

void dio_programs_prepare(dio_programs *programs, bool data_channels) {
    for (int which = 0; which <= (data_channels ? DIO_SCREEN_POST : DIO_SCREEN_OVERLAY); which++) {
        start_screen(programs, &programs->screens[which], which);
    }
    bool *prepared = &programs->prepared[data_channels ? DIO_PROGRAM_DATA : DIO_PROGRAM_COLOR];
    if (*prepared) {
        return;
    }
    *prepared = true;
    programs->prepared[DIO_PROGRAM_SHADOW] = programs->prepared[DIO_PROGRAM_COLOR];
    start_family(programs, &programs->standard);
    dio_array_each (family, &programs->hooked) {
        start_family(programs, *family);
    }
}

void dio_programs_prepare_effects(dio_programs *programs, const dio_environment *environment) {
    if (environment->occlusion_radius > 0) {
        start_screen(programs, &programs->screens[DIO_SCREEN_OCCLUSION], DIO_SCREEN_OCCLUSION);
    }
    if (environment->bloom > 0) {
        start_screen(programs, &programs->screens[DIO_SCREEN_BLOOM], DIO_SCREEN_BLOOM);
    }
}

static void free_family(dio_programs *programs, dio_family *family) {
    for (int use = 0; use < DIO_PROGRAM_USES; use++) {
        for (int variant = 0; variant < DIO_FRAGMENT_KINDS * 2; variant++) {
            dio_gpu_program_free(programs->gpu, &family->programs[use][variant / 2][variant % 2]);
        }
    }
}

void dio_programs_free(dio_programs *programs) {
    free_family(programs, &programs->standard);
    for (int which = 0; which < DIO_SCREEN_PROGRAMS; which++) {
        dio_gpu_program_free(programs->gpu, &programs->screens[which]);
    }
    dio_array_free(&programs->hooked); /* emptied as their materials went */
    *programs = (dio_programs){programs->gpu, programs->assets, .edits = programs->edits};
}

dio_family *dio_programs_acquire(dio_programs *programs, const dio_hook hooks[DIO_MAX_HOOKS], bool sky) {
    if (memcmp(hooks, programs->standard.hooks, sizeof programs->standard.hooks) == 0) {
        return &programs->standard;
    }
    dio_array_each (family, &programs->hooked) {
        if (memcmp(hooks, (*family)->hooks, sizeof(*family)->hooks) == 0 && (*family)->sky == sky) {
            (*family)->users++;
            return *family;
        }
    }
    dio_family *family = dio_new(dio_family);
    if (!family || !dio_array_push(&programs->hooked, family)) {
        dio_free(family);
        return NULL;
    }
    memcpy(family->hooks, hooks, sizeof family->hooks);
    family->users = 1;
    family->sky = sky;
    family->version = text_version(programs, family);
    start_family(programs, family);
    return family;
}

void dio_programs_release(dio_programs *programs, dio_family *family) {
    if (!family || family == &programs->standard || --family->users > 0) {
        return;
    }
    dio_array_each (entry, &programs->hooked) {
        if (*entry == family) {
            *entry = programs->hooked.items[--programs->hooked.count];
        }
    }
    free_family(programs, family);
    dio_free(family);
}

dio_gpu_program *dio_programs_ready(dio_programs *programs, dio_gpu_program *program) {
    return dio_gpu_program_finish(programs->gpu, program, &BINDINGS, &programs->error) ? program : NULL;
}

static void blame_hooks(dio_programs *programs, dio_family *family) {
    dio_buffer names = {0};
    for (int i = 0; i < DIO_MAX_HOOKS; i++) {
        const dio_hook_data *hook = dio_hook_data_of(programs->assets, family->hooks[i]);
        if (hook) {
            dio_buffer_format(&names, "%s%d \"%.60s\"", names.size ? ", " : "", i + 1, hook->desc.name);
        }
    }
    dio_fail(&programs->error, programs->error.status, "hook %s: %s", dio_buffer_text(&names),
             programs->error.message);
    dio_buffer_free(&names);
    family->broken = true;
}

dio_gpu_program *dio_programs_mesh(dio_programs *programs, dio_family *family, dio_program_use use,
                                   dio_fragment_work work, bool deformed) {
    family = family->broken || family->sky ? &programs->standard : family;
    dio_gpu_program *program =
        dio_programs_ready(programs, start_variant(programs, family, use, work, deformed));
    if (!program && family != &programs->standard) {
        blame_hooks(programs, family);
        return dio_programs_mesh(programs, family, use, work, deformed);
    }
    return program;
}

dio_gpu_program *dio_programs_sky(dio_programs *programs, dio_family *family) {
    if (family && family->sky && !family->broken) {
        if (dio_programs_ready(programs, family->programs[0][0])) {
            return family->programs[0][0];
        }
        blame_hooks(programs, family);
    }
    return &programs->screens[DIO_SCREEN_SKY];
}

static void refresh_family(dio_programs *programs, dio_family *family) {
    dio_family old = *family;
    memset(family->programs, 0, sizeof family->programs);
    family->version = text_version(programs, family);
    family->broken = false;
    start_family(programs, family);
    bool sound = true;
    for (int i = 0; sound && i < DIO_PROGRAM_USES * DIO_FRAGMENT_KINDS * 2; i++) {
        dio_gpu_program *program =
            &family->programs[i / (DIO_FRAGMENT_KINDS * 2)][i / 2 % DIO_FRAGMENT_KINDS][i % 2];
        sound = !program->id || dio_programs_ready(programs, program);
    }
    if (!sound && family != &programs->standard) {
        blame_hooks(programs, family);
    }
    free_family(programs, sound ? &old : family);
    if (!sound) {
        old.version = family->version;
        *family = old;
    }
}

static void refresh_screen(dio_programs *programs, dio_screen_program which) {
    if (!programs->screens[which].id) {
        return;
    }
    dio_gpu_program fresh = {0};
    start_screen(programs, &fresh, which);
    if (dio_programs_ready(programs, &fresh)) {
        dio_gpu_program_free(programs->gpu, &programs->screens[which]);
        programs->screens[which] = fresh;
    } else {
        dio_gpu_program_free(programs->gpu, &fresh);
    }
}

void dio_programs_refresh(dio_programs *programs) {
    if (programs->standard.version != programs->edits.version) {
        refresh_family(programs, &programs->standard);
        for (int which = 0; which < DIO_SCREEN_PROGRAMS; which++) {
            refresh_screen(programs, which);
        }
    }
    dio_array_each (family, &programs->hooked) {
        if ((*family)->version != text_version(programs, *family)) {
            refresh_family(programs, *family);
        }
    }
}
