/* The player's own body. It takes each input at once, and when the server disagrees about an old one, starts
 * from the server's body and takes the later ones again.
 *
 * That corrects the prediction exactly and at once. What is drawn keeps the difference as `error`, and pays
 * it back where the player will not notice. */
#include "net/client/client.h"

#define SNAP_METRES 3.0f
#define BLEND_RATE 8.0f
#define DEAD_ZONE_METRES 0.4f
#define MOST_DRAG 0.25f /* the share of a frame's progress that a correction may take back */
#define CLEARANCE_METRES 0.25f
#define STILL_SPEED 0.05f

static struct dio_predicted_tick *tick_of(dio_prediction *p, uint32_t number) {
    return &p->history[number % DIO_COUNT(p->history)];
}

static dio_dvec3 predicted_feet(const dio_prediction *p) {
    return dio_walker_blended_pose(&p->walker, p->owed_seconds / DIO_WALKER_TICK_SECONDS).position;
}

/* Moves the prediction, and not what is drawn. */
static void adopt(dio_prediction *p, const dio_walker *walker) {
    dio_dvec3 drawn = dio_dvec3_offset(predicted_feet(p), p->error);
    p->walker = *walker;
    p->last_feet = predicted_feet(p);
    p->error = dio_dvec3_delta(drawn, p->last_feet);
    if (dio_vec3_length(p->error) > SNAP_METRES || !walker->body.memory.placed) {
        p->error = (dio_vec3){0};
    }
}

void dio_prediction_reset(dio_client *client, const dio_walker *walker) {
    dio_prediction *p = &client->prediction;
    adopt(p, walker);
    p->sent = p->acknowledged = 0;
    p->is_told = p->jump = p->dash = false;
    tick_of(p, 0)->result = *walker;
}

static void reconcile(dio_client *client) {
    dio_prediction *p = &client->prediction;
    p->is_told = false;
    if (dio_body_same(&p->told, &tick_of(p, p->acknowledged)->result)) {
        return;
    }
    client->stats.mispredictions += p->acknowledged > 0; /* before any input, nothing was predicted */
    dio_walker walker = tick_of(p, p->acknowledged)->result = p->told;
    for (uint32_t number = p->acknowledged + 1; number <= p->sent; number++) {
        dio_walker_step(&walker, &tick_of(p, number)->input, client->land);
        tick_of(p, number)->result = walker;
    }
    adopt(p, &walker);
}

/* Thousandths are short on the wire, and both sides then step with the same bits. */
static float rounded(float share) {
    return isfinite(share) ? (float)(int32_t)roundf(share * 1000) / 1000 : 0;
}

static void take_input(dio_client *client, const dio_walker_input *held) {
    dio_prediction *p = &client->prediction;
    dio_vec3 way = {held->direction.x, 0, held->direction.z};
    way = dio_vec3_length(way) > 1 ? dio_vec3_normalize(way) : way;
    dio_walker_input input = {{rounded(way.x), 0, rounded(way.z)}, held->sprint, p->jump, p->dash};
    p->jump = p->dash = false;
    dio_walker_step(&p->walker, &input, client->land);
    *tick_of(p, ++p->sent) = (struct dio_predicted_tick){input, p->walker};
    client->stats.ticks++;

    dio_json_writer *json = dio_frame_begin(&client->frame, "move");
    dio_json_write_number(json, "n", p->sent);
    dio_json_write_number(json, "dx", round(input.direction.x * 1000.0) / 1000);
    dio_json_write_number(json, "dy", round(input.direction.z * 1000.0) / 1000);
    const char *const names[] = {"sprint", "jump", "dash"};
    const bool values[] = {input.sprint, input.jump, input.dash};
    for (size_t i = 0; i < DIO_COUNT(names); i++) {
        if (values[i]) {
            dio_json_write_bool(json, names[i], true);
        }
    }
    dio_client_send_frame(client);
}

/* `progress` is how far the prediction went in this frame. */
static void pay_back(dio_prediction *p, dio_vec3 progress, float seconds) {
    float share = 1 - expf(-BLEND_RATE * seconds);
    dio_vec3 level = {p->error.x, 0, p->error.z};
    dio_vec3 nudge = dio_vec3_scale(level, -share);
    float went = dio_vec3_length(progress);
    if (went > STILL_SPEED * seconds) {
        dio_vec3 ahead = dio_vec3_scale(progress, 1 / went);
        float backwards = -dio_vec3_dot(nudge, ahead);
        nudge = dio_vec3_add_scaled(nudge, ahead, dio_maxf(backwards - MOST_DRAG * went, 0));
    } else {
        float metres = dio_vec3_length(level);
        nudge = dio_vec3_scale(nudge, metres > DEAD_ZONE_METRES ? 1 - DEAD_ZONE_METRES / metres : 0);
    }
    p->error = (dio_vec3){level.x + nudge.x, p->error.y * (1 - share), level.z + nudge.z};
}

/* The drawn body stays on the predicted one's side of every wall, so no correction can glide through one. */
static void keep_clear(dio_client *client, dio_dvec3 feet) {
    dio_prediction *p = &client->prediction;
    dio_vec3 level = {p->error.x, 0, p->error.z};
    dio_query world = dio_land_query(client->land);
    dio_cast_desc cast = {dio_dvec3_offset(feet, (dio_vec3){0, DIO_WALKER_HEIGHT / 2, 0}),
                          level,
                          {DIO_SHAPE_SPHERE, .radius = CLEARANCE_METRES}};
    dio_contact wall;
    if (dio_vec3_length(level) > 0 && dio_cast(&world, &cast, &wall)) {
        p->error = (dio_vec3){level.x * wall.fraction, p->error.y, level.z * wall.fraction};
    }
}

void dio_prediction_update(dio_client *client, const dio_walker_input *input, float seconds) {
    dio_prediction *p = &client->prediction;
    if (p->is_told) {
        reconcile(client);
    }
    p->jump |= input->jump;
    p->dash |= input->dash;
    p->owed_seconds += seconds;
    while (p->owed_seconds >= DIO_WALKER_TICK_SECONDS &&
           p->sent - p->acknowledged < DIO_MOST_UNACKNOWLEDGED && seconds > 0) {
        p->owed_seconds -= DIO_WALKER_TICK_SECONDS;
        take_input(client, input);
    }
    p->owed_seconds = dio_minf(p->owed_seconds, DIO_WALKER_TICK_SECONDS);
    dio_pose pose = dio_walker_blended_pose(&p->walker, p->owed_seconds / DIO_WALKER_TICK_SECONDS);
    dio_vec3 progress = dio_dvec3_delta(pose.position, p->last_feet);
    pay_back(p, (dio_vec3){progress.x, 0, progress.z}, seconds);
    keep_clear(client, pose.position);
    p->last_feet = pose.position;

    client->self.pose = (dio_pose){dio_dvec3_offset(pose.position, p->error), pose.rotation};
    client->self.speed = p->walker.body.speed;
    client->self.gait = dio_walker_gait(&p->walker);
    client->self.dashing = p->walker.dash_left > 0;
}
