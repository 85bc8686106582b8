/* Chooses which names show. They are placed greedily by priority. One that has its place keeps it against
 * near equals, and a newcomer needs more room than a sitting one, so nothing flickers as the camera moves. */
#include "map/view/labels.h"

#define SITTING_BONUS 0.12f
#define SITTING_GAP 1.0f /* points, as are the next two */
#define NEWCOMER_GAP 9.0f
#define SCREEN_MARGIN 100.0f
#define SITTING_REACH 1.4f /* of that margin and of the distance below */

/* In distances to the camera's target. Farther ground is seen at another band's scale. */
#define FADE_START 1.7f
#define FADE_END 2.3f

/* How far above its place a sign counts as standing, in points. One that shows stands taller, so that a
 * ridge at its very edge cannot make it blink. */
#define HIDDEN_HEIGHT 4.0f
#define SHOWN_HEIGHT 10.0f
#define SIGHT_FADES 0.25f /* from one line of sight to the next, as it is the dearest thing about a sign */

bool dio_map_project(const map_lettering_job *job, dio_map_point point, dio_vec2 *at) {
    dio_vec2 size = dio_ui_size(job->ui);
    dio_vec2 screen;
    if (!dio_camera_project(job->camera, size.x / size.y, dio_map_surface_place(job->ground, point),
                            &screen)) {
        return false;
    }
    *at = (dio_vec2){screen.x * size.x, screen.y * size.y};
    return true;
}

bool dio_map_is_hidden(const map_lettering_job *job, dio_map_point point, float height) {
    dio_dvec3 place = dio_map_surface_place(job->ground, point);
    place.y +=
        height * job->showing->point_radians * dio_vec3_length(dio_dvec3_delta(place, job->camera->eye));
    return dio_map_hides(job->ground, job->camera->eye, place);
}

static bool is_focus(const map_lettering_job *job, const map_name *name) {
    uint64_t key = map_ref_key(name->ref);
    return key == map_ref_key(job->focus[DIO_MAP_HOVERED]) ||
           key == map_ref_key(job->focus[DIO_MAP_SELECTED]);
}

static bool wants_text(const map_showing *showing, const map_name *name) {
    return (showing->style->layers & DIO_MAP_LAYER_LABELS) &&
           (showing->policy->labels >> name->category & 1) && name->bands[0] <= showing->band &&
           showing->band <= name->bands[1];
}

static bool wants_marker(const map_showing *showing, const map_name *name) {
    return (showing->style->layers & DIO_MAP_LAYER_MARKERS) && name->ref.kind == DIO_MAP_FEATURE &&
           (showing->policy->markers >> name->category & 1);
}

static bool is_wanted(const map_showing *showing, const map_name *name) {
    return wants_text(showing, name) || wants_marker(showing, name);
}

/* False if it is out of view. `reach` stretches the view's limits. */
static bool position(const map_lettering_job *job, map_sign *sign, float reach) {
    dio_map_point point = {sign->name.km.x, sign->name.km.y};
    dio_vec2 half = {dio_ui_size(job->ui).x / 2, dio_ui_size(job->ui).y / 2};
    float margin = reach * SCREEN_MARGIN;
    if (!dio_map_project(job, point, &sign->at) ||
        !(fabsf(sign->at.x - half.x) < half.x + margin && fabsf(sign->at.y - half.y) < half.y + margin)) {
        return false;
    }
    const dio_camera *camera = job->camera;
    dio_vec3 ahead = dio_dvec3_delta(camera->target, camera->eye);
    dio_vec3 way = dio_dvec3_delta(dio_map_surface_place(job->ground, point), camera->eye);
    float distance = dio_vec3_dot(way, ahead) / dio_vec3_dot(ahead, ahead);
    sign->fade = dio_smoothstep(FADE_END, FADE_START, distance);
    return distance < reach * FADE_END;
}

static bool offer(map_labels *labels, const map_lettering_job *job, const map_name *name) {
    map_sign sign = {*name};
    if (dio_map_get(&labels->places, map_ref_key(name->ref), NULL) || !position(job, &sign, 1)) {
        return true;
    }
    sign.size = dio_map_measure_sign(job->ui, name);
    return dio_array_reserve(&labels->signs, labels->signs.count + 1) &&
           dio_map_put(&labels->places, map_ref_key(name->ref), labels->signs.count) &&
           dio_array_push(&labels->signs, sign);
}

static bool gather(map_labels *labels, const map_lettering_job *job) {
    const map_stream *stream = job->ground.stream;
    bool ok = true;
    dio_array_each (tile, &stream->cut.tiles) {
        const map_parcel *parcel =
            stream->visibility.flags[*tile] ? dio_map_resident(stream, MAP_CARGO_VECTOR, *tile) : NULL;
        const map_vectors *vectors = parcel ? (const map_vectors *)parcel->digest.data : NULL;
        for (uint32_t i = 0; vectors && i < vectors->name_count; i++) {
            const map_name *name = &vectors->names[i];
            ok &= !is_wanted(job->showing, name) || offer(labels, job, name);
        }
    }
    return ok;
}

