#include "play/animator.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"
#include "scene/scene.h"

#include <stdio.h>

#define DEFAULT_FADE_SECONDS 0.15f
#define ACTION_FADE_SHARE 0.4f /* an action must answer its button at once */
#define SLOWEST_STRIDE 0.35f   /* of a gait's own pace */
#define FASTEST_STRIDE 2.0f

struct dio_animator {
    dio_scene *scene;
    dio_animator_desc desc;
    uint64_t gait; /* a hash of its clip's name; zero when none is playing */
    bool striding;
    float footfall;
    int foot; /* the one that landed last */
    bool stepped;
    char action[64]; /* empty when there is none */
    float action_time, action_seconds, action_speed;
    bool holds;
};

static const char *own_clip(const dio_assets *assets, dio_model model, const char *name, float *seconds) {
    for (int folded = 0; name && folded < 2; folded++) {
        const char *clip;
        for (uint32_t i = 0; (clip = dio_model_name(assets, model, DIO_MODEL_CLIPS, i)); i++) {
            if (folded ? dio_text_same_folded(clip, name) : strcmp(clip, name) == 0) {
                *seconds = dio_model_clip_seconds(assets, model, i);
                return clip;
            }
        }
    }
    return NULL;
}

dio_named_clip dio_clip_named(const dio_assets *assets, const dio_animator_desc *desc, const char *name) {
    dio_named_clip found = {{name, name}};
    for (uint32_t i = 0; i < desc->alias_count; i++) {
        found.alias = strcmp(desc->aliases[i].meaning, name) == 0 ? desc->aliases[i] : found.alias;
    }
    found.alias.clip =
        own_clip(assets, desc->model, found.alias.clip ? found.alias.clip : name, &found.seconds);
    return found;
}

dio_animator *dio_animator_create(dio_scene *scene, const dio_animator_desc *desc) {
    dio_animator *animator = dio_copy(&(dio_animator){scene, *desc}, sizeof *animator);
    if (animator && desc->fade_seconds <= 0) {
        animator->desc.fade_seconds = DEFAULT_FADE_SECONDS;
    }
    return animator;
}

void dio_animator_destroy(dio_animator *animator) {
    dio_free(animator);
}

static dio_named_clip choose_gait(const dio_animator *animator, const char *gait) {
    static const char *const FALLBACKS[][4] = {
        {"run", "walk", "idle"},
        {"walk", "run", "idle"},
        {"jump", "fall", "walk", "idle"},
        {"fall", "jump", "walk", "idle"},
    };
    const char *const *names = (const char *[4]){gait, "idle"};
    for (size_t i = 0; i < DIO_COUNT(FALLBACKS); i++) {
        names = strcmp(FALLBACKS[i][0], gait) == 0 ? FALLBACKS[i] : names;
    }
    dio_named_clip found = {0};
    for (int i = 0; i < 4 && names[i] && !found.alias.clip; i++) {
        found = dio_clip_named(animator->scene->assets, &animator->desc, names[i]);
    }
    return found;
}

static bool start_gait(dio_animator *animator, const dio_named_clip *gait, bool striding) {
    bool in_step = striding && animator->striding && animator->gait;
    bool first = !dio_entity_clip(animator->scene, animator->desc.entity, NULL);
    dio_play_desc play = {
        gait->alias.clip,
        first ? 0 : animator->desc.fade_seconds,
        (gait->alias.footfall - (in_step ? animator->footfall : 0)) * gait->seconds,
        .once = strcmp(gait->alias.meaning, "jump") == 0,
        .in_step = in_step,
    };
    animator->foot = in_step ? animator->foot : 0;
    animator->footfall = gait->alias.footfall;
    animator->striding = striding;
    return dio_entity_play(animator->scene, animator->desc.entity, &play);
}

static void keep_pace(dio_animator *animator, const dio_named_clip *gait, float speed) {
    bool paced = animator->striding && gait->alias.speed > 0;
    dio_entity_set_clip_speed(animator->scene, animator->desc.entity,
                              paced ? dio_clamp(speed / gait->alias.speed, SLOWEST_STRIDE, FASTEST_STRIDE)
                                    : 1);
    float time = 0;
    if (animator->striding && gait->seconds > 0 &&
        dio_entity_clip(animator->scene, animator->desc.entity, &time)) {
        int foot = (int)(2 * (time / gait->seconds - animator->footfall + 1)) % 2;
        animator->stepped = foot != animator->foot;
        animator->foot = foot;
    }
}

void dio_animator_update(dio_animator *animator, const char *gait, float speed, float seconds) {
    animator->stepped = false;
    if (dio_animator_busy(animator)) {
        animator->action_time =
            dio_minf(animator->action_time + seconds * animator->action_speed, animator->action_seconds);
        if (animator->holds || animator->action_time < animator->action_seconds) {
            return;
        }
        dio_animator_resume(animator);
    }
    dio_named_clip chosen = choose_gait(animator, gait);
    if (!chosen.alias.clip) {
        if (dio_entity_clip(animator->scene, animator->desc.entity, NULL)) {
            dio_entity_stop(animator->scene, animator->desc.entity, NULL, animator->desc.fade_seconds);
        }
        animator->gait = 0;
        return;
    }
    uint64_t clip = dio_hash_string(chosen.alias.clip);
    if (clip != animator->gait) {
        bool striding = strcmp(chosen.alias.meaning, "walk") == 0 || strcmp(chosen.alias.meaning, "run") == 0;
        animator->gait = start_gait(animator, &chosen, striding) ? clip : 0; /* or it is tried again */
    }
    keep_pace(animator, &chosen, speed);
}

bool dio_animator_play(dio_animator *animator, const char *name, const dio_act_desc *desc) {
    dio_named_clip action = dio_clip_named(animator->scene->assets, &animator->desc, name);
    float speed = desc && desc->speed > 0 ? desc->speed : 1;
    dio_play_desc play = {action.alias.clip ? action.alias.clip : name,
                          animator->desc.fade_seconds * ACTION_FADE_SHARE, .speed = speed, .once = true};
    if (!dio_entity_play(animator->scene, animator->desc.entity, &play)) {
        return false;
    }
    dio_entity_set_clip_speed(animator->scene, animator->desc.entity, 1);
    snprintf(animator->action, sizeof animator->action, "%s", name);
    animator->action_time = 0;
    animator->action_seconds = action.seconds;
    animator->action_speed = speed;
    animator->holds = desc && desc->hold;
    animator->gait = 0;
    return true;
}

void dio_animator_resume(dio_animator *animator) {
    *animator->action = 0;
}

bool dio_animator_busy(const dio_animator *animator) {
    return *animator->action != 0;
}

const char *dio_animator_action(const dio_animator *animator, float *time) {
    if (time) {
        *time = animator->action_time;
    }
    return dio_animator_busy(animator) ? animator->action : NULL;
}

bool dio_animator_stepped(const dio_animator *animator) {
    return animator->stepped;
}

const char *dio_animator_clip(const dio_animator *animator, const char *name) {
    return dio_clip_named(animator->scene->assets, &animator->desc, name).alias.clip;
}
