/* The player's volumes, and keeping them between runs. */
#include "audio/audio.h"

#include <diorama/platform.h>

#define SLIDER_SECONDS 0.03f

enum {
    MUTED = DIO_BUS_COUNT /* its place among the keys and the unsaved bits */
};

static const char *const KEYS[] = {
    [DIO_BUS_EFFECTS] = "audio.effects",     [DIO_BUS_MUSIC] = "audio.music",
    [DIO_BUS_INTERFACE] = "audio.interface", [DIO_BUS_VOICE] = "audio.voice",
    [DIO_BUS_MASTER] = "audio.master",       [MUTED] = "audio.muted",
};

void dio_buses_load(dio_audio *audio) {
    for (int bus = 0; bus < DIO_BUS_COUNT; bus++) {
        audio->volumes[bus] = (float)fmin(fmax(dio_preference_number(audio->program, KEYS[bus], 1), 0), 1);
    }
    audio->muted = dio_preference_number(audio->program, KEYS[MUTED], 0) != 0;
}

void dio_buses_save(dio_audio *audio) {
    for (int key = 0; key <= MUTED; key++) {
        dio_error error;
        double value = key == MUTED ? audio->muted : audio->volumes[key];
        if (audio->unsaved >> key & 1 &&
            !dio_preference_set_number(audio->program, KEYS[key], value, &error)) {
            dio_log(DIO_WARNING, "The volumes were not saved: %s", error.message);
            break;
        }
    }
    audio->unsaved = 0;
}

void dio_buses_send(dio_audio *audio, float seconds) {
    for (uint32_t bus = 0; bus < DIO_BUS_COUNT; bus++) {
        float volume = bus == DIO_BUS_MASTER && audio->muted ? 0 : audio->volumes[bus];
        dio_audio_send(audio,
                       &(dio_message){DIO_MESSAGE_BUS, bus, .ramp = {.value = volume, .seconds = seconds}});
    }
}

static void note_change(dio_audio *audio, int key) {
    audio->unsaved |= 1u << key;
    audio->unsaved_seconds = 0;
    dio_buses_send(audio, SLIDER_SECONDS);
}

void dio_audio_set_volume(dio_audio *audio, dio_bus bus, float volume) {
    volume = dio_clamp(volume, 0, 1);
    if ((unsigned)bus < DIO_BUS_COUNT && volume != audio->volumes[bus]) {
        audio->volumes[bus] = volume;
        note_change(audio, bus);
    }
}

float dio_audio_volume(const dio_audio *audio, dio_bus bus) {
    return (unsigned)bus < DIO_BUS_COUNT ? audio->volumes[bus] : 0;
}

void dio_audio_set_muted(dio_audio *audio, bool muted) {
    if (muted != audio->muted) {
        audio->muted = muted;
        note_change(audio, MUTED);
    }
}

bool dio_audio_muted(const dio_audio *audio) {
    return audio->muted;
}
