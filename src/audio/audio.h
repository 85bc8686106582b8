/* The main thread's side of sound. It decides which voices play and where, and tells a mixer.
 *
 * The mixer never answers. This side keeps a clock of its own for each voice, so that voices end on the same
 * frame with or without speakers. Where the clocks differ, the mixer lets a sound run to its real end. */
#ifndef DIO_AUDIO_AUDIO_H
#define DIO_AUDIO_AUDIO_H

#include "audio/cue.h"
#include "audio/device.h"
#include "audio/mixer/block.h"
#include "base/array.h"
#include "base/noise.h"

typedef struct dio_voice_slot {
    uint32_t generation; /* odd while it is taken */
    uint32_t cue;        /* for all but a stream */
    dio_source source;
    dio_bus bus;
    dio_voice_desc desc; /* as it started, but for its position */
    bool sent;           /* the mixer has it */
    bool stopping;
    float base_volume, base_pitch; /* the cue's share of those controls */
    float played;                  /* seconds of the sound, at its own pitch */
    dio_ramp controls[DIO_CONTROLS];
    float ears[2];
    uint32_t seed;
    uint32_t stream, stream_rate;
} dio_voice_slot;

static inline bool dio_slot_taken(const dio_voice_slot *slot) {
    return slot->generation & 1;
}

/* A replaced cue's sound, kept until its voices have faded. */
typedef struct dio_retired_sound {
    dio_sound sound;
    double until;
} dio_retired_sound;

struct dio_audio {
    dio_assets *assets;
    dio_device *device;
    struct dio_mixer *mixer; /* for DIO_AUDIO_BUFFER */
    bool connected;          /* a mixer has been running, and knows the volumes */
    double clock;
    dio_splitmix random;
    dio_audio_stats stats;

    char *program;
    float volumes[DIO_BUS_COUNT];
    bool muted;
    uint32_t unsaved; /* a bit for each bus, and then one for `muted` */
    float unsaved_seconds;

    dio_dvec3 listener;
    dio_vec3 listener_right, listener_back;

    DIO_ARRAY(dio_cue) cues;
    DIO_ARRAY(dio_retired_sound) retired;

    dio_voice_slot slots[DIO_MAX_VOICES];
    uint32_t max_voices;
    uint32_t last_slot, last_stream; /* both are handed out in turn, so that a tail has time to end */
    dio_voice music;
};

/* audio.c */
dio_device_state dio_audio_state(dio_audio *audio);
void dio_audio_send(dio_audio *audio, dio_message *message);

/* bus.c */
void dio_buses_load(dio_audio *audio);
void dio_buses_send(dio_audio *audio, float seconds);
void dio_buses_save(dio_audio *audio);

/* cue.c. Finding a cue that is not there is a recorded failure, and gives NULL. */
dio_cue *dio_cue_find(dio_audio *audio, const char *name);
void dio_cues_release_retired(dio_audio *audio);
void dio_cues_free(dio_audio *audio);

/* voice.c: gives a slot to a voice whose source, bus, desc and bases are set, or drops it. */
dio_voice dio_voice_admit(dio_audio *audio, dio_voice_slot *voice);

/* Starts the voices that were waiting and places all of them; lets time pass; ends a cue's. */
void dio_voices_refresh(dio_audio *audio);
void dio_voices_advance(dio_audio *audio, float seconds);
void dio_voices_end_cue(dio_audio *audio, uint32_t cue);

/* listener.c: the gains with which a voice reaches each ear. */
void dio_listener_hear(const dio_audio *audio, const dio_voice_desc *voice, float ears[2]);

#endif
