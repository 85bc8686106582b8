/* The mixer in an AudioWorklet. The page keeps all of the state, under the device's address. */
#include "audio/web/host.h"
#include "base/memory.h"

struct dio_device {
    char address;
};

dio_device *dio_device_open(void) {
    dio_device *device = dio_new(dio_device);
    if (device) {
        dio_host_audio_open(device);
    }
    return device;
}

void dio_device_close(dio_device *device) {
    dio_host_audio_close(device);
    dio_free(device);
}

dio_device_state dio_device_get_state(const dio_device *device) {
    return dio_host_audio_state(device);
}

void dio_device_send(dio_device *device, dio_message *message) {
    bool large = message->type == DIO_MESSAGE_START || message->type == DIO_MESSAGE_FEED;
    size_t size = large ? sizeof *message : offsetof(dio_message, forget) + sizeof message->forget;
    const dio_recording *recording = dio_message_recording(message);
    size_t sample_count = recording && large ? recording->frames * recording->channels : 0;
    dio_host_audio_send(device, message, size, recording ? recording->samples : NULL,
                        sample_count * sizeof(int16_t));
}
