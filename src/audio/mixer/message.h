/* All that the mixer is told. Messages flow one way and hold everything by value, so the mixer can live in
 * another thread or in another wasm instance. */
#ifndef DIO_AUDIO_MESSAGE_H
#define DIO_AUDIO_MESSAGE_H

#include <diorama/audio.h>

#define DIO_NOTE_REST INT8_MIN
#define DIO_SHORTEST_RAMP_SECONDS 0.012f /* anything quicker is heard as a click */

enum {
    DIO_FEED_SAMPLES = 480
};

typedef struct dio_patch_layer {
    dio_synth_layer settings; /* with no `notes` text, and with the defaults filled in */
    uint32_t note_count;
    int8_t notes[DIO_MAX_NOTES];
} dio_patch_layer;

/* A checked synthesiser sound. */
typedef struct dio_patch {
    float seconds; /* of one pass through its notes */
    bool held;     /* a layer never ends */
    uint32_t layer_count;
    dio_patch_layer layers[DIO_MAX_SYNTH_LAYERS];
} dio_patch;

/* A decoded file, mono or stereo. */
typedef struct dio_recording {
    int16_t *samples;
    uint32_t frames, channels, rate;
} dio_recording;

typedef enum dio_source {
    DIO_SOURCE_RECORDING,
    DIO_SOURCE_SYNTH,
    DIO_SOURCE_STREAM,
} dio_source;

typedef enum dio_control {
    DIO_CONTROL_VOLUME,
    DIO_CONTROL_PITCH,
    DIO_CONTROL_INTENSITY,
    DIO_CONTROL_FADE, /* in at the start and out at the end, whatever the volume does meanwhile */
    DIO_CONTROLS
} dio_control;

typedef struct dio_voice_setup {
    dio_source source;
    dio_bus bus;
    bool loop, positional;
    float controls[DIO_CONTROLS];
    float ears[2]; /* left and right gains */
    float reverb;
    uint32_t seed;
    union {
        dio_recording recording;
        dio_patch patch;
        struct {
            uint32_t index, rate;
        } stream;
    };
} dio_voice_setup;

typedef enum dio_message_type {
    DIO_MESSAGE_START, /* whatever `target` was playing fades out */
    DIO_MESSAGE_RAMP,  /* a voice ends when its fade reaches zero */
    DIO_MESSAGE_EARS,
    DIO_MESSAGE_BUS,
    DIO_MESSAGE_FEED,
    DIO_MESSAGE_FORGET, /* the recording's memory is about to go */
} dio_message_type;

typedef struct dio_message {
    dio_message_type type;
    uint32_t target; /* a voice's slot, a bus or a stream */
    union {
        dio_voice_setup start;
        struct {
            dio_control control;
            float value, seconds;
        } ramp;
        float ears[2];
        struct {
            uint32_t count;
            int16_t samples[DIO_FEED_SAMPLES];
        } feed;
        dio_recording forget;
    };
} dio_message;

/* The recording that a message points at, or NULL. */
static inline dio_recording *dio_message_recording(dio_message *message) {
    if (message->type == DIO_MESSAGE_START && message->start.source == DIO_SOURCE_RECORDING) {
        return &message->start.recording;
    }
    return message->type == DIO_MESSAGE_FORGET ? &message->forget : NULL;
}

#endif
