#include "audio/talk/talk.h"

#include "base/memory.h"

#define NEAR_METRES 6.0f
#define FAR_METRES 30.0f

static void send_packet(void *user, dio_bytes packet) {
    dio_talk *talk = user;
    talk->status.sent++;
    if (talk->desc.send) {
        talk->desc.send(talk->desc.user, packet);
    }
}

dio_talk *dio_talk_create(const dio_talk_desc *desc) {
    dio_talk *talk = desc->audio ? dio_new(dio_talk) : NULL;
    if (!talk || !(talk->encoder = dio_codec_create(&(dio_codec_desc){true, send_packet, talk}))) {
        dio_free(talk);
        return NULL;
    }
    talk->desc = *desc;
    talk->desc.near_distance = desc->near_distance > 0 ? desc->near_distance : NEAR_METRES;
    talk->desc.far_distance = desc->far_distance > 0 ? desc->far_distance : FAR_METRES;
    return talk;
}

void dio_talk_destroy(dio_talk *talk) {
    if (!talk) {
        return;
    }
    dio_talk_set_microphone(talk, false);
    for (int i = 0; i < DIO_MAX_SPEAKERS; i++) {
        dio_speaker_forget(&talk->speakers[i]);
    }
    dio_codec_destroy(talk->encoder);
    dio_free(talk);
}

void dio_talk_update(dio_talk *talk, dio_sending sending, float seconds) {
    dio_talk_read_microphone(talk, sending);
    dio_speakers_advance(talk, isfinite(seconds) ? dio_maxf(seconds, 0) : 0);
}

dio_talk_stats dio_talk_get_stats(const dio_talk *talk) {
    return talk->status;
}
