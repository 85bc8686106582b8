/* The town, as its tests open it. */
#ifndef DIO_TESTS_TOWN_VISIT_H
#define DIO_TESTS_TOWN_VISIT_H

#include "town.h"

#include "support/hands.h"
#include "support/stage.h"

#define WORLD TEST_PROGRAMS "/../worlds/town"

static town t;

/* `t` has been given its flags. */
static inline void open_town(uint32_t width, uint32_t height) {
    dio_app_desc desc = town_app(&t);
    desc.headless = true;
    desc.width = width;
    desc.height = height;
    test_steps(dio_app_create(&desc, NULL), 3);
    assert_string_equal(test_log(), "");
}

#endif
