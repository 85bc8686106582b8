#include "audio/ear.h"

void test_define_tone(test_ear *ear, const char *name, float hz, float decay, dio_bus bus) {
    dio_cue_desc cue = dio_cue_defaults(name);
    cue.layers = &(dio_synth_layer){DIO_WAVE_SINE, 0.25f, hz, .attack = 0.01f, .decay = decay};
    cue.layer_count = 1;
    cue.bus = bus;
    assert_true(dio_audio_define(ear->audio, &cue));
}

test_ear test_open_ear(dio_audio_desc desc) {
    test_ear ear = {dio_assets_create()};
    desc.output = DIO_AUDIO_BUFFER;
    ear.audio = dio_audio_create(ear.assets, &desc);
    assert_non_null(ear.audio);
    test_define_tone(&ear, "low", 200, 0, DIO_BUS_EFFECTS);
    test_define_tone(&ear, "high", 1000, 0, DIO_BUS_EFFECTS);
    return ear;
}

void test_close_ear(test_ear *ear) {
    dio_free(ear->samples);
    dio_audio_destroy(ear->audio);
    dio_assets_destroy(ear->assets);
}

void test_listen(test_ear *ear, float seconds) {
    dio_free(ear->samples);
    ear->frames = (uint32_t)lroundf(seconds * DIO_AUDIO_RATE);
    ear->samples = dio_alloc(ear->frames, 2 * sizeof(float));
    dio_audio_render(ear->audio, ear->samples, ear->frames);
    for (uint32_t i = 0; i < 2 * ear->frames; i++) {
        assert_true(isfinite(ear->samples[i]));
        ear->steepest = fmaxf(ear->steepest, fabsf(ear->samples[i] - ear->last[i % 2]));
        ear->last[i % 2] = ear->samples[i];
    }
}

void test_settle(test_ear *ear) {
    test_listen(ear, 0.06f);
    test_listen(ear, 0.1f);
}

float test_level(const test_ear *ear, int side, float hz) {
    double real = 0;
    double imaginary = 0;
    for (uint32_t i = 0; i < ear->frames; i++) {
        double angle = 2 * M_PI * hz * i / DIO_AUDIO_RATE;
        real += ear->samples[2 * i + (uint32_t)side] * cos(angle);
        imaginary += ear->samples[2 * i + (uint32_t)side] * sin(angle);
    }
    return (float)(2 * hypot(real, imaginary) / ear->frames);
}

float test_peak(const test_ear *ear) {
    float peak = 0;
    for (uint32_t i = 0; i < 2 * ear->frames; i++) {
        peak = fmaxf(peak, fabsf(ear->samples[i]));
    }
    return peak;
}
