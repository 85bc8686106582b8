/* formats_test TARGET: what every format must withstand, on each of a target's samples. */
#include "fuzz/target.h"
#include "fuzz/variations.h"
#include "platform/fetch.h"
#include "support/trials.h"

#include <ctype.h>
#include <limits.h>
#include <locale.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    USUAL_CASES = 500,
    MOST_CHANGES = 3,
    SMALL_BYTES = 2048 /* every prefix of a target's first sample is tried, up to this size */
};

static const char *target;
static const fuzz_sample *sample;
static fuzz_trial clean;
static int mistakes;

/* Unlike an assertion it carries on, so that one run lists every sample and case that is wrong. */
DIO_PRINTF(3) static void expect(bool right, const fuzz_trial *trial, const char *format, ...) {
    if (!right) {
        va_list arguments;
        va_start(arguments, format);
        print_error("%s, with ", sample->name);
        vprint_error(format, arguments);
        print_error(": %s\n", trial->accepted ? "accepted" : trial->error.message);
        va_end(arguments);
        mistakes++;
    }
}

static fuzz_trial try_bytes(const void *bytes, size_t size) {
    return fuzz_try((fuzz_trial){sample, {bytes, size}});
}

static fuzz_trial try_path(const char *path) {
    return fuzz_try((fuzz_trial){sample, dio_buffer_bytes(&sample->bytes), path});
}

static bool is_clean(const fuzz_trial *trial) {
    return trial->accepted && trial->digest == clean.digest;
}

/* For one check of one sample. */
static long most_cases(void) {
    return (sample->cases ? sample->cases : USUAL_CASES) * test_count(1, 20);
}

static long step_through(long total) {
    return 1 + total / most_cases();
}

static void a_truncated_file_is_refused(void) {
    size_t whole = sample->bytes.size;
    while (*sample->bytes.data == '{' && sample->bytes.data[whole - 1] == '\n') {
        whole--;
    }
    size_t step = sample == fuzz_sample_at(0) && whole < SMALL_BYTES ? 1 : (size_t)step_through((long)whole);
    for (size_t size = 0; size < whole; size += step) {
        fuzz_trial trial = try_bytes(sample->bytes.data, size);
        expect(!trial.accepted || sample->traits & FUZZ_OPEN_ENDED, &trial, "its first %zu bytes", size);
    }
}

/* Returns how many were accepted. */
static long a_changed_file_is_refused_or_safe_to_use(void) {
    long accepted = 0;
    for (long round = 0; round < most_cases(); round++) {
        dio_random random = dio_random_stream(1, (int32_t)round);
        dio_buffer bytes = {0};
        dio_buffer_append(&bytes, sample->bytes.data, sample->bytes.size);
        for (long change = 0; change <= round % MOST_CHANGES; change++) {
            fuzz_mutate(sample, &bytes, &random);
        }
        accepted += fuzz_try((fuzz_trial){sample, dio_buffer_bytes(&bytes), .play = true}).accepted;
        dio_buffer_free(&bytes);
    }
    return accepted;
}

static fuzz_trial faulted;

static void load_sample(void) {
    faulted = try_bytes(sample->bytes.data, sample->bytes.size);
}

static const char *judge_load(test_fault fault) {
    dio_status cause = fault == TEST_ALLOCATION ? DIO_ERROR_MEMORY : DIO_ERROR_IO;
    bool told = sample->traits & FUZZ_SILENT || (!faulted.accepted && faulted.error.status == cause);
    return is_clean(&faulted) || (told && !test_is_harmless(fault)) ? NULL
           : faulted.accepted                                       ? "accepted"
                                                                    : faulted.error.message;
}

static void a_fault_is_an_error_or_does_no_harm(void) {
    test_effort effort = {sample->cases ? sample->cases : USUAL_CASES, sample->traits & FUZZ_BY_STACK};
    test_trials trials = {sample->name, NULL, load_sample, judge_load, .effort = effort};
    assert_true(test_survey(&trials) > 0);
    mistakes += test_try_faults(&trials);
}

static void an_untidy_file_reads_as_a_clean_one(void) {
    for (const fuzz_variation *variation = FUZZ_VARIATIONS; variation->name; variation++) {
        if (!variation->needs_json || sample->traits & FUZZ_JSON) {
            dio_buffer text = {0};
            variation->apply(dio_buffer_text(&sample->bytes), variation->how, &text);
            fuzz_trial trial = try_bytes(text.data, text.size);
            expect(is_clean(&trial), &trial, "%s", variation->name);
            dio_buffer_free(&text);
        }
    }
}

static void the_locale_changes_nothing(void) {
    test_use_decimal_comma();
    fuzz_trial trial = try_bytes(sample->bytes.data, sample->bytes.size);
    setlocale(LC_NUMERIC, "C");
    expect(is_clean(&trial), &trial, "a decimal comma");
}

