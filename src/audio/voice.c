/* Which voices play: starting, the cap, ramps and endings. */
#include "audio/audio.h"
#include "audio/sound.h"
#include "base/memory.h"

#define LOUDEST_VOLUME 16.0f
#define WIDEST_PITCH 16.0f
#define LONGEST_RAMP_SECONDS 3600.0f
#define LATE_START_SECONDS 0.25f /* the fade of a loop that had to wait for the speakers */

dio_voice_desc dio_voice_defaults(void) {
    return (dio_voice_desc){.volume = 1, .pitch = 1, .intensity = 1, .near_distance = 6, .far_distance = 60};
}

/* ---- Slots ---- */

bool dio_voice_playing(const dio_audio *audio, dio_voice voice) {
    return voice.index < DIO_MAX_VOICES && dio_slot_taken(&audio->slots[voice.index]) &&
           audio->slots[voice.index].generation == voice.generation;
}

static dio_voice_slot *slot_of(dio_audio *audio, dio_voice voice) {
    return dio_voice_playing(audio, voice) ? &audio->slots[voice.index] : NULL;
}

static uint32_t index_of(const dio_audio *audio, const dio_voice_slot *slot) {
    return (uint32_t)(slot - audio->slots);
}

static void vacate(dio_audio *audio, dio_voice_slot *slot) {
    slot->generation++;
    audio->stats.voices--;
}

static void send_ramp(dio_audio *audio, const dio_voice_slot *slot, dio_control control) {
    const dio_ramp *ramp = &slot->controls[control];
    if (slot->sent) {
        dio_audio_send(audio, &(dio_message){DIO_MESSAGE_RAMP, index_of(audio, slot),
                                             .ramp = {control, ramp->target, ramp->seconds}});
    }
}

static void aim(dio_audio *audio, dio_voice_slot *slot, dio_control control, float value, float seconds) {
    dio_ramp_aim(&slot->controls[control], value,
                 dio_clamp(seconds, DIO_SHORTEST_RAMP_SECONDS, LONGEST_RAMP_SECONDS));
    send_ramp(audio, slot, control);
}

/* Frees the slot now. The mixer still takes a moment to fade the voice. */
static void cut(dio_audio *audio, dio_voice_slot *slot) {
    aim(audio, slot, DIO_CONTROL_FADE, 0, 0);
    vacate(audio, slot);
}

/* A user's value, within the control's range and with the cue's share in it. */
static float control_value(const dio_voice_slot *slot, dio_control control, float value) {
    if (control == DIO_CONTROL_PITCH) {
        return dio_clamp(value * slot->base_pitch, 1 / WIDEST_PITCH, WIDEST_PITCH);
    }
    return control == DIO_CONTROL_VOLUME ? dio_clamp(value, 0, LOUDEST_VOLUME) * slot->base_volume
                                         : dio_clamp(value, 0, 1);
}

/* ---- Sources ---- */

static const dio_cue *cue_of(const dio_audio *audio, const dio_voice_slot *slot) {
    return &audio->cues.items[slot->cue];
}

static dio_load_state source_state(const dio_audio *audio, const dio_voice_slot *slot) {
    return slot->source == DIO_SOURCE_RECORDING ? dio_sound_state(audio->assets, cue_of(audio, slot)->sound)
                                                : DIO_LOAD_READY;
}

/* From 1 as it starts to 0 as it ends. */
static float share_left(const dio_audio *audio, const dio_voice_slot *slot) {
    if (slot->desc.loop || slot->played == 0) {
        return 1;
    }
    const dio_cue *cue = cue_of(audio, slot);
    return 1 -
           slot->played / (cue->patch ? cue->patch->seconds : dio_sound_seconds(audio->assets, cue->sound));
}

static void send_start(dio_audio *audio, dio_voice_slot *slot) {
    dio_message message = {DIO_MESSAGE_START, index_of(audio, slot),
                           .start = {slot->source, slot->bus, slot->desc.loop, slot->desc.positional,
                                     .ears = {slot->ears[0], slot->ears[1]}, .seed = slot->seed}};
    dio_voice_setup *setup = &message.start;
    if (slot->source == DIO_SOURCE_STREAM) {
        setup->stream.index = slot->stream;
        setup->stream.rate = slot->stream_rate;
    } else if (slot->source == DIO_SOURCE_SYNTH) {
        setup->patch = *cue_of(audio, slot)->patch;
    } else {
        setup->recording = dio_sound_data_of(audio->assets, cue_of(audio, slot)->sound)->recording;
    }
    setup->reverb = slot->source == DIO_SOURCE_STREAM ? 0 : cue_of(audio, slot)->reverb;
    for (int i = 0; i < DIO_CONTROLS; i++) {
        setup->controls[i] = slot->controls[i].value;
    }
    dio_audio_send(audio, &message);
    slot->sent = true;
    for (int i = 0; i < DIO_CONTROLS; i++) {
        if (slot->controls[i].value != slot->controls[i].target) {
            send_ramp(audio, slot, (dio_control)i);
        }
    }
}

