/* An audio object that renders to a buffer, and ways to measure what it played. */
#ifndef DIO_TESTS_EAR_H
#define DIO_TESTS_EAR_H

#include "support/test.h"

#include <diorama/audio.h>

enum {
    LEFT,
    RIGHT
};

typedef struct test_ear {
    dio_assets *assets;
    dio_audio *audio;
    float *samples; /* of the latest test_listen */
    uint32_t frames;
    float last[2];
    float steepest; /* the largest step from one sample to the next, since it was last zeroed */
} test_ear;

/* With the cues "low" and "high": endless sines of 200 and 1,000 Hz, at 0.25, on the effects bus. */
test_ear test_open_ear(dio_audio_desc desc);
void test_close_ear(test_ear *ear);
void test_define_tone(test_ear *ear, const char *name, float hz, float decay, dio_bus bus);
void test_listen(test_ear *ear, float seconds);

/* Lets ramps end, and then listens for a tenth of a second. */
void test_settle(test_ear *ear);

/* The amplitude of one frequency; exact if a whole number of its cycles was heard. */
float test_level(const test_ear *ear, int side, float hz);
float test_peak(const test_ear *ear);

#endif
