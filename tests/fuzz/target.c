#include "fuzz/target.h"

#include "base/hash.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_SAMPLES = 32,
    MOST_BYTES_FOR_A_SMALL_FILE = 1 << 29
};

static const fuzz_target *const TARGETS[] = {
    &FUZZ_GLTF,      &FUZZ_PACKS,       &FUZZ_RECIPE,    &FUZZ_SCENE3D,      &FUZZ_REPLAY,
    &FUZZ_MAP_INDEX, &FUZZ_MAP_PAYLOAD, &FUZZ_MAP_CHECK, &FUZZ_REALM_FRAMES, &FUZZ_CLIENT_FRAMES,
    &FUZZ_SAVES,     &FUZZ_PROGRESS,    &FUZZ_CONTENT,   &FUZZ_EDITOR,
};

static const fuzz_target *target;
static fuzz_sample samples[MOST_SAMPLES];
static size_t sample_count;

void fuzz_open(const char *name) {
    char names[256] = "";
    for (size_t i = 0; i < DIO_COUNT(TARGETS); i++) {
        if (strcmp(TARGETS[i]->name, name) == 0) {
            target = TARGETS[i];
            target->open();
            return;
        }
        snprintf(names + strlen(names), sizeof names - strlen(names), " %s", TARGETS[i]->name);
    }
    fail_msg("there is no target \"%s\"; there are%s", name, names);
}

void fuzz_close(void) {
    if (target->close) {
        target->close();
    }
    while (sample_count > 0) {
        dio_buffer_free(&samples[--sample_count].bytes);
    }
}

const fuzz_sample *fuzz_sample_at(size_t index) {
    return index < sample_count ? &samples[index] : NULL;
}

size_t fuzz_sample_count(void) {
    return sample_count;
}

void fuzz_add(fuzz_sample sample) {
    assert_true(sample_count < MOST_SAMPLES && sample.bytes.size > 0);
    samples[sample_count++] = sample;
    if (sample.traits & FUZZ_FILE) {
        test_write(sample.name, sample.bytes.data, sample.bytes.size);
    }
}

static void ignore_log(void *user, dio_severity severity, const char *message) {
    (void)user, (void)severity, (void)message;
}

fuzz_trial fuzz_try(fuzz_trial trial) {
    const fuzz_sample *sample = trial.sample;
    bool staged = sample->traits & FUZZ_FILE && !trial.path;
    if (staged) {
        trial.path = test_path(sample->name);
        test_overwrite(trial.path, trial.bytes.data, trial.bytes.size);
    }
    uint8_t *exact = malloc(DIO_MAX(trial.bytes.size, 1)); /* so that a read past its end is caught */
    assert_non_null(exact);
    trial.bytes.data = trial.bytes.size ? memcpy(exact, trial.bytes.data, trial.bytes.size) : exact;
    dio_set_log(ignore_log, NULL);
    size_t live_bytes = dio_memory_get_stats().live_bytes;
    trial.accepted = sample->load(&trial);
    free(exact);
    trial.bytes = (dio_bytes){0};

    assert_true(target->keeps_an_app || dio_memory_get_stats().live_bytes == live_bytes);
    assert_in_range(dio_memory_get_stats().peak_bytes, 0, MOST_BYTES_FOR_A_SMALL_FILE);
    assert_true(trial.accepted || (trial.error.status != DIO_OK && *trial.error.message));
    if (staged) {
        test_overwrite(trial.path, sample->bytes.data, sample->bytes.size);
    }
    return trial;
}

void fuzz_note(fuzz_trial *trial, const void *bytes, size_t size) {
    trial->digest = dio_hash(bytes, size, trial->digest);
}

void fuzz_note_text(fuzz_trial *trial, const char *text) {
    fuzz_note(trial, text, text ? strlen(text) : 0);
}

bool fuzz_is_ready(fuzz_trial *trial, const dio_assets *assets, dio_load_state state) {
    assert_int_not_equal(state, DIO_LOAD_PENDING);
    if (state != DIO_LOAD_READY) {
        trial->error = *dio_assets_error(assets);
    }
    return state == DIO_LOAD_READY;
}

bool fuzz_with_document(fuzz_trial *trial, bool (*read)(fuzz_trial *trial, const dio_json *root)) {
    dio_assets *assets = dio_assets_create();
    if (!assets) {
        return dio_fail_memory(&trial->error);
    }
    dio_data file = dio_data_open(assets, trial->path);
    dio_assets_wait(assets);
    const dio_json *root = dio_data_json(assets, file);
    bool ok = fuzz_is_ready(trial, assets, root ? DIO_LOAD_READY : DIO_LOAD_FAILED) && read(trial, root);
    dio_assets_destroy(assets);
    return ok;
}
