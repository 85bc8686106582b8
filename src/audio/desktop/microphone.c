/* SDL queues what it captures, and converts from whatever the hardware gives. */
#include "audio/talk/microphone.h"

#include "base/memory.h"

#include <SDL.h>

enum {
    CAPTURE_FRAMES = 512,
    PACKET_BYTES = DIO_TALK_FRAMES * sizeof(float)
};

struct dio_microphone {
    SDL_AudioDeviceID id;
    dio_microphone_state failure; /* if there is no id */
};

dio_microphone *dio_microphone_open(void) {
    dio_microphone *microphone = dio_new(dio_microphone);
    if (!microphone) {
        return NULL;
    }
    microphone->failure = DIO_MICROPHONE_ABSENT;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return microphone;
    }
    SDL_AudioSpec wanted = {DIO_AUDIO_RATE, AUDIO_F32SYS, 1, .samples = CAPTURE_FRAMES};
    microphone->id = SDL_OpenAudioDevice(NULL, true, &wanted, NULL, 0);
    if (microphone->id) {
        SDL_PauseAudioDevice(microphone->id, false);
        return microphone;
    }
    dio_log(DIO_INFO, "The microphone did not open: %s", SDL_GetError());
    microphone->failure = SDL_GetNumAudioDevices(true) > 0 ? DIO_MICROPHONE_FAILED : DIO_MICROPHONE_ABSENT;
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    return microphone;
}

void dio_microphone_close(dio_microphone *microphone) {
    if (microphone->id) {
        SDL_CloseAudioDevice(microphone->id);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    dio_free(microphone);
}

dio_microphone_state dio_microphone_get_state(const dio_microphone *microphone) {
    if (!microphone->id) {
        return microphone->failure;
    }
    bool unplugged = SDL_GetAudioDeviceStatus(microphone->id) == SDL_AUDIO_STOPPED;
    return unplugged ? DIO_MICROPHONE_ABSENT : DIO_MICROPHONE_OPEN;
}

bool dio_microphone_read(dio_microphone *microphone, float samples[DIO_TALK_FRAMES]) {
    uint32_t waiting = SDL_GetQueuedAudioSize(microphone->id) / PACKET_BYTES;
    for (; waiting > DIO_MICROPHONE_BACKLOG; waiting--) {
        SDL_DequeueAudio(microphone->id, samples, PACKET_BYTES);
    }
    return waiting > 0 && SDL_DequeueAudio(microphone->id, samples, PACKET_BYTES) == PACKET_BYTES;
}
