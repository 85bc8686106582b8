/* The parsers, each behind one kind of call. libFuzzer drives them (fuzzer.c), and so do the checks that
 * every format must pass (formats_test.c). docs/testing.md describes both. */
#ifndef DIO_TESTS_FUZZ_TARGET_H
#define DIO_TESTS_FUZZ_TARGET_H

#include "base/buffer.h"
#include "base/json.h"
#include "base/memory.h"
#include "support/test.h"

#include <diorama/asset.h>
#include <diorama/random.h>

/* Where samples keep the files that they refer to, so that a test can respell those paths. */
#define FUZZ_FOLDER "my files/"

typedef enum fuzz_trait {
    FUZZ_FILE = 1 << 0,       /* it is read from the disk */
    FUZZ_JSON = 1 << 1,       /* it is one JSON object */
    FUZZ_EDITED = 1 << 2,     /* people edit it */
    FUZZ_FIXED_NAME = 1 << 3, /* the program names the file */
    FUZZ_OPEN_ENDED = 1 << 4, /* a part of it may be whole in itself */
    FUZZ_SILENT = 1 << 5,     /* its reader carries on past a failure, and has no way to tell of one */
    FUZZ_GLB = 1 << 6,        /* JSON lies inside it, behind a length; likewise the next */
    FUZZ_PACK = 1 << 7,
    FUZZ_BY_STACK = 1 << 8,   /* its load makes too many calls to fail each */
    FUZZ_SAME_CALLS = 1 << 9, /* until it is changed, its load is all or a part of another sample's */
    FUZZ_DOCUMENT = FUZZ_FILE | FUZZ_JSON | FUZZ_EDITED,
} fuzz_trait;

/* One load of some bytes in the place of a sample. */
typedef struct fuzz_trial {
    const struct fuzz_sample *sample;
    dio_bytes bytes;
    const char *path; /* where a FUZZ_FILE now is */
    bool play;        /* go on to use what has loaded */

    bool accepted;
    dio_error error;
    uint64_t digest; /* of what has loaded: equal digests mean equal contents */
} fuzz_trial;

/* Returns whether the bytes are accepted, and otherwise fills the error. It frees all that it allocates. */
typedef bool fuzz_load_fn(fuzz_trial *trial);

/* A good file. Its target's other samples stay good while this one is damaged. */
typedef struct fuzz_sample {
    const char *name;
    fuzz_load_fn *load;
    unsigned traits;
    int detail; /* for `load` */
    dio_buffer bytes;
    int cases; /* for one that is slow to load, the most that each check tries in a plain run */
} fuzz_sample;

typedef struct fuzz_target {
    const char *name;
    void (*open)(void);  /* adds the samples, a small one first */
    void (*close)(void); /* may be NULL */
    bool keeps_an_app;   /* whose pools grow, so that a leak shows only when it closes */
} fuzz_target;

/* ---- For drivers. Call these between test_begin and test_end ---- */

/* Fails, and lists the targets, if none has that name. */
void fuzz_open(const char *name);
void fuzz_close(void);

/* NULL past the last. */
const fuzz_sample *fuzz_sample_at(size_t index);
size_t fuzz_sample_count(void);

/* Loads the trial's bytes. It fails on a leak, and on a refusal that gives no reason. */
fuzz_trial fuzz_try(fuzz_trial trial);

/* mutate.c: makes one change. Most changes to JSON leave it well formed, so that they reach its reader. */
void fuzz_mutate(const fuzz_sample *sample, dio_buffer *bytes, dio_random *random);

/* ---- For targets ---- */

/* Takes the sample's bytes. */
void fuzz_add(fuzz_sample sample);

/* These add to the trial's digest. */
void fuzz_note(fuzz_trial *trial, const void *bytes, size_t size);
void fuzz_note_text(fuzz_trial *trial, const char *text);
#define fuzz_note_value(trial, value) fuzz_note(trial, &(value), sizeof(value))

/* True if a load is ready. Otherwise the store's error becomes the trial's. */
bool fuzz_is_ready(fuzz_trial *trial, const dio_assets *assets, dio_load_state state);

/* Reads the trial's file as JSON, and passes that on. */
bool fuzz_with_document(fuzz_trial *trial, bool (*read)(fuzz_trial *trial, const dio_json *root));

/* models.c: notes a model that has settled and, if the trial plays, spawns it and runs its clips. */
bool fuzz_use_model(fuzz_trial *trial, dio_assets *assets, dio_model model);

/* content.c: a short WAV file. */
dio_buffer fuzz_wav(void);

/* map_check.c: generates the smallest run, without its previews, as "run" in the test's folder. */
void fuzz_generate_map(void);

/* map_view.c: reads the indexes of the run in a folder, and its coarsest tile and sea. */
bool fuzz_read_map_root(const char *run, dio_error *error);

extern const fuzz_target FUZZ_GLTF, FUZZ_PACKS, FUZZ_RECIPE, FUZZ_SCENE3D, FUZZ_REPLAY, FUZZ_MAP_INDEX,
    FUZZ_MAP_PAYLOAD, FUZZ_MAP_CHECK, FUZZ_REALM_FRAMES, FUZZ_CLIENT_FRAMES, FUZZ_SAVES, FUZZ_PROGRESS,
    FUZZ_CONTENT, FUZZ_EDITOR;

#endif