static void forget_the_unseen(map_labels *labels, const map_lettering_job *job) {
    for (uint32_t i = labels->signs.count; i-- > 0;) {
        map_sign *sign = &labels->signs.items[i];
        bool faded =
            !is_wanted(job->showing, &sign->name) && sign->text_opacity == 0 && sign->marker_opacity == 0;
        if (faded || !position(job, sign, SITTING_REACH)) {
            uint64_t key = map_ref_key(sign->name.ref);
            *sign = labels->signs.items[--labels->signs.count];
            dio_map_put(&labels->places, map_ref_key(sign->name.ref), i);
            dio_map_remove(&labels->places, key);
        }
    }
}

static void check_sight(map_sign *sign, const map_lettering_job *job) {
    sign->sight_due -= job->showing->step;
    if (sign->sight_due <= 0) {
        sign->sight_due = SIGHT_FADES;
        sign->hidden = dio_map_is_hidden(job, (dio_map_point){sign->name.km.x, sign->name.km.y},
                                         sign->has_text || sign->has_marker ? SHOWN_HEIGHT : HIDDEN_HEIGHT);
    }
}

static bool overlaps(dio_area a, dio_area b, float gap) {
    return a.x < b.x + b.width + gap && b.x < a.x + a.width + gap && a.y < b.y + b.height + gap / 2 &&
           b.y < a.y + a.height + gap / 2;
}

/* Among the first `others` areas that are taken. */
static bool claim(map_labels *labels, dio_area area, bool sitting, uint32_t others) {
    for (uint32_t i = 0; i < others; i++) {
        if (overlaps(area, labels->taken.items[i], sitting ? SITTING_GAP : NEWCOMER_GAP)) {
            return false;
        }
    }
    return dio_array_push(&labels->taken, area);
}

/* A feature's name goes only where its marker does. */
static void arrange(map_labels *labels, const map_lettering_job *job) {
    uint32_t count = labels->signs.count;
    for (uint32_t i = 0; i < count; i++) {
        const map_sign *sign = &labels->signs.items[i];
        float priority = sign->name.priority + (sign->has_text || sign->has_marker ? SITTING_BONUS : 0);
        labels->order.items[i] = (dio_sort_item){dio_sort_key(-priority), i};
    }
    dio_sort(labels->order.items, labels->order.items + count, count);
    labels->taken.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        map_sign *sign = &labels->signs.items[labels->order.items[i].value];
        check_sight(sign, job);
        if (sign->hidden) {
            sign->has_marker = sign->has_text = false;
            continue;
        }
        bool marked = wants_marker(job->showing, &sign->name);
        uint32_t others = labels->taken.count;
        sign->has_marker = marked && claim(labels, dio_map_marker_area(sign), sign->has_marker, others);
        sign->has_text = marked == sign->has_marker && wants_text(job->showing, &sign->name) &&
                         claim(labels, dio_map_text_area(sign), sign->has_text, others);
    }
}

bool dio_map_draw_labels(map_labels *labels, const map_lettering_job *job, dio_map_view_stats *stats) {
    if (!gather(labels, job) || !dio_array_reserve(&labels->order, 2 * (size_t)labels->signs.count + 1)) {
        return false;
    }
    forget_the_unseen(labels, job);
    arrange(labels, job);
    stats->drawn[DIO_MAP_PASS_LABEL] = 0;
    dio_array_each (sign, &labels->signs) {
        sign->marker_opacity = map_fade(sign->marker_opacity, sign->has_marker, job->showing->step);
        if (sign->marker_opacity * sign->fade > 0) {
            dio_ui_set_opacity(job->ui, sign->marker_opacity * sign->fade);
            dio_map_draw_marker(job->ui, sign, is_focus(job, &sign->name));
            stats->drawn[DIO_MAP_PASS_MARKER]++;
        }
    }
    dio_array_each (sign, &labels->signs) {
        sign->text_opacity = map_fade(sign->text_opacity, sign->has_text, job->showing->step);
        if (sign->text_opacity * sign->fade > 0) {
            dio_ui_set_opacity(job->ui, sign->text_opacity * sign->fade);
            dio_map_draw_text(job->ui, sign, is_focus(job, &sign->name));
            stats->drawn[DIO_MAP_PASS_LABEL]++;
        }
    }
    return true;
}

void dio_map_labels_free(map_labels *labels) {
    dio_array_free(&labels->signs);
    dio_map_free(&labels->places);
    dio_array_free(&labels->order);
    dio_array_free(&labels->taken);
}

const map_name *dio_map_feature_at(const map_labels *labels, dio_vec2 at) {
    const float SLACK = 3;
    dio_area point = {at.x, at.y};
    dio_array_each (sign, &labels->signs) {
        if (sign->name.ref.kind == DIO_MAP_FEATURE && sign->fade > 0 &&
            ((sign->has_marker && overlaps(point, dio_map_marker_area(sign), SLACK)) ||
             (sign->has_text && overlaps(point, dio_map_text_area(sign), 0)))) {
            return &sign->name;
        }
    }
    return NULL;
}