static void refresh(dio_audio *audio, dio_voice_slot *slot, dio_device_state state) {
    float ears[2];
    dio_listener_hear(audio, &slot->desc, ears);
    bool moved = ears[0] != slot->ears[0] || ears[1] != slot->ears[1];
    slot->ears[0] = ears[0];
    slot->ears[1] = ears[1];
    if (slot->sent && moved) {
        dio_audio_send(audio,
                       &(dio_message){DIO_MESSAGE_EARS, index_of(audio, slot), .ears = {ears[0], ears[1]}});
    } else if (!slot->sent && !slot->stopping && state == DIO_DEVICE_RUNNING &&
               source_state(audio, slot) == DIO_LOAD_READY) {
        if (slot->desc.loop && slot->played > 0) {
            dio_ramp *fade = &slot->controls[DIO_CONTROL_FADE];
            *fade = (dio_ramp){0, 1, dio_maxf(slot->desc.fade_in, LATE_START_SECONDS)};
        }
        slot->played = 0;
        send_start(audio, slot);
    }
}

void dio_voices_refresh(dio_audio *audio) {
    dio_device_state state = dio_audio_state(audio);
    for (dio_voice_slot *slot = audio->slots; slot < audio->slots + DIO_MAX_VOICES; slot++) {
        if (dio_slot_taken(slot)) {
            refresh(audio, slot, state);
        }
    }
}

/* Returns false when the voice is over. */
static bool advance(const dio_audio *audio, dio_voice_slot *slot, float seconds) {
    dio_load_state state = source_state(audio, slot);
    if (state != DIO_LOAD_READY) {
        return state == DIO_LOAD_PENDING && !slot->stopping;
    }
    float pitch = slot->controls[DIO_CONTROL_PITCH].value;
    for (int i = 0; i < DIO_CONTROLS; i++) {
        dio_ramp_step(&slot->controls[i], seconds);
    }
    slot->played += seconds * (pitch + slot->controls[DIO_CONTROL_PITCH].value) / 2;
    return share_left(audio, slot) > 0 && !(slot->stopping && slot->controls[DIO_CONTROL_FADE].value == 0);
}

void dio_voices_advance(dio_audio *audio, float seconds) {
    for (dio_voice_slot *slot = audio->slots; slot < audio->slots + DIO_MAX_VOICES; slot++) {
        if (dio_slot_taken(slot) && !advance(audio, slot, seconds)) {
            vacate(audio, slot);
        }
    }
}

void dio_voices_end_cue(dio_audio *audio, uint32_t cue) {
    for (dio_voice_slot *slot = audio->slots; slot < audio->slots + DIO_MAX_VOICES; slot++) {
        if (dio_slot_taken(slot) && slot->source != DIO_SOURCE_STREAM && slot->cue == cue) {
            cut(audio, slot);
        }
    }
}

/* ---- Starting ---- */

/* How much a voice would be missed. A loop would not come back, so it is never given up. */
static float worth(const dio_audio *audio, const dio_voice_slot *slot) {
    if (slot->stopping || slot->desc.loop) {
        return slot->stopping ? 0 : INFINITY;
    }
    return slot->controls[DIO_CONTROL_VOLUME].target * dio_maxf(slot->ears[0], slot->ears[1]) *
           share_left(audio, slot);
}

/* At the cap, ends the voice that is worth least, unless that is the newcomer. */
static bool make_room(dio_audio *audio, const dio_voice_slot *newcomer) {
    if (audio->stats.voices < audio->max_voices) {
        return true;
    }
    dio_voice_slot *least = NULL;
    for (dio_voice_slot *slot = audio->slots; slot < audio->slots + DIO_MAX_VOICES; slot++) {
        least = dio_slot_taken(slot) && (!least || worth(audio, slot) < worth(audio, least)) ? slot : least;
    }
    if (!least || isinf(worth(audio, least)) || worth(audio, least) > worth(audio, newcomer)) {
        return false;
    }
    cut(audio, least);
    audio->stats.stolen++;
    return true;
}

static dio_voice drop(dio_audio *audio) {
    audio->stats.dropped++;
    return (dio_voice){0};
}

