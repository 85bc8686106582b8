/* The system's default microphone, as mono at DIO_AUDIO_RATE. */
#ifndef DIO_AUDIO_MICROPHONE_H
#define DIO_AUDIO_MICROPHONE_H

#include <diorama/talk.h>

#define DIO_MICROPHONE_BACKLOG 25 /* packets' worth that wait to be read; older ones are dropped */

typedef struct dio_microphone dio_microphone;

/* NULL only when memory is out: the state tells of any other failure. */
dio_microphone *dio_microphone_open(void);
void dio_microphone_close(dio_microphone *microphone);
dio_microphone_state dio_microphone_get_state(const dio_microphone *microphone);

/* False until there are that many. */
bool dio_microphone_read(dio_microphone *microphone, float samples[DIO_TALK_FRAMES]);

#endif
