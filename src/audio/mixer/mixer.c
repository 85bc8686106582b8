#include "audio/mixer/mixer.h"

#include "base/memory.h"

#define EARS_SECONDS 0.04f /* long enough to join one frame's place to the next's */

/* ---- Recordings ---- */

static float read_channel(const dio_sampler_state *sampler, uint32_t channel) {
    const dio_recording *recording = &sampler->recording;
    int32_t frames = (int32_t)recording->frames;
    int32_t whole = (int32_t)sampler->position;
    float around[4];
    for (int32_t i = 0; i < 4; i++) {
        int32_t frame = whole + i - 1;
        if (sampler->loop && (frame < 0 || frame >= frames)) {
            frame = (frame + frames) % frames;
        }
        around[i] = frame >= 0 && frame < frames
                        ? recording->samples[(uint32_t)frame * recording->channels + channel]
                        : 0;
    }
    return dio_interpolate(around, (float)(sampler->position - whole)) / DIO_SAMPLE_UNIT;
}

static bool play_recording(dio_sampler_state *sampler, float pitch, dio_block *out) {
    const dio_recording *recording = &sampler->recording;
    double step = (double)pitch * recording->rate / DIO_AUDIO_RATE;
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        out->left[i] = read_channel(sampler, 0);
        out->right[i] = recording->channels == 2 ? read_channel(sampler, 1) : out->left[i];
        sampler->position += step;
        if (sampler->position >= recording->frames) {
            if (!sampler->loop) {
                return false;
            }
            sampler->position = fmod(sampler->position, recording->frames);
        }
    }
    return true;
}

/* ---- Mixing ---- */

static float voice_gain(const dio_mixer *mixer, const dio_mixer_voice *voice, int ear) {
    return voice->controls[DIO_CONTROL_VOLUME].value * voice->controls[DIO_CONTROL_FADE].value *
           voice->ears[ear].value * mixer->buses[voice->bus].value;
}

static bool play_source(dio_mixer *mixer, dio_mixer_voice *voice, dio_block *out) {
    float pitch = voice->controls[DIO_CONTROL_PITCH].value;
    switch (voice->source) {
    case DIO_SOURCE_RECORDING:
        return play_recording(&voice->sampler, pitch, out);
    case DIO_SOURCE_SYNTH:
        return dio_synth_play(&voice->synth, pitch, voice->controls[DIO_CONTROL_INTENSITY].value, out);
    default:
        dio_speech_play(&mixer->streams[voice->stream], pitch, out);
        return true;
    }
}

static void mix_voice(dio_mixer *mixer, dio_mixer_voice *voice, float reverb[DIO_BLOCK_FRAMES]) {
    for (int i = 0; i < DIO_CONTROLS; i++) {
        dio_ramp_step(&voice->controls[i], DIO_BLOCK_SECONDS);
    }
    float from[2];
    for (int ear = 0; ear < 2; ear++) {
        dio_ramp_step(&voice->ears[ear], DIO_BLOCK_SECONDS);
        from[ear] = voice->gains[ear];
        voice->gains[ear] = voice_gain(mixer, voice, ear);
    }
    dio_block dry = {0};
    const dio_ramp *fade = &voice->controls[DIO_CONTROL_FADE];
    voice->active = play_source(mixer, voice, &dry) && (fade->value > 0 || fade->target > 0);
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float middle = (dry.left[i] + dry.right[i]) / 2;
        float left = (voice->positional ? middle : dry.left[i]) *
                     dio_lerp(from[0], voice->gains[0], dio_block_share(i));
        float right = (voice->positional ? middle : dry.right[i]) *
                      dio_lerp(from[1], voice->gains[1], dio_block_share(i));
        mixer->mixed.left[i] += left;
        mixer->mixed.right[i] += right;
        reverb[i] += (left + right) / 2 * voice->reverb;
    }
}

static void mix_block(dio_mixer *mixer) {
    float master = mixer->buses[DIO_BUS_MASTER].value;
    for (int bus = 0; bus < DIO_BUS_COUNT; bus++) {
        dio_ramp_step(&mixer->buses[bus], DIO_BLOCK_SECONDS);
    }
    float reverb[DIO_BLOCK_FRAMES] = {0};
    mixer->mixed = (dio_block){0};
    for (size_t i = 0; i < DIO_COUNT(mixer->voices); i++) {
        if (mixer->voices[i].active) {
            mix_voice(mixer, &mixer->voices[i], reverb);
        }
    }
    dio_reverb_add(&mixer->reverb, reverb, &mixer->mixed);
    for (int i = 0; i < DIO_BLOCK_FRAMES; i++) {
        float gain = dio_lerp(master, mixer->buses[DIO_BUS_MASTER].value, dio_block_share(i));
        mixer->mixed.left[i] *= gain;
        mixer->mixed.right[i] *= gain;
    }
    dio_limit(&mixer->limiter, &mixer->mixed);
}

