/* The speakers, with a mixer of their own that runs apart from the main thread. */
#ifndef DIO_AUDIO_DEVICE_H
#define DIO_AUDIO_DEVICE_H

#include "audio/mixer/message.h"

typedef struct dio_device dio_device;

/* web/src/audio.js uses the same numbers. */
typedef enum dio_device_state {
    DIO_DEVICE_ABSENT,
    DIO_DEVICE_BLOCKED,  /* a browser awaits a gesture */
    DIO_DEVICE_STARTING, /* it has had one */
    DIO_DEVICE_RUNNING,
} dio_device_state;

/* NULL when there are no speakers. */
dio_device *dio_device_open(void);
void dio_device_close(dio_device *device);
dio_device_state dio_device_get_state(const dio_device *device);

/* For a device that is running, or once was. When this returns, a forgotten recording may be freed. */
void dio_device_send(dio_device *device, dio_message *message);

#endif
