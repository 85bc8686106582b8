/* Sound: named cues from files or a synthesiser, played as voices on buses. docs/audio.md is the manual.
 *
 *     dio_audio_play_at(audio, "jump", position);
 *
 * Link diorama::audio. Use an audio object from its store's thread. A call that fails returns false or a null
 * handle, logs why, and keeps the cause for dio_assets_error. Every change is ramped, so none clicks. */
#ifndef DIORAMA_AUDIO_H
#define DIORAMA_AUDIO_H

#include <diorama/asset.h>

#ifdef __cplusplus
extern "C" {
#endif

#define DIO_AUDIO_RATE 48000 /* frames a second */
#define DIO_MAX_VOICES 64
#define DIO_MAX_STREAMS 16
#define DIO_MAX_SYNTH_LAYERS 8
#define DIO_MAX_NOTES 32

DIO_HANDLE(dio_sound);
DIO_HANDLE(dio_voice);

/* ---- The audio object ---- */

typedef struct dio_audio dio_audio;

typedef enum dio_audio_output {
    DIO_AUDIO_DEVICE, /* the speakers, or silence where there are none */
    DIO_AUDIO_SILENT, /* voices start and end as usual, and nothing is mixed: for headless runs */
    DIO_AUDIO_BUFFER, /* heard through dio_audio_render */
} dio_audio_output;

typedef struct dio_audio_desc {
    dio_audio_output output;
    const char *program; /* whose preferences keep the volumes; NULL keeps none, as a headless run should */
    uint32_t max_voices; /* zero means 32; at most DIO_MAX_VOICES */
} dio_audio_desc;

typedef struct dio_audio_stats {
    uint32_t voices;  /* playing or waiting to */
    uint32_t started; /* this and the next two count from creation */
    uint32_t stolen;  /* ended early to make room */
    uint32_t dropped; /* throttled, out of range, past the cap, or asked for before a browser allowed sound */
    bool audible;     /* a device or a buffer is taking what is mixed */
} dio_audio_stats;

/* NULL when memory is out. `desc` may be NULL. Destroy it before its store. */
dio_audio *dio_audio_create(dio_assets *assets, const dio_audio_desc *desc);
void dio_audio_destroy(dio_audio *audio);

/* Call it once a frame, after things have moved. With DIO_AUDIO_BUFFER, only rendering makes time pass. */
void dio_audio_update(dio_audio *audio, float seconds);

/* Mixes the next `frames` as left and right pairs from -1 to 1. The same calls give the same samples. Any
 * output but DIO_AUDIO_BUFFER gives silence. */
void dio_audio_render(dio_audio *audio, float *samples, uint32_t frames);
dio_audio_stats dio_audio_get_stats(const dio_audio *audio);

/* Where the ears are. Like a camera they face -Z, with +X on the right. */
void dio_audio_set_listener(dio_audio *audio, dio_dvec3 position, dio_quat rotation);

/* ---- Buses: the player's volumes ---- */

typedef enum dio_bus {
    DIO_BUS_EFFECTS,
    DIO_BUS_MUSIC,
    DIO_BUS_INTERFACE,
    DIO_BUS_VOICE,
    DIO_BUS_MASTER, /* all of the others, on their way to the limiter */
    DIO_BUS_COUNT
} dio_bus;

/* From 0 to 1, and 1 at first. Volumes and muting are saved, and come back in the next run. */
void dio_audio_set_volume(dio_audio *audio, dio_bus bus, float volume);
float dio_audio_volume(const dio_audio *audio, dio_bus bus);
void dio_audio_set_muted(dio_audio *audio, bool muted);
bool dio_audio_muted(const dio_audio *audio);

/* ---- Sound files: assets like any other, released with dio_release ---- */

typedef struct dio_sound_desc {
    const char *path;  /* a WAV or Ogg Vorbis file; in a browser, a URL */
    const void *bytes; /* copied. If given, `path` only names the sound */
    size_t size;
} dio_sound_desc;

/* Starts a load and returns at once. While a path is open, opening it again shares the sound. */
dio_sound dio_sound_open(dio_assets *assets, const dio_sound_desc *desc);
dio_load_state dio_sound_state(const dio_assets *assets, dio_sound sound);

/* The problems of a settled load; NULL before that. It lasts as long as the sound. */
const dio_report *dio_sound_report(const dio_assets *assets, dio_sound sound);

/* Zero until it is ready. */
float dio_sound_seconds(const dio_assets *assets, dio_sound sound);

/* ---- The synthesiser ---- */

typedef enum dio_wave {
    DIO_WAVE_SINE,
    DIO_WAVE_TRIANGLE,
    DIO_WAVE_SAW,
    DIO_WAVE_SQUARE,
    DIO_WAVE_NOISE,
} dio_wave;

typedef enum dio_synth_filter {
    DIO_SYNTH_UNFILTERED,
    DIO_SYNTH_LOW_PASS,
    DIO_SYNTH_BAND_PASS,
    DIO_SYNTH_HIGH_PASS,
} dio_synth_filter;

/* One wave through one filter and one envelope. Times are seconds and frequencies are hertz. */
typedef struct dio_synth_layer {
    dio_wave wave;
    float volume;
    float hz, end_hz; /* the pitch glides from one to the other over a note; an end of zero means no glide */

    float delay;  /* before the first note */
    float attack; /* to full volume */
    float decay;  /* from there to silence. Zero holds the note for ever, which makes the cue a bed */

    dio_synth_filter filter;
    float cutoff, end_cutoff; /* glides as the pitch does */
    float resonance;          /* the filter's Q; zero means 0.7 */

    float fm_ratio, fm_depth; /* a second sine bends the phase, for bells and keys; it fades with the note */

    const char *notes; /* semitones above `hz`, or "." for a rest: "0 4 7 . 12". NULL means "0" */
    float step;        /* from one note to the next. A looping voice repeats them */
    float skip;        /* the chance, from 0 to 1, that a note is left out */
    bool improvise;    /* stroll among the notes rather than playing them in order */
    float scatter;     /* each note is up to this many semitones off */
    float spread;      /* each note is up to this far, from 0 to 1, to the left or right */

    /* A smooth random drift, `wander_hz` times a second, and the voice's intensity. Each takes away up to a
     * share of the volume, and moves the cutoff (or with no filter, the pitch) by up to some octaves. */
    float wander_hz, wander_volume, wander_octaves;
    float intensity_volume, intensity_octaves;
} dio_synth_layer;

/* ---- Cues: sounds by name ----
 *
 * Built in are jump, land, footstep, swing, hit, hurt, pickup, splash, thunder, win, lose and click, and the
 * beds wind, rain, water, birds, crickets and music. */

/* Start from dio_cue_defaults(), and give one of `path`, `sound` and `layers`. */
typedef struct dio_cue_desc {
    const char *name;
    const char *path; /* opened as dio_sound_open does */
    dio_sound sound;  /* the cue holds its own reference */
    const dio_synth_layer *layers;
    uint32_t layer_count;
    dio_bus bus;
    float volume;
    float throttle;  /* seconds after a start in which the cue will not start again */
    float variation; /* each voice is up to this many semitones off, so that repeats differ */
    float reverb;    /* from 0 to 1 */
    bool loop;
} dio_cue_desc;

/* Full volume, on the effects bus. */
dio_cue_desc dio_cue_defaults(const char *name);

/* Adds a cue, copying what it needs. One of the same name is replaced, and its voices end. */
bool dio_audio_define(dio_audio *audio, const dio_cue_desc *desc);

/* Defines the cues in a document or, if it has a mistake, none of them. Its problems are logged and stay in
 * its report, and its paths are relative to its name. NULL, as dio_data_json gives for a failed load, fails.
 */
bool dio_audio_define_json(dio_audio *audio, const dio_json *root);
bool dio_audio_has(const dio_audio *audio, const char *cue);

/* ---- Voices: cues that are playing ----
 *
 * A voice's handle goes stale when it ends. It is null if the voice was dropped, which is not an error. */

/* Start from dio_voice_defaults(). */
typedef struct dio_voice_desc {
    float volume;    /* multiplies the cue's */
    float pitch;     /* 2 is an octave up, and twice as fast */
    float intensity; /* from 0 to 1: how hard a synthesised wind blows */
    float fade_in;   /* seconds */
    bool loop;       /* even if the cue does not */
    bool positional;
    dio_dvec3 position;
    float near_distance; /* full volume within this many metres, and half at twice as far */
    float far_distance;  /* silent from here on */
} dio_voice_desc;

/* Volume, pitch and intensity 1; not positional; distances of 6 and 60 m. */
dio_voice_desc dio_voice_defaults(void);

/* For a name that is not defined, the error lists those that are. A file that is still loading plays when it
 * arrives. Until a browser has had a click, tap or key, loops wait and other voices are dropped. */
dio_voice dio_voice_start(dio_audio *audio, const char *cue, const dio_voice_desc *desc);
dio_voice dio_audio_play(dio_audio *audio, const char *cue);
dio_voice dio_audio_play_at(dio_audio *audio, const char *cue, dio_dvec3 position);

/* Loops a cue on the music bus, fading out the one before. NULL ends the music; the same cue carries on. */
dio_voice dio_audio_play_music(dio_audio *audio, const char *cue, float fade_seconds);

bool dio_voice_playing(const dio_audio *audio, dio_voice voice);
void dio_voice_stop(dio_audio *audio, dio_voice voice, float fade_seconds);

/* Each reaches its value in `seconds`. */
void dio_voice_set_volume(dio_audio *audio, dio_voice voice, float volume, float seconds);
void dio_voice_set_pitch(dio_audio *audio, dio_voice voice, float pitch, float seconds);
void dio_voice_set_intensity(dio_audio *audio, dio_voice voice, float intensity, float seconds);

/* Moves a positional voice. */
void dio_voice_set_position(dio_audio *audio, dio_voice voice, dio_dvec3 position);

/* ---- Streams: live speech ---- */

/* A voice on the voice bus that plays what it is fed, at `rate` from 8,000 to 48,000, until it is stopped. */
dio_voice dio_stream_start(dio_audio *audio, uint32_t rate, const dio_voice_desc *desc);

/* Queues mono samples from -1 to 1. The stream gathers 60 ms before it speaks, to ride out uneven arrival,
 * and skips ahead when it is more than half a second behind. */
void dio_stream_feed(dio_audio *audio, dio_voice stream, const float *samples, uint32_t count);

#ifdef __cplusplus
}
#endif

#endif
