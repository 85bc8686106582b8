/* Taylor series in doubles, with only the operations that IEEE 754 rounds exactly. */
#include <diorama/math.h>

#define PI 3.14159265358979323846

enum {
    SINE_TERMS = 8,        /* enough for 1e-13 over a quarter turn */
    ARCTANGENT_TERMS = 14, /* and for 1e-12 up to tan(pi / 8) */
};

static double wrap(double angle) {
    double turns = angle / (2 * PI);
    return (turns - rint(turns)) * (2 * PI);
}

static double sine(double angle) {
    double x = wrap(angle);
    if (fabs(x) > PI / 2) {
        x = copysign(PI, x) - x;
    }
    double sum = 1;
    for (int n = 2 * SINE_TERMS; n > 0; n -= 2) {
        sum = 1 - sum * x * x / (n * (n + 1));
    }
    return x * sum;
}

/* For a tangent from 0 to 1. Halving the angle first makes the series short. */
static double arctangent(double tangent) {
    double x = tangent / (1 + sqrt(1 + tangent * tangent));
    double sum = 0;
    for (int n = 2 * ARCTANGENT_TERMS - 1; n > 0; n -= 2) {
        sum = 1.0 / n - sum * x * x;
    }
    return 2 * x * sum;
}

float dio_sin(float angle) {
    return (float)sine(angle);
}

float dio_cos(float angle) {
    return (float)sine(angle + PI / 2);
}

float dio_atan2(float y, float x) {
    double rise = fabsf(y);
    double run = fabsf(x);
    double angle = rise == 0 ? 0 : rise <= run ? arctangent(rise / run) : PI / 2 - arctangent(run / rise);
    return (float)copysign(x < 0 ? PI - angle : angle, y);
}

float dio_wrap_angle(float angle) {
    return fabsf(angle) <= DIO_PI ? angle : (float)wrap(angle);
}
