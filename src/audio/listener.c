/* From a place in the world to a gain for each ear. */
#include "audio/audio.h"

#define WIDEST_PAN 0.92f     /* the far ear always hears something */
#define HEAD_METRES 0.5f     /* a sound that passes closer than this crosses over gradually */
#define BEHIND_LOSS 0.25f    /* the only hint, with two speakers, that a sound is at one's back */
#define FADE_FROM_SHARE 0.6f /* of the far distance */

void dio_audio_set_listener(dio_audio *audio, dio_dvec3 position, dio_quat rotation) {
    rotation = dio_quat_normalize(rotation);
    audio->listener = position;
    audio->listener_right = dio_quat_rotate(rotation, (dio_vec3){1, 0, 0});
    audio->listener_back = dio_quat_rotate(rotation, (dio_vec3){0, 0, 1});
}

void dio_listener_hear(const dio_audio *audio, const dio_voice_desc *voice, float ears[2]) {
    ears[0] = ears[1] = voice->positional ? 0 : 1;
    dio_vec3 offset = dio_dvec3_delta(voice->position, audio->listener);
    float distance = dio_vec3_length(offset);
    if (!voice->positional || !(distance < voice->far_distance)) {
        return;
    }
    dio_vec3 toward = dio_vec3_scale(offset, 1 / dio_maxf(distance, HEAD_METRES));
    float gain = distance > voice->near_distance ? voice->near_distance / distance : 1;
    gain *= 1 - dio_smoothstep(FADE_FROM_SHARE, 1, distance / voice->far_distance);
    gain *= 1 - BEHIND_LOSS * dio_clamp(dio_vec3_dot(toward, audio->listener_back), 0, 1);

    /* Equal power: the squares of the two gains have the same sum in every direction. */
    float side = WIDEST_PAN * dio_clamp(dio_vec3_dot(toward, audio->listener_right), -1, 1);
    ears[0] = gain * sqrtf(1 - side);
    ears[1] = gain * sqrtf(1 + side);
}
