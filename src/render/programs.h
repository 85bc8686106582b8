/* Shader programs, in families: one for each set of hooks.
 *
 * A family has a fixed, small number of variants and compiles them all when it is made. Everything else that
 * differs between materials and lights is a uniform, so nothing that appears in play can need a new one. */
#ifndef DIO_RENDER_PROGRAMS_H
#define DIO_RENDER_PROGRAMS_H

#include "render/gpu/gpu.h"
#include "render/shader_source.h"

#include <diorama/scene.h>

typedef enum dio_program_use {
    DIO_PROGRAM_COLOR,
    DIO_PROGRAM_SHADOW,
    DIO_PROGRAM_DATA, /* the data channels; compiled only if one is drawn */
    DIO_PROGRAM_USES
} dio_program_use;

/* What a fragment has to do. Each is slower than the one before. */
typedef enum dio_fragment_work {
    DIO_FRAGMENT_PLAIN,
    DIO_FRAGMENT_TEXTURED,
    DIO_FRAGMENT_MASKED,
    DIO_FRAGMENT_KINDS
} dio_fragment_work;

/* The programs that draw something other than a mesh. */
typedef enum dio_screen_program {
    DIO_SCREEN_POST,
    DIO_SCREEN_SKY,
    DIO_SCREEN_SPRITES,
    DIO_SCREEN_OVERLAY,
    DIO_SCREEN_OCCLUSION, /* this and the next are compiled only for a scene that asks */
    DIO_SCREEN_BLOOM,
    DIO_SCREEN_PROGRAMS
} dio_screen_program;

typedef struct dio_family {
    dio_hook hooks[DIO_MAX_HOOKS];
    uint32_t users;   /* the materials that have these hooks */
    uint32_t version; /* of the text that it was last compiled from */
    bool sky;         /* it has one program, which covers the screen */
    bool broken;      /* a hook does not compile, so its materials are drawn without any */
    dio_gpu_program programs[DIO_PROGRAM_USES][DIO_FRAGMENT_KINDS][2];
} dio_family;

typedef struct dio_programs {
    dio_gpu *gpu;
    dio_assets *assets;
    bool prepared[DIO_PROGRAM_USES];
    dio_family standard;
    DIO_ARRAY(dio_family *) hooked;
    dio_gpu_program screens[DIO_SCREEN_PROGRAMS];
    dio_shader_edits edits;
    dio_error error; /* the first failure since the renderer last looked */
} dio_programs;

/* Starts compiling every program for colour, shadows included, or for the data channels. */
void dio_programs_prepare(dio_programs *programs, bool data_channels);

/* The same for the effects that an environment asks for, whether or not the settings allow them now. */
void dio_programs_prepare_effects(dio_programs *programs, const dio_environment *environment);

/* Compiles again whatever has new text. Where that fails, the old programs stay. */
void dio_programs_refresh(dio_programs *programs);
void dio_programs_free(dio_programs *programs);

/* The family for a material's hooks, with a reference that dio_programs_release drops. NULL if memory is out.
 */
dio_family *dio_programs_acquire(dio_programs *programs, const dio_hook hooks[DIO_MAX_HOOKS], bool sky);
void dio_programs_release(dio_programs *programs, dio_family *family);

/* Each waits for the compiler if need be, and gives NULL if the program cannot be used. */
dio_gpu_program *dio_programs_mesh(dio_programs *programs, dio_family *family, dio_program_use use,
                                   dio_fragment_work work, bool deformed);
dio_gpu_program *dio_programs_sky(dio_programs *programs, dio_family *family);
dio_gpu_program *dio_programs_ready(dio_programs *programs, dio_gpu_program *program);

#endif
