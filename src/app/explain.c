/* The causes that lie in the entity itself, and the count of its pixels. */
#include "app/explain.h"

#include "base/memory.h"
#include "base/text.h"
#include "scene/instance.h"

#include <stdio.h>

enum {
    IDS_IN_A_MESSAGE = 20
};

const char *dio_inquiry_id(dio_inquiry *inquiry, dio_entity entity) {
    dio_entity named = entity;
    while (!dio_is_null(named) && !*dio_entity_name(inquiry->scene, named)) {
        named = dio_entity_parent(inquiry->scene, named);
    }
    inquiry->text.size = 0;
    dio_append_entity_id(&inquiry->text, inquiry->scene, dio_is_null(named) ? entity : named);
    return dio_buffer_text(&inquiry->text);
}

bool dio_inquiry_conclude(dio_inquiry *inquiry, dio_verdict verdict, const char *format, ...) {
    char rest[1100];
    va_list arguments;
    va_start(arguments, format);
    dio_format_message(rest, sizeof rest, format, arguments);
    va_end(arguments);
    dio_error id;
    dio_fail(&id, DIO_OK, "%s", dio_inquiry_id(inquiry, inquiry->entity));
    snprintf(inquiry->answer->message, sizeof inquiry->answer->message, "\"%.150s\" %s", id.message, rest);
    inquiry->answer->verdict = verdict;
    return true;
}

/* Returns whether any of them draws something, or is going to. */
static bool mark_members(dio_inquiry *inquiry, bool with_named_children) {
    const dio_scene *scene = inquiry->scene;
    uint32_t top = inquiry->entity.index;
    bool draws = false;
    for (uint32_t row = top; row != DIO_NONE; row = dio_entities_walk(scene->links, top, row)) {
        const dio_entity_info *info = &scene->infos[row];
        inquiry->members[row] = row == top || (inquiry->members[scene->links[row].parent] &&
                                               (with_named_children || !info->name));
        draws |= inquiry->members[row] &&
                 (info->first_drawable != DIO_NONE || (info->instance && !info->instance->contents));
    }
    return draws;
}

static bool blame_load(dio_inquiry *inquiry) {
    const dio_scene *scene = inquiry->scene;
    dio_array_each (instance, &scene->instances) {
        if (!inquiry->members[(*instance)->entity] || (*instance)->contents) {
            continue;
        }
        const dio_report *report = dio_model_report(scene->assets, (*instance)->model);
        dio_error error;
        if (report && !dio_report_passed(report, &error)) {
            return dio_inquiry_conclude(inquiry, DIO_VERDICT_FAILED,
                                        "is not drawn, because its model failed to load: %s", error.message);
        }
        return dio_inquiry_conclude(inquiry, DIO_VERDICT_LOADING,
                                    "is not drawn yet: its model is still loading");
    }
    return false;
}

static bool blame(dio_inquiry *inquiry, uint32_t row, dio_verdict verdict, const char *fault) {
    inquiry->answer->cause = dio_entity_at(inquiry->scene, row);
    if (row == inquiry->entity.index) {
        return dio_inquiry_conclude(inquiry, verdict, "%s", fault);
    }
    inquiry->text.size = 0;
    dio_append_entity_id(&inquiry->text, inquiry->scene, inquiry->answer->cause);
    return dio_inquiry_conclude(inquiry, verdict, "is not drawn, because its %s \"%.150s\" %s",
                                inquiry->members[row] ? "part" : "ancestor", dio_buffer_text(&inquiry->text),
                                fault);
}

/* Looks from one entity up to the top. */
static bool blame_chain(dio_inquiry *inquiry, uint32_t from) {
    const dio_scene *scene = inquiry->scene;
    for (uint32_t row = from; row != DIO_NONE; row = scene->links[row].parent) {
        const dio_look *look = scene->infos[row].look;
        dio_f4 scale = scene->locals[row].scale;
        if (look && look->hidden) {
            return blame(inquiry, row, DIO_VERDICT_HIDDEN, "is hidden");
        }
        if (look && look->tint[3] == 0) {
            return blame(inquiry, row, DIO_VERDICT_TRANSPARENT, "has an opacity of zero");
        }
        if (scale[0] * scale[1] * scale[2] == 0) {
            return blame(inquiry, row, DIO_VERDICT_ZERO_SCALE, "has a scale of zero");
        }
    }
    return false;
}

/* Finds its bounds. Returns the row of one of its meshes, or DIO_NONE; and whether any could leave a mark. */
static uint32_t survey(dio_inquiry *inquiry, bool *shown, bool *opaque) {
    const dio_scene *scene = inquiry->scene;
    uint32_t found = DIO_NONE;
    dio_array_each (drawable, &scene->drawables) {
        if (!drawable->mesh || !inquiry->members[drawable->entity]) {
            continue;
        }
        dio_look look = dio_look_resolve(scene, drawable->entity);
        inquiry->bounds = dio_bounds_union(inquiry->bounds, dio_drawable_bounds(scene, drawable));
        found = drawable->entity;
        *shown |= !look.hidden && look.tint[3] > 0 && dio_affine_determinant(&scene->worlds[found]) != 0;
        for (uint32_t part = 0; part < drawable->mesh->part_count; part++) {
            const dio_material_desc *material = dio_drawable_material(scene, drawable, &look, part);
            *opaque |=
                look.tint[3] > 0 && (material->alpha_mode == DIO_ALPHA_OPAQUE || material->opacity > 0);
        }
    }
    return found;
}

