/* fuzzer --target=NAME [--seeds=FOLDER] [LIBFUZZER'S ARGUMENTS]
 *
 * An input's first byte chooses a sample, and the rest takes that sample's place. --seeds writes the samples
 * in that form, and exits. */
#include "fuzz/target.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const char *option(char **argv, const char *prefix) {
    while (*argv && strncmp(*argv, prefix, strlen(prefix)) != 0) {
        argv++;
    }
    return *argv ? *argv + strlen(prefix) : "";
}

static void write_seeds(const char *folder) {
    const fuzz_sample *sample;
    for (uint8_t i = 0; (sample = fuzz_sample_at(i)); i++) {
        dio_buffer path = {0}, seed = {0};
        dio_buffer_format(&path, "%s/sample-%d", folder, i);
        dio_buffer_append(&seed, &i, 1);
        dio_buffer_append(&seed, sample->bytes.data, sample->bytes.size);
        test_overwrite(dio_buffer_text(&path), seed.data, seed.size);
        dio_buffer_free(&path);
        dio_buffer_free(&seed);
    }
}

static void finish(void) {
    fuzz_close();
    if (test_end(NULL) != 0) {
        abort();
    }
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    (void)argc;
    setenv("CMOCKA_TEST_ABORT", "1", true); /* so that a failed assertion is a crash, with its stack */
    assert_int_equal(test_begin(NULL), 0);
    fuzz_open(option(*argv, "--target="));
    atexit(finish);
    if (*option(*argv, "--seeds=")) {
        write_seeds(option(*argv, "--seeds="));
        exit(0);
    }
    return 0;
}

static const fuzz_sample *sample_of(const uint8_t *data) {
    return fuzz_sample_at(*data % fuzz_sample_count());
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0) {
        fuzz_try((fuzz_trial){sample_of(data), {data + 1, size - 1}, .play = true});
    }
    return 0;
}

/* libFuzzer's own changes learn from the comparisons that a parser makes, so they have a third of the turns.
 */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed) {
    dio_random random = dio_random_stream(seed, 0);
    if (size < 2) {
        return LLVMFuzzerMutate(data, size, most);
    }
    if (dio_random_below(&random, 3) == 0) {
        return 1 + LLVMFuzzerMutate(data + 1, size - 1, most - 1);
    }
    dio_buffer bytes = {0};
    dio_buffer_append(&bytes, data + 1, size - 1);
    fuzz_mutate(sample_of(data), &bytes, &random);
    if (bytes.size > 0 && bytes.size < most) {
        memcpy(data + 1, bytes.data, bytes.size);
        size = 1 + bytes.size;
    }
    dio_buffer_free(&bytes);
    return size;
}
