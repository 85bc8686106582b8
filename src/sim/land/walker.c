#include <diorama/walker.h>

#define RADIUS 0.3f
#define WALK_SPEED 3.2f
#define SPRINT_FACTOR 1.6f
#define RUNNING_FROM (1.3f * WALK_SPEED)
#define DASH_FACTOR 2.9f
#define DASH_SECONDS 0.22f
#define DASH_EVERY_SECONDS 1.1f
#define START_SECONDS 0.1f
#define JUMP_SPEED 7.5f
#define STEEPEST (50 * DIO_DEGREES) /* a rise of 1.2 in a tile */
#define WADING_DRAG 0.4f
#define WADING_METRES 0.5f
#define SWIM_SPEED 1.8f
#define FLOAT_METRES 0.65f   /* of its feet below the surface */
#define AFLOAT_METRES 0.5f   /* any shallower, and it is falling */
#define FOOTHOLD_METRES 0.3f /* below floating feet: with ground that near, it stands */
#define BUOYANCY_RATE 8.0f

static dio_dvec3 raised(dio_dvec3 place, float metres) {
    return dio_dvec3_offset(place, (dio_vec3){0, metres, 0});
}

void dio_walker_teleport(dio_walker *walker, dio_dvec3 feet, float heading) {
    *walker = (dio_walker){.body.heading = heading};
    dio_character_teleport(&walker->body, raised(feet, DIO_WALKER_HEIGHT / 2));
}

static void sound_the_water(dio_walker *walker, const dio_land *land, const dio_query *world) {
    dio_dvec3 middle = walker->body.position;
    float surface = dio_land_plan_water(dio_land_get_plan(land), middle);
    walker->depth = dio_maxf(surface - (float)(middle.y - DIO_WALKER_HEIGHT / 2), 0);
    float reach = DIO_WALKER_HEIGHT / 2 - RADIUS + FLOAT_METRES + FOOTHOLD_METRES - walker->depth;
    dio_cast_desc down = {middle, {0, -reach, 0}, {DIO_SHAPE_SPHERE, .radius = 0.9f * RADIUS}};
    walker->swimming = walker->depth > AFLOAT_METRES && (reach <= 0 || !dio_cast(world, &down, NULL));
}

/* A critically damped spring, stepped implicitly so that it is stable at any tick. */
static void float_up(dio_walker *walker) {
    const float rate = BUOYANCY_RATE * DIO_WALKER_TICK_SECONDS;
    float pull = BUOYANCY_RATE * rate * (walker->depth - FLOAT_METRES);
    walker->body.velocity.y = (walker->body.velocity.y + pull) / ((1 + rate) * (1 + rate));
}

void dio_walker_step(dio_walker *walker, const dio_walker_input *input, const dio_land *land) {
    dio_character *body = &walker->body;
    if (!dio_land_chunk_at(land, dio_chunk_of(body->position.x), dio_chunk_of(body->position.z))) {
        return;
    }
    dio_query world = dio_land_query(land);
    sound_the_water(walker, land, &world);
    walker->dash_wait = dio_maxf(walker->dash_wait - DIO_WALKER_TICK_SECONDS, 0);
    if (input->dash && walker->dash_wait == 0 && !walker->swimming) {
        walker->dash_left = DASH_SECONDS;
        walker->dash_wait = DASH_EVERY_SECONDS;
    }
    bool dashing = walker->dash_left > 0;
    walker->dash_left = dio_maxf(walker->dash_left - DIO_WALKER_TICK_SECONDS, 0);

    dio_character_settings settings = dio_character_defaults();
    settings.radius = RADIUS;
    settings.half_height = DIO_WALKER_HEIGHT / 2 - RADIUS;
    settings.step_height = DIO_WALKER_STEP;
    settings.max_slope = STEEPEST;
    settings.jump_speed = JUMP_SPEED;
    settings.jump_cut = 1;
    settings.start_seconds = dashing ? 0 : START_SECONDS;
    settings.air_start_seconds *= !dashing;
    settings.speed = WALK_SPEED *
                     (dashing         ? DASH_FACTOR
                      : input->sprint ? SPRINT_FACTOR
                                      : 1) *
                     (1 - WADING_DRAG * dio_minf(walker->depth / WADING_METRES, 1));
    if (walker->swimming) {
        settings.speed = dio_minf(settings.speed, SWIM_SPEED);
        settings.gravity = settings.jump_speed = 0;
        float_up(walker);
    }
    dio_vec3 way = input->direction;
    if (dashing) {
        way = dio_vec3_length(way) > 0 ? dio_vec3_normalize(way)
                                       : (dio_vec3){dio_sin(body->heading), 0, dio_cos(body->heading)};
    }
    dio_character_step(body, &settings, &(dio_character_input){way, .jump = input->jump}, &world,
                       DIO_WALKER_TICK_SECONDS);
}

dio_pose dio_walker_blended_pose(const dio_walker *walker, float blend) {
    dio_pose pose = dio_character_blended_pose(&walker->body, blend);
    pose.position = raised(pose.position, -DIO_WALKER_HEIGHT / 2);
    return pose;
}

const char *dio_walker_gait(const dio_walker *walker) {
    const dio_character *body = &walker->body;
    if (walker->swimming) {
        return body->speed > SWIM_SPEED / 4 ? "swim" : "tread";
    }
    return body->state == DIO_CHARACTER_WALK && body->speed > RUNNING_FROM
               ? "run"
               : dio_character_state_name(body->state);
}
