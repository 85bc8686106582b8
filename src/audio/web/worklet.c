/* The entry points of mixer.wasm, which web/src/audio-worklet.js calls. */
#include "audio/mixer/mixer.h"
#include "platform/web/host.h"

enum {
    MOST_FRAMES = 1024 /* browsers ask for 128 */
};

typedef struct dio_worklet {
    dio_message message; /* first: the worklet writes each one at the address that it was given */
    dio_mixer mixer;
    float samples[2 * MOST_FRAMES];
} dio_worklet;

DIO_WEB_EXPORT size_t dio_worklet_size(void);
DIO_WEB_EXPORT void dio_worklet_receive(dio_worklet *worklet, int16_t *samples);
DIO_WEB_EXPORT const float *dio_worklet_render(dio_worklet *worklet, uint32_t frames);

size_t dio_worklet_size(void) {
    return sizeof(dio_worklet);
}

/* A message's recording has an address in the program's memory. `samples` is its copy in this one. */
void dio_worklet_receive(dio_worklet *worklet, int16_t *samples) {
    dio_recording *recording = dio_message_recording(&worklet->message);
    if (recording) {
        recording->samples = samples;
    }
    if (!recording || samples) {
        dio_mixer_receive(&worklet->mixer, &worklet->message);
    }
}

const float *dio_worklet_render(dio_worklet *worklet, uint32_t frames) {
    dio_mixer_render(&worklet->mixer, worklet->samples, frames < MOST_FRAMES ? frames : MOST_FRAMES);
    return worklet->samples;
}
