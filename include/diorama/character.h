/* A walking, jumping, upright capsule.
 *
 * A step depends only on the state, the settings, the input and what the query finds, and allocates nothing.
 * So a copy of the state is a save point, and the same steps give the same bits on the desktop and in wasm.
 * Move the world's platforms first, then step its characters. Link diorama::sim. */
#ifndef DIORAMA_CHARACTER_H
#define DIORAMA_CHARACTER_H

#include <diorama/collision.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Start from dio_character_defaults(). They may change between steps. */
typedef struct dio_character_settings {
    float radius;
    float half_height;       /* of the straight part: the feet are half_height + radius below the centre */
    float speed;             /* metres a second, measured level */
    float start_seconds;     /* to reach that speed or stop, on the ground; zero is at once */
    float air_start_seconds; /* the same in the air */
    float turn_rate;         /* radians a second; zero never turns */
    float gravity;           /* downwards, so positive */
    float max_fall_speed;
    float jump_speed;
    float jump_cut;    /* multiplies the upward speed, once, when the button is let go; 1 turns that off */
    float coyote_time; /* seconds after leaving an edge in which a jump still works */
    float jump_buffer; /* seconds before landing in which a press still counts */
    float step_height; /* the highest step that it walks up; it stays grounded down one too */
    float max_slope;   /* radians; it slides down anything steeper */
    float strength;    /* it pushes bodies with the weight of this many kilograms */
    uint32_t mask;     /* the layers that block it */
    dio_collider self; /* its own presence in the world, if it has one */
} dio_character_settings;

/* A person 1.7 m tall. */
dio_character_settings dio_character_defaults(void);

/* False, with the field and the cause, unless the settings can be stepped. */
bool dio_character_check(const dio_character_settings *settings, dio_error *error);

/* How far the briefest tap and a held jump lift the feet. */
float dio_character_min_jump_rise(const dio_character_settings *settings);
float dio_character_max_jump_rise(const dio_character_settings *settings);

/* Y is ignored in all three vectors, and one that is not finite counts as zero. */
typedef struct dio_character_input {
    dio_vec3 direction; /* in the world; a length of 1 or more asks for the settings' speed */
    dio_vec3 velocity;  /* wished for on top of that, in metres a second */
    dio_vec3 face;      /* the way to turn; zero means the way that it wishes to go */
    bool jump;          /* whether the button is down now */
} dio_character_input;

typedef enum dio_character_state {
    DIO_CHARACTER_IDLE,
    DIO_CHARACTER_WALK,
    DIO_CHARACTER_JUMP,
    DIO_CHARACTER_FALL,
} dio_character_state;

/* "idle", "walk", "jump" or "fall". */
const char *dio_character_state_name(dio_character_state state);

/* Start from zero and dio_character_teleport. */
typedef struct dio_character {
    /* These three may be written: add to the velocity for a knock or a spring. */
    dio_dvec3 position; /* of the capsule's centre */
    dio_vec3 velocity;  /* its own, without a platform's; walls do not take from it */
    float heading;      /* radians about Y; zero faces +Z, as glTF models do */

    /* What the last step did. */
    dio_character_state state;
    float speed; /* level metres a second that it really covered, apart from being carried */
    bool grounded;
    bool jumped;
    float landing_speed; /* above zero only if it landed */
    dio_collider ground;
    uint64_t ground_user;
    dio_vec3 ground_normal;

    /* What the next step needs. */
    struct dio_character_memory {
        dio_dvec3 last_position;
        float last_heading;
        dio_pose ground_pose;
        float foothold;   /* the height of what it stands on, above its feet */
        dio_vec3 carried; /* the velocity of the last ground */
        float coyote_left;
        float buffer_left;
        bool jump_held;
        bool jump_uncut;
        bool placed; /* has stepped since the last teleport */
    } memory;
} dio_character;

/* Moves it on by `seconds`, which should be the same every time. Does nothing unless that is positive and the
 * settings pass dio_character_check. */
void dio_character_step(dio_character *character, const dio_character_settings *settings,
                        const dio_character_input *input, const dio_query *world, float seconds);

/* Puts its centre at `position`, at rest and with the same heading. If that is inside something, the next
 * step moves it out. */
void dio_character_teleport(dio_character *character, dio_dvec3 position);

/* Its centre and heading for drawing, `blend` of the way from the step before last (0) to the last (1). */
dio_pose dio_character_blended_pose(const dio_character *character, float blend);

/* A hash of the state, for replays. It leaves out handles, which differ between copies of a world. */
uint64_t dio_character_hash(const dio_character *character, uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
