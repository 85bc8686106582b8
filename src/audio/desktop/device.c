/* The mixer in SDL's audio callback. SDL converts to whatever the hardware takes. */
#include "audio/device.h"

#include "audio/mixer/mixer.h"
#include "base/memory.h"

#include <SDL.h>

enum {
    CALLBACK_FRAMES = 512
};

struct dio_device {
    SDL_AudioDeviceID id;
    dio_mixer mixer;
};

static void fill(void *user, Uint8 *bytes, int size) {
    dio_mixer_render(user, (float *)bytes, (uint32_t)size / (2 * sizeof(float)));
}

dio_device *dio_device_open(void) {
    dio_device *device = dio_new(dio_device);
    if (device && SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        SDL_AudioSpec wanted = {DIO_AUDIO_RATE,
                                AUDIO_F32SYS,
                                2,
                                .samples = CALLBACK_FRAMES,
                                .callback = fill,
                                .userdata = &device->mixer};
        device->id = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
        if (device->id) {
            SDL_PauseAudioDevice(device->id, false);
            return device;
        }
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    dio_log(DIO_INFO, "There will be no sound: %s", device ? SDL_GetError() : "out of memory");
    dio_free(device);
    return NULL;
}

void dio_device_close(dio_device *device) {
    SDL_CloseAudioDevice(device->id);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    dio_free(device);
}

dio_device_state dio_device_get_state(const dio_device *device) {
    (void)device;
    return DIO_DEVICE_RUNNING;
}

/* The lock is held for the copy of one message, so the callback never waits long. */
void dio_device_send(dio_device *device, dio_message *message) {
    SDL_LockAudioDevice(device->id);
    dio_mixer_receive(&device->mixer, message);
    SDL_UnlockAudioDevice(device->id);
}
