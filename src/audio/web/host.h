/* What the page does for sound. library.js forwards each call to web/src/audio.js. */
#ifndef DIO_AUDIO_WEB_HOST_H
#define DIO_AUDIO_WEB_HOST_H

#include "audio/decode.h"
#include "audio/device.h"

void dio_host_audio_open(const dio_device *device);
void dio_host_audio_close(const dio_device *device);
dio_device_state dio_host_audio_state(const dio_device *device);

/* `samples`, if not NULL, is the recording that the message points at; a size of zero forgets it. */
void dio_host_audio_send(const dio_device *device, const dio_message *message, size_t size,
                         const int16_t *samples, size_t samples_size);

/* Later calls back with `decode`, unless that has been cancelled. */
void dio_host_sound_decode(dio_sound_decode *decode, const uint8_t *bytes, size_t size);
void dio_host_sound_cancel(dio_sound_decode *decode);

#endif
