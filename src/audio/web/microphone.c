/* getUserMedia. The page keeps all of the state, under the microphone's address. */
#include "audio/talk/microphone.h"

#include "base/memory.h"

struct dio_microphone {
    char address;
};

/* In talk.library.js. */
void dio_host_microphone_open(dio_microphone *microphone, int backlog);
dio_microphone_state dio_host_microphone_state(const dio_microphone *microphone);
bool dio_host_microphone_read(dio_microphone *microphone, float *samples);
void dio_host_talk_close(void *microphone);

dio_microphone *dio_microphone_open(void) {
    dio_microphone *microphone = dio_new(dio_microphone);
    if (microphone) {
        dio_host_microphone_open(microphone, DIO_MICROPHONE_BACKLOG);
    }
    return microphone;
}

void dio_microphone_close(dio_microphone *microphone) {
    dio_host_talk_close(microphone);
    dio_free(microphone);
}

dio_microphone_state dio_microphone_get_state(const dio_microphone *microphone) {
    return dio_host_microphone_state(microphone);
}

bool dio_microphone_read(dio_microphone *microphone, float samples[DIO_TALK_FRAMES]) {
    return dio_host_microphone_read(microphone, samples);
}
