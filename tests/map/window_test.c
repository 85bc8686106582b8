/* The atlas in a real window. */
#include "support/desktop.h"

#include <stdlib.h>

#define RUN "cache/diorama/atlas-" DIO_VERSION

TEST(the_window_can_be_closed_while_its_first_map_is_generated) {
    setenv("XDG_CACHE_HOME", test_path("cache"), true);
    pid_t atlas = test_start(TEST_ARGUMENTS(TEST_DIO, "run", "atlas", "--size=200x150", "--quality=low"));
    desktop d = focus_window("Atlas");
    press_close(&d);
    const test_result *result = test_finish(atlas);
    assert_int_equal(result->status, 0);
    assert_contains(result->err, "Generating a map");
    assert_false(dio_file_stamp(test_path(RUN "/manifest.json")));
    XCloseDisplay(d.display);
}

RUN_TESTS(CASE(the_window_can_be_closed_while_its_first_map_is_generated))