static void an_extension_may_be_in_upper_case(void) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s", test_path(sample->name));
    for (char *c = strchr(strrchr(path, '/'), '.'); *c; c++) {
        *c = (char)toupper(*c);
    }
    assert_int_equal(rename(test_path(sample->name), path), 0);
    fuzz_trial trial = try_path(path);
    assert_int_equal(rename(path, test_path(sample->name)), 0);
    expect(is_clean(&trial), &trial, "an upper-case extension");
}

/* The files are there, so only the rule can refuse them. */
static void absolute_paths_and_urls_are_refused(void) {
    static const char *const STARTS[] = {"/", "%2f", "file:///", "file%3A///"};
    for (size_t i = 0; i < DIO_COUNT(STARTS); i++) {
        dio_buffer folder = {0}, text = {0};
        dio_buffer_format(&folder, "%s%s", STARTS[i], test_path(FUZZ_FOLDER) + 1);
        fuzz_respell_folder(dio_buffer_text(&sample->bytes), dio_buffer_text(&folder), &text);
        fuzz_trial trial = try_bytes(text.data, text.size);
        expect(!trial.accepted && strstr(trial.error.message, "relative"), &trial, "%s",
               dio_buffer_text(&folder));
        dio_buffer_free(&folder);
        dio_buffer_free(&text);
    }
}

static void expect_limit(const fuzz_trial *trial, const char *limit) {
    expect(!trial->accepted && (sample->traits & FUZZ_SILENT || strstr(trial->error.message, "limit of")),
           trial, "too much %s", limit);
}

static void nesting_is_read_to_its_limit_and_no_further(void) {
    for (int depth = DIO_JSON_MAX_NESTING; depth <= DIO_JSON_MAX_NESTING + 1; depth++) {
        dio_buffer text = {0};
        dio_buffer_append_text(&text, "{\"note\":");
        for (int i = 0; i < 2 * (depth - 1); i++) {
            dio_buffer_append_text(&text, i < depth - 1 ? "[" : "]");
        }
        dio_buffer_format(&text, ",%s", dio_buffer_text(&sample->bytes) + 1);
        fuzz_trial trial = try_bytes(text.data, text.size);
        if (depth == DIO_JSON_MAX_NESTING) {
            expect(is_clean(&trial), &trial, "nesting at the limit");
        } else {
            expect_limit(&trial, "nesting");
        }
        dio_buffer_free(&text);
    }
}

/* Reading the first would pass the memory that fuzz_try allows, and reading the second would never end. */
static void a_huge_file_and_a_pipe_are_refused_unread(void) {
    const char *path = test_path(sample->name);
    assert_int_equal(truncate(path, DIO_MAX_FILE_BYTES + 1), 0);
    fuzz_trial trial = try_path(path);
    expect_limit(&trial, "size");
    assert_true(remove(path) == 0 && mkfifo(path, 0600) == 0);
    trial = try_path(path);
    expect(!trial.accepted, &trial, "a pipe in its place");
    test_overwrite(path, sample->bytes.data, sample->bytes.size);
}

static long check_sample(void) {
    fuzz_trial played = fuzz_try((fuzz_trial){sample, dio_buffer_bytes(&sample->bytes), .play = true});
    clean = try_bytes(sample->bytes.data, sample->bytes.size);
    if (!played.accepted || !clean.accepted) {
        fail_msg("%s is refused: %s%s", sample->name, played.error.message, clean.error.message);
    }
    a_truncated_file_is_refused();
    if (!(sample->traits & FUZZ_SAME_CALLS)) {
        a_fault_is_an_error_or_does_no_harm();
    }
    the_locale_changes_nothing();
    if (sample->traits & FUZZ_EDITED) {
        an_untidy_file_reads_as_a_clean_one();
    }
    if (sample->traits & FUZZ_EDITED && strstr(dio_buffer_text(&sample->bytes), FUZZ_FOLDER)) {
        absolute_paths_and_urls_are_refused();
    }
    if (sample->traits & FUZZ_JSON) {
        nesting_is_read_to_its_limit_and_no_further();
    }
    if (sample->traits & FUZZ_FILE) {
        a_huge_file_and_a_pipe_are_refused_unread();
    }
    if (sample->traits & FUZZ_FILE && !(sample->traits & FUZZ_FIXED_NAME)) {
        an_extension_may_be_in_upper_case();
    }
    return a_changed_file_is_refused_or_safe_to_use();
}

TEST(every_sample_withstands_damage_faults_and_untidiness) {
    fuzz_open(target);
    long accepted = 0;
    for (size_t i = 0; (sample = fuzz_sample_at(i)); i++) {
        accepted += check_sample();
    }
    fuzz_close();
    assert_int_equal(mistakes, 0);
    assert_true(accepted > 0); /* or the changes reach nothing behind the parser */
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {CASE(every_sample_withstands_damage_faults_and_untidiness)};
    target = argc > 1 ? argv[1] : "";
    return cmocka_run_group_tests_name(target, tests, NULL, NULL) != 0;
}
