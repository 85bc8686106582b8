/* Each speaker's packets go through a jitter buffer and a decoder, to a stream at their mouth. */
#include "audio/talk/talk.h"

#define SPEAKING_SECONDS 0.3f /* after a packet */
#define FORGET_SECONDS 5.0f
#define DRAINED_SECONDS 0.7f /* of quiet, by when a stream has played all that it had */

void dio_speaker_forget(dio_speaker *speaker) {
    if (speaker->who) {
        dio_codec_destroy(speaker->decoder);
        dio_voice_stop(speaker->audio, speaker->stream, 0);
        *speaker = (dio_speaker){0};
    }
}

static void play(void *user, dio_bytes samples) {
    const dio_speaker *speaker = user;
    dio_stream_feed(speaker->audio, speaker->stream, (const float *)samples.data,
                    (uint32_t)(samples.size / sizeof(float)));
}

/* Theirs, or else a free place, or else that of one who has stopped, or else NULL. */
static dio_speaker *speaker_for(dio_talk *talk, uint64_t who) {
    dio_speaker *spare = NULL;
    for (dio_speaker *speaker = talk->speakers; speaker < talk->speakers + DIO_MAX_SPEAKERS; speaker++) {
        if (speaker->who == who) {
            return speaker;
        }
        if (!speaker->who || (!spare && speaker->jitter.quiet_seconds > DRAINED_SECONDS)) {
            spare = speaker;
        }
    }
    dio_codec *decoder = spare ? dio_codec_create(&(dio_codec_desc){false, play, spare}) : NULL;
    if (!decoder) {
        return NULL;
    }
    dio_speaker_forget(spare);
    *spare = (dio_speaker){who, talk->desc.audio, decoder};
    return spare;
}

static void place(const dio_talk *talk, dio_speaker *speaker, dio_dvec3 mouth) {
    if (dio_voice_playing(speaker->audio, speaker->stream)) {
        dio_voice_set_position(speaker->audio, speaker->stream, mouth);
        return;
    }
    dio_voice_desc desc = dio_voice_defaults();
    desc.positional = true;
    desc.position = mouth;
    desc.near_distance = talk->desc.near_distance;
    desc.far_distance = talk->desc.far_distance;
    speaker->stream = dio_stream_start(speaker->audio, DIO_AUDIO_RATE, &desc);
}

static void decode_what_is_due(dio_talk *talk, dio_speaker *speaker) {
    bool concealed;
    for (dio_bytes packet; dio_jitter_take(&speaker->jitter, &packet, &concealed);) {
        talk->status.concealed += concealed;
        talk->status.played += !concealed;
        dio_codec_put(speaker->decoder, packet);
    }
}

void dio_talk_hear(dio_talk *talk, const dio_heard *heard) {
    dio_speaker *speaker = heard->who ? speaker_for(talk, heard->who) : NULL;
    if (!speaker || !dio_jitter_put(&speaker->jitter, (uint16_t)heard->sequence, heard->packet)) {
        talk->status.discarded++;
        return;
    }
    place(talk, speaker, heard->mouth);
    decode_what_is_due(talk, speaker);
}

void dio_speakers_advance(dio_talk *talk, float seconds) {
    for (dio_speaker *speaker = talk->speakers; speaker < talk->speakers + DIO_MAX_SPEAKERS; speaker++) {
        if (!speaker->who) {
            continue;
        }
        dio_jitter_advance(&speaker->jitter, seconds);
        decode_what_is_due(talk, speaker);
        if (speaker->jitter.quiet_seconds > FORGET_SECONDS) {
            dio_speaker_forget(speaker);
        }
    }
}

bool dio_talk_speaking(const dio_talk *talk, uint64_t who) {
    for (const dio_speaker *speaker = talk->speakers; speaker < talk->speakers + DIO_MAX_SPEAKERS;
         speaker++) {
        if (speaker->who == who) {
            return speaker->jitter.started && speaker->jitter.quiet_seconds < SPEAKING_SECONDS;
        }
    }
    return false;
}
