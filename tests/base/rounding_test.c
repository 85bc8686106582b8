/* The compiler's options must keep every rounding that the source asks for: desktop and wasm agree bit for
 * bit only then. */
#include "support/test.h"

#include <diorama/math.h>

static void round_point(dio_dvec3 *out, const dio_dvec3 *in) {
    *out = (dio_dvec3){(float)in->x, (float)in->y, (float)in->z};
}

TEST(neighbouring_doubles_are_each_rounded_to_float) {
    void (*volatile unseen)(dio_dvec3 *, const dio_dvec3 *) = round_point; /* so that nothing is folded */
    dio_dvec3 rounded;
    unseen(&rounded, &(dio_dvec3){0.1, 0.2, 0.3});
    assert_true(rounded.x == 0.1f && rounded.y == 0.2f && rounded.z == 0.3f);
}

RUN_TESTS(CASE(neighbouring_doubles_are_each_rounded_to_float))