dio_voice dio_voice_admit(dio_audio *audio, dio_voice_slot *voice) {
    dio_voice_desc *desc = &voice->desc;
    const float values[] = {desc->volume, desc->pitch, desc->intensity};
    for (int i = 0; i < DIO_CONTROL_FADE; i++) {
        voice->controls[i] = dio_ramp_at(control_value(voice, (dio_control)i, values[i]));
    }
    desc->fade_in = dio_clamp(desc->fade_in, 0, LONGEST_RAMP_SECONDS);
    desc->near_distance = dio_maxf(desc->near_distance, 0);
    voice->controls[DIO_CONTROL_FADE] = (dio_ramp){desc->fade_in > 0 ? 0 : 1, 1, desc->fade_in};
    voice->seed = (uint32_t)dio_splitmix_bits(&audio->random);
    dio_listener_hear(audio, desc, voice->ears);

    dio_device_state state = dio_audio_state(audio);
    bool unheard = state == DIO_DEVICE_BLOCKED || voice->ears[0] + voice->ears[1] == 0;
    if ((unheard && !desc->loop) || source_state(audio, voice) == DIO_LOAD_FAILED ||
        !make_room(audio, voice)) {
        return drop(audio);
    }
    do {
        audio->last_slot = (audio->last_slot + 1) % DIO_MAX_VOICES;
    } while (dio_slot_taken(&audio->slots[audio->last_slot]));
    dio_voice_slot *slot = &audio->slots[audio->last_slot];
    voice->generation = slot->generation + 1;
    *slot = *voice;
    audio->stats.voices++;
    audio->stats.started++;
    refresh(audio, slot, state);
    return (dio_voice){audio->last_slot, slot->generation};
}

static dio_voice start_cue(dio_audio *audio, dio_cue *cue, dio_bus bus, const dio_voice_desc *desc) {
    if (audio->clock < cue->free_at) {
        return drop(audio);
    }
    dio_voice_slot slot = {
        .cue = (uint32_t)(cue - audio->cues.items),
        .source = cue->patch ? DIO_SOURCE_SYNTH : DIO_SOURCE_RECORDING,
        .bus = bus,
        .desc = desc ? *desc : dio_voice_defaults(),
        .base_volume = cue->volume,
        .base_pitch = exp2f(dio_splitmix_range(&audio->random, -1, 1) * cue->variation / 12),
    };
    slot.desc.loop |= cue->loop;
    dio_voice voice = dio_voice_admit(audio, &slot);
    if (!dio_is_null(voice)) {
        cue->free_at = audio->clock + cue->throttle;
    }
    return voice;
}

dio_voice dio_voice_start(dio_audio *audio, const char *cue, const dio_voice_desc *desc) {
    dio_cue *found = dio_cue_find(audio, cue);
    return found ? start_cue(audio, found, found->bus, desc) : (dio_voice){0};
}

dio_voice dio_audio_play(dio_audio *audio, const char *cue) {
    return dio_voice_start(audio, cue, NULL);
}

dio_voice dio_audio_play_at(dio_audio *audio, const char *cue, dio_dvec3 position) {
    dio_voice_desc desc = dio_voice_defaults();
    desc.positional = true;
    desc.position = position;
    return dio_voice_start(audio, cue, &desc);
}

dio_voice dio_audio_play_music(dio_audio *audio, const char *cue, float fade_seconds) {
    dio_cue *next = cue ? dio_cue_find(audio, cue) : NULL;
    if (cue && !next) {
        return (dio_voice){0};
    }
    const dio_voice_slot *playing = slot_of(audio, audio->music);
    if (!playing || playing->stopping || cue_of(audio, playing) != next) {
        dio_voice_desc desc = dio_voice_defaults();
        desc.loop = true;
        desc.fade_in = fade_seconds;
        dio_voice_stop(audio, audio->music, fade_seconds);
        audio->music = next ? start_cue(audio, next, DIO_BUS_MUSIC, &desc) : (dio_voice){0};
    }
    return audio->music;
}

/* ---- Changing ---- */

void dio_voice_stop(dio_audio *audio, dio_voice voice, float fade_seconds) {
    dio_voice_slot *slot = slot_of(audio, voice);
    if (slot && !(fade_seconds > 0)) {
        cut(audio, slot);
    } else if (slot && (!slot->stopping || fade_seconds < slot->controls[DIO_CONTROL_FADE].seconds)) {
        slot->stopping = true;
        aim(audio, slot, DIO_CONTROL_FADE, 0, fade_seconds);
    }
}

static void set_control(dio_audio *audio, dio_voice voice, dio_control control, float value, float seconds) {
    dio_voice_slot *slot = slot_of(audio, voice);
    if (!slot) {
        return;
    }
    const dio_ramp *ramp = &slot->controls[control];
    value = control_value(slot, control, value);
    if (value != ramp->target ||
        seconds < ramp->seconds) { /* so a call every frame does not put off arrival */
        aim(audio, slot, control, value, seconds);
    }
}

void dio_voice_set_volume(dio_audio *audio, dio_voice voice, float volume, float seconds) {
    set_control(audio, voice, DIO_CONTROL_VOLUME, volume, seconds);
}

void dio_voice_set_pitch(dio_audio *audio, dio_voice voice, float pitch, float seconds) {
    set_control(audio, voice, DIO_CONTROL_PITCH, pitch, seconds);
}

void dio_voice_set_intensity(dio_audio *audio, dio_voice voice, float intensity, float seconds) {
    set_control(audio, voice, DIO_CONTROL_INTENSITY, intensity, seconds);
}

void dio_voice_set_position(dio_audio *audio, dio_voice voice, dio_dvec3 position) {
    dio_voice_slot *slot = slot_of(audio, voice);
    if (slot) {
        slot->desc.position = position;
    }
}
