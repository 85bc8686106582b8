/* Spherical interpolation without trigonometry, after Eberly, "A Fast and Accurate Algorithm for Computing
 * SLERP" (2011).
 *
 * With x = cos(angle), the weight sin(t angle) / sin(angle) is a power series in x - 1 whose coefficients
 * depend on t alone: a[0] = t and a[i] = a[i-1] (t^2 - i^2) / (i (2i + 1)). Every track that shares a
 * timeline shares t, and so the coefficients. */
#ifndef DIO_BASE_SLERP_H
#define DIO_BASE_SLERP_H

#include "base/simd.h"

#define DIO_SLERP_NEAR_UNIT 4e-4f /* of the squared length */

/* Within 0.002 radians over a half turn, and far better over less. */
enum {
    DIO_SLERP_TERMS = 6
};

/* Lane 0 weighs the first rotation and lane 1 the second. */
typedef struct dio_slerp_series {
    dio_f4 terms[DIO_SLERP_TERMS];
} dio_slerp_series;

static inline void dio_slerp_prepare(dio_slerp_series *series, float t) {
    static const float RECIPROCALS[DIO_SLERP_TERMS] = {0,         1 / 3.0f,  1 / 10.0f,
                                                       1 / 21.0f, 1 / 36.0f, 1 / 55.0f};
    dio_f4 ts = {1 - t, t, 0, 0};
    series->terms[0] = ts;
    for (int i = 1; i < DIO_SLERP_TERMS; i++) {
        series->terms[i] = series->terms[i - 1] * ((ts * ts - (float)(i * i)) * RECIPROCALS[i]);
    }
}

static inline dio_f4 dio_slerp(const dio_slerp_series *series, dio_f4 a, dio_f4 b) {
    dio_f4 cosine = dio_f4_dot(a, b);
    dio_f4 x = dio_f4_abs(cosine) - 1.0f;
    dio_f4 x2 = x * x;
    const dio_f4 *terms = series->terms;
    dio_f4 weights =
        (terms[0] + terms[1] * x) + x2 * ((terms[2] + terms[3] * x) + x2 * (terms[4] + terms[5] * x));
    dio_f4 q = a * DIO_LANE(weights, 0) + dio_f4_flip(b, cosine) * DIO_LANE(weights, 1);
    /* So near unit length, one Newton step is as exact as a root and a division, and far quicker. */
    dio_f4 excess = dio_f4_dot(q, q) - 1.0f;
    return fabsf(excess[0]) < DIO_SLERP_NEAR_UNIT ? q - q * 0.5f * excess : dio_f4_unit_quat(q);
}

#endif