static bool count_pixels(dio_inquiry *inquiry, dio_error *error) {
    dio_map colors = {0};
    bool ok = true;
    dio_array_each (drawable, &inquiry->scene->drawables) {
        if (drawable->mesh && inquiry->members[drawable->entity]) {
            ok &= dio_map_put(&colors, DIO_ID_COLOR(dio_entity_at(inquiry->scene, drawable->entity)), 1);
        }
    }
    dio_pixels picture = {0};
    ok = ok ? dio_app_capture(inquiry->app, DIO_CHANNEL_ID, &picture, error) : dio_fail_memory(error);
    for (size_t i = 0; ok && i < (size_t)picture.width * picture.height; i++) {
        const uint8_t *pixel = picture.rgba + i * 4;
        inquiry->answer->pixels +=
            pixel[3] && dio_map_get(&colors, (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2], NULL);
    }
    dio_free(picture.rgba);
    dio_map_free(&colors);
    return ok;
}

static void conclude_visible(dio_inquiry *inquiry) {
    const dio_environment *air = &inquiry->scene->environment;
    float distance =
        dio_vec3_length(dio_dvec3_delta(dio_bounds_center(inquiry->bounds), inquiry->scene->camera.eye));
    bool fogged = air->fog_end > air->fog_start &&
                  distance - dio_vec3_length(dio_bounds_extent(inquiry->bounds)) > air->fog_end;
    inquiry->answer->distance = distance;
    dio_inquiry_conclude(inquiry, DIO_VERDICT_VISIBLE, "is visible: %u pixel%s, %.2f m from the camera%s",
                         inquiry->answer->pixels, inquiry->answer->pixels == 1 ? "" : "s", distance,
                         fogged ? ", but wholly in the fog's colour" : "");
}

static bool inquire(dio_inquiry *inquiry, dio_error *error) {
    if (!mark_members(inquiry, false)) {
        mark_members(inquiry, true);
    }
    dio_scene_settle(inquiry->scene);
    bool shown = false;
    bool opaque = false;
    uint32_t drawn = survey(inquiry, &shown, &opaque);
    if (opaque && !count_pixels(inquiry, error)) {
        return false;
    }
    if (inquiry->answer->pixels > 0) {
        conclude_visible(inquiry);
    } else if (blame_load(inquiry) ||
               (!shown && blame_chain(inquiry, drawn != DIO_NONE ? drawn : inquiry->entity.index))) {
        return true;
    } else if (drawn == DIO_NONE || dio_bounds_empty(inquiry->bounds)) {
        dio_inquiry_conclude(inquiry, DIO_VERDICT_EMPTY, "has no mesh to draw");
    } else if (!opaque) {
        dio_inquiry_conclude(inquiry, DIO_VERDICT_TRANSPARENT, "has a material with an opacity of zero");
    } else {
        dio_inquire_into_view(inquiry);
    }
    return true;
}

bool dio_entity_explain(dio_app *app, dio_entity entity, dio_explanation *explanation, dio_error *error) {
    if (!dio_entity_alive(app->scene, entity)) {
        return dio_fail(error, DIO_ERROR_NOT_FOUND, "the entity to explain is gone");
    }
    *explanation = (dio_explanation){0};
    dio_inquiry inquiry = {
        app,        app->scene, entity, dio_alloc(app->scene->capacity, sizeof(bool)), DIO_BOUNDS_EMPTY,
        explanation};
    bool ok = inquiry.members ? inquire(&inquiry, error) : dio_fail_memory(error);
    dio_buffer_free(&inquiry.text);
    dio_free(inquiry.members);
    return ok;
}

bool dio_app_explain(dio_app *app, const char *id, dio_explanation *explanation, dio_error *error) {
    dio_entity entity = dio_scene_find(app->scene, id);
    if (!dio_is_null(entity)) {
        return dio_entity_explain(app, entity, explanation, error);
    }
    dio_buffer ids = {0};
    for (int listed = 0;
         listed <= IDS_IN_A_MESSAGE && !dio_is_null(entity = dio_scene_next(app->scene, entity));) {
        const char *name = app->scene->infos[entity.index].name;
        if (name) {
            dio_buffer_format(&ids, "%s%.40s", listed > 0 ? ", " : "",
                              listed < IDS_IN_A_MESSAGE ? name : "and more");
            listed++;
        }
    }
    dio_fail(error, DIO_ERROR_NOT_FOUND, "there is no entity \"%.100s\"; the scene has %s", id,
             ids.size ? dio_buffer_text(&ids) : "none with a name");
    dio_buffer_free(&ids);
    return false;
}