void dio_mixer_render(dio_mixer *mixer, float *samples, uint32_t frames) {
    for (uint32_t i = 0; i < frames; i++, mixer->unread--) {
        if (mixer->unread == 0) {
            mix_block(mixer);
            mixer->unread = DIO_BLOCK_FRAMES;
        }
        *samples++ = mixer->mixed.left[DIO_BLOCK_FRAMES - mixer->unread];
        *samples++ = mixer->mixed.right[DIO_BLOCK_FRAMES - mixer->unread];
    }
}

/* ---- Messages ---- */

static float loudness(const dio_mixer_voice *voice) {
    return voice->active ? voice->gains[0] + voice->gains[1] : -1;
}

/* Moves a voice out of its slot, to fade where the quietest tail was. */
static void evict(dio_mixer *mixer, const dio_mixer_voice *voice) {
    dio_mixer_voice *tail = &mixer->voices[DIO_MAX_VOICES];
    for (size_t i = DIO_MAX_VOICES; i < DIO_COUNT(mixer->voices); i++) {
        tail = loudness(&mixer->voices[i]) < loudness(tail) ? &mixer->voices[i] : tail;
    }
    *tail = *voice;
    dio_ramp_aim(&tail->controls[DIO_CONTROL_FADE], 0, DIO_SHORTEST_RAMP_SECONDS);
}

static void start_voice(dio_mixer *mixer, dio_mixer_voice *voice, const dio_voice_setup *setup) {
    if (voice->active) {
        evict(mixer, voice);
    }
    *voice = (dio_mixer_voice){true, setup->positional, setup->source, setup->bus, .reverb = setup->reverb};
    for (int i = 0; i < DIO_CONTROLS; i++) {
        voice->controls[i] = dio_ramp_at(setup->controls[i]);
    }
    for (int ear = 0; ear < 2; ear++) {
        voice->ears[ear] = dio_ramp_at(setup->ears[ear]);
        voice->gains[ear] = voice_gain(mixer, voice, ear);
    }
    if (setup->source == DIO_SOURCE_RECORDING) {
        voice->sampler = (dio_sampler_state){setup->recording, 0, setup->loop};
    } else if (setup->source == DIO_SOURCE_SYNTH) {
        dio_synth_start(&voice->synth, setup);
    } else {
        voice->stream = setup->stream.index;
        dio_speech_start(&mixer->streams[voice->stream], setup->stream.rate);
    }
}

static void forget(dio_mixer *mixer, const int16_t *samples) {
    for (size_t i = 0; i < DIO_COUNT(mixer->voices); i++) {
        dio_mixer_voice *voice = &mixer->voices[i];
        if (voice->source == DIO_SOURCE_RECORDING && voice->sampler.recording.samples == samples) {
            voice->active = false;
        }
    }
}

static void aim_bus(dio_ramp *bus, float volume, float seconds) {
    dio_ramp_aim(bus, volume, seconds);
    dio_ramp_step(bus, 0); /* one that takes no time applies to the voices that start next */
}

void dio_mixer_receive(dio_mixer *mixer, const dio_message *message) {
    dio_mixer_voice *voice = &mixer->voices[message->target];
    switch (message->type) {
    case DIO_MESSAGE_START:
        start_voice(mixer, voice, &message->start);
        break;
    case DIO_MESSAGE_RAMP:
        dio_ramp_aim(&voice->controls[message->ramp.control], message->ramp.value, message->ramp.seconds);
        break;
    case DIO_MESSAGE_EARS:
        dio_ramp_aim(&voice->ears[0], message->ears[0], EARS_SECONDS);
        dio_ramp_aim(&voice->ears[1], message->ears[1], EARS_SECONDS);
        break;
    case DIO_MESSAGE_BUS:
        aim_bus(&mixer->buses[message->target], message->ramp.value, message->ramp.seconds);
        break;
    case DIO_MESSAGE_FEED:
        dio_speech_feed(&mixer->streams[message->target], message->feed.samples, message->feed.count);
        break;
    case DIO_MESSAGE_FORGET:
        forget(mixer, message->forget.samples);
        break;
    }
}
