/* Ten times a second, each client is told of its own body and of the nearest others that have changed. Half
 * of the clients are told on each tick, and each pose is spelled once for all of them. */
#include "net/realm/realm.h"

#include "base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define VIEW_SQUARED (192.0f * 192.0f) /* metres */
#define VIEW_SLACK 1.15f /* over the last search's squared distance, for those who have moved since */

typedef struct crowd {
    uint32_t count;
    char head[80]; /* of every frame */
    size_t head_size;
    dio_seat *seats[DIO_MAX_SEATS];
    dio_sighting sightings[DIO_MAX_SEATS];
    dio_vec2 places[DIO_MAX_SEATS];
    const dio_sighting *seen[DIO_MAX_SEATS]; /* by the viewer at hand, last time; by seat index */
    dio_sort_item nearest[DIO_MAX_SEATS];    /* to that viewer now */
} crowd;

/* Hoare's selection. */
uint32_t dio_keep_nearest(dio_sort_item *items, uint32_t count, uint32_t most) {
    for (int32_t low = 0, high = (int32_t)count - 1; count > most && low < high;) {
        uint32_t pivot = items[(low + high) / 2].key;
        int32_t left = low;
        int32_t right = high;
        while (left <= right) {
            if (items[left].key < pivot) {
                left++;
            } else if (items[right].key > pivot) {
                right--;
            } else {
                dio_sort_item swapped = items[left];
                items[left++] = items[right];
                items[right--] = swapped;
            }
        }
        low = right < (int32_t)most ? left : low;
        high = (int32_t)most < left ? right : high;
    }
    return DIO_MIN(count, most);
}

/* Whole numbers with an exponent are JSON too: quick to write, and the same in every locale. */
static void spell_pose(dio_seat *seat) {
    const dio_walker *walker = &seat->walker;
    dio_dvec3 feet = dio_seat_feet(seat);
    int gait = dio_text_find(DIO_GAIT_NAMES, dio_walker_gait(walker));
    char pose[sizeof seat->pose];
    int size = snprintf(pose, sizeof pose,
                        "{\"id\":\"%016" PRIx64
                        "\",\"x\":%lde-2,\"y\":%lde-2,\"z\":%lde-2,\"a\":%lde-3,\"g\":%d%s%s}",
                        seat->id, lround(feet.x * 100), lround(feet.z * 100), lround(feet.y * 100),
                        lroundf(dio_wire_angle(walker->body.heading) * 1000), gait,
                        walker->dash_left > 0 ? ",\"d\":true" : "",
                        strcmp(DIO_GAIT_NAMES[gait], "run") == 0 ? ",\"s\":true" : "");
    if (strcmp(pose, seat->pose) != 0) {
        seat->pose_size = (uint32_t)DIO_MIN((size_t)size, sizeof pose - 1);
        memcpy(seat->pose, pose, seat->pose_size + 1);
        seat->pose_stamp = ++seat->realm->pose_stamps;
    }
}

static float squared_gap(const crowd *all, uint32_t a, uint32_t b) {
    float east = all->places[a].x - all->places[b].x;
    float south = all->places[a].y - all->places[b].y;
    return east * east + south * south;
}

static uint32_t find_within(const crowd *all, uint32_t viewer, float squared, dio_sort_item *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < all->count; i++) {
        float gap = squared_gap(all, i, viewer);
        found[count] = (dio_sort_item){dio_sort_key(gap), i};
        count += i != viewer && gap <= squared;
    }
    return count;
}

