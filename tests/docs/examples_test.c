/* docs.examples NAME...: runs the manual's programs, each in a new game's folder, as its page says to. */
#include "support/command.h"
#include "support/picture.h"
#include "support/test.h"

#include <stdlib.h>

enum {
    EDGE_STEP = 24, /* of 255, between two neighbours. An empty sky is smoother */
    LEAST_EDGE_PIXELS = 50
};

/* Its argument is the example's name. */
static const char SESSION[] = "export PATH=\"" TEST_PROGRAMS ":$PATH\"\n"
                              "dio new game >/dev/null\n"
                              "cd game\n"
                              "mkdir -p build/desktop\n"
                              "ln -s \"" EXAMPLES "/example.$1\" build/desktop/game\n"
                              ". \"" EXAMPLES "/extracted/$1.sh\"";

static dio_buffer read_extracted(const char *name, const char *extension) {
    dio_buffer path = {0};
    dio_buffer_format(&path, EXAMPLES "/extracted/%s.%s", name, extension);
    dio_buffer text = test_read_file(dio_buffer_text(&path));
    dio_buffer_free(&path);
    return text;
}

static int count_edge_pixels(dio_pixels picture) {
    int count = 0;
    for (int y = 0; y < (int)picture.height; y++) {
        for (int x = 1; x < (int)picture.width; x++) {
            test_color a = test_pixel(picture, x - 1, y);
            test_color b = test_pixel(picture, x, y);
            count += abs(a.r - b.r) > EDGE_STEP || abs(a.g - b.g) > EDGE_STEP || abs(a.b - b.b) > EDGE_STEP;
        }
    }
    return count;
}

static void check_picture(void) {
    dio_pixels picture = test_read_picture(test_path("game/picture.png"));
    assert_non_null(picture.rgba);
    assert_in_range(count_edge_pixels(picture), LEAST_EDGE_PIXELS, picture.width * picture.height);
    dio_free(picture.rgba);
}

static void an_example_does_what_its_page_shows(void **state) {
    const char *name = *state;
    const test_result *result = test_run("sh", "-ec", SESSION, "sh", name);
    if (result->status != 0 || strstr(result->err, "warning: ") || strstr(result->err, "error: ")) {
        fail_msg("it exited with %d, and said: %s", result->status, result->err);
    }
    dio_buffer shown = read_extracted(name, "out");
    dio_buffer commands = read_extracted(name, "sh");
    assert_string_equal(result->out, dio_buffer_text(&shown));
    if (shown.size == 0 || strstr(dio_buffer_text(&commands), "--shot")) {
        check_picture();
    }
    dio_buffer_free(&shown);
    dio_buffer_free(&commands);
}

int main(int argc, char **argv) {
    int failures = argc < 2;
    for (int i = 1; i < argc; i++) {
        const struct CMUnitTest test[] = {
            {argv[i], an_example_does_what_its_page_shows, test_begin, test_end, argv[i]}};
        failures += cmocka_run_group_tests_name(argv[i], test, NULL, NULL);
    }
    return failures != 0;
}