/* Choosing among hundreds is what costs, so it first tries the few that are as near as last time's were. */
static uint32_t find_nearest(const crowd *all, uint32_t viewer, dio_sort_item *nearest) {
    dio_seat *seat = all->seats[viewer];
    uint32_t count = find_within(all, viewer, seat->view_squared, nearest);
    if (count < DIO_MOST_IN_VIEW && seat->view_squared < VIEW_SQUARED) {
        count = find_within(all, viewer, VIEW_SQUARED, nearest);
    }
    count = dio_keep_nearest(nearest, count, DIO_MOST_IN_VIEW);
    float farthest = count < DIO_MOST_IN_VIEW ? VIEW_SQUARED : 0;
    for (uint32_t i = 0; i < count; i++) {
        farthest = dio_maxf(farthest, squared_gap(all, nearest[i].value, viewer));
    }
    seat->view_squared = dio_minf(VIEW_SLACK * farthest, VIEW_SQUARED);
    return count;
}

/* The members of a list, each with a comma after it. Each is copied at its full size, which needs no call. */
typedef struct pose_list {
    size_t size;
    char text[(DIO_MOST_IN_VIEW + 1) * DIO_POSE_BYTES];
} pose_list;

static void list_pose(pose_list *list, const dio_seat *seat) {
    memcpy(list->text + list->size, seat->pose, sizeof seat->pose);
    list->size += seat->pose_size;
    list->text[list->size++] = ',';
}

static void tell(crowd *all, uint32_t viewer) {
    dio_seat *seat = all->seats[viewer];
    dio_sort_item *nearest = all->nearest;
    dio_sighting view[DIO_MOST_IN_VIEW];
    uint32_t count = find_nearest(all, viewer, nearest);
    for (uint32_t i = 0; i < seat->view_count; i++) {
        all->seen[seat->view[i].index] = &seat->view[i];
    }
    pose_list poses;
    poses.size = 0;
    if (seat->received == 0 && seat->moved) { /* it does not predict, so it is told of itself as of anyone */
        list_pose(&poses, seat);
    }
    for (uint32_t i = 0; i < count; i++) {
        view[i] = all->sightings[nearest[i].value];
        const dio_sighting *seen = all->seen[view[i].index];
        if (!seen || seen->stamp != view[i].stamp) {
            list_pose(&poses, all->seats[nearest[i].value]);
        }
        all->seen[view[i].index] = seen && seen->id == view[i].id ? NULL : seen;
    }
    dio_json_writer *json =
        dio_frame_resume(&seat->realm->frame, (dio_bytes){(const uint8_t *)all->head, all->head_size});
    dio_json_open(json, "players", '[');
    dio_buffer_append(&json->out, poses.text, poses.size - (poses.size > 0));
    dio_json_close(json, ']');
    dio_json_open(json, "gone", '[');
    for (uint32_t i = 0; i < seat->view_count; i++) {
        if (all->seen[seat->view[i].index]) {
            dio_wire_write_id(json, NULL, seat->view[i].id);
        }
        all->seen[seat->view[i].index] = NULL;
    }
    dio_json_close(json, ']');
    if (seat->moved) {
        dio_json_write_number(json, "n", seat->stepped);
        dio_wire_write_body(json, "body", &seat->walker);
    }
    dio_seat_send(seat, dio_frame_end(json));
    memcpy(seat->view, view, count * sizeof *view);
    seat->view_count = count;
    seat->moved = false;
}

void dio_realm_snapshot(dio_realm *realm) {
    crowd all = {0};
    all.head_size =
        (size_t)snprintf(all.head, sizeof all.head, "{\"t\":\"state\",\"k\":%" PRIu64 ",\"now\":%lld",
                         realm->tick, llround(floor(realm->desc.clock.seconds * 1000)));
    dio_seats_each (seat, realm) {
        if (!seat->resting || seat->moved) {
            spell_pose(seat);
        }
        all.places[all.count] =
            (dio_vec2){(float)seat->walker.body.position.x, (float)seat->walker.body.position.z};
        all.sightings[all.count] = (dio_sighting){seat->id, seat->index, seat->pose_stamp};
        all.seats[all.count++] = seat;
    }
    for (uint32_t i = 0; i < all.count; i++) {
        if ((all.seats[i]->index + realm->tick) % 2 == 0) {
            tell(&all, i);
        }
    }
}
