/* --edit: the layout's props, in the editor, over the town's own ground and sky. */
#include "town.h"

static const dio_item_list PROPS = {"props",
                                    "Props",
                                    "id",
                                    "kind",
                                    .position = {"at.x", "at.y", "at.z"},
                                    .yaw = "turn",
                                    .yaw_unit = DIO_DEGREES,
                                    .size = "scale"};

/* An edit that the town could not load again is refused. */
static bool accept(void *user, dio_bytes text, dio_error *error) {
    town *t = user;
    dio_document *document = dio_document_parse(t->scenery.layout_path, text);
    const dio_json *root = document ? dio_document_root(document) : NULL;
    dio_land_plan *plan = root && root->value
                              ? dio_land_plan_create(dio_data_json(t->assets, t->scenery.kinds_file), root)
                              : NULL;
    if (plan) {
        fixtures_check_layout(t, plan, root);
    }
    bool ok = (!root || dio_report_passed(root->report, error)) &&
              (plan || dio_fail(error, DIO_ERROR_MEMORY, "out of memory"));
    dio_land_plan_destroy(plan);
    dio_document_destroy(document);
    return ok;
}

bool edit_begin(town *t) {
    const scenery *s = &t->scenery;
    dio_error error = {.message = "out of memory"};
    t->palette = dio_alloc(s->plan->kind_count + 1, sizeof *t->palette);
    for (uint32_t i = 0; t->palette && i < s->plan->kind_count; i++) {
        t->palette[i] = (dio_item_kind){s->plan->kinds[i].name, s->looks[i].model};
    }
    t->editing =
        (dio_editor_desc){s->layout_path, &PROPS, 1, t->palette, s->plan->kind_count, t, .accept = accept};
    if (!t->palette || !(t->editor = dio_editor_open(t->app, &t->editing, &error))) {
        dio_log(DIO_ERROR, "%s", error.message);
        return false;
    }
    t->clock.time = t->given.time ? t->clock.time : DIO_TIME_DAY;
    t->clock.weather = t->given.weather ? t->clock.weather : DIO_WEATHER_CLEAR;
    return true;
}

void edit_update(town *t, float seconds) {
    if (!dio_editor_update(t->editor, seconds)) {
        dio_app_quit(t->app, 1);
    }
    dio_app_apply_camera_flags(t->app);
    scenery_update(t, dio_scene_camera(t->scene)->eye, NULL, 0, seconds);
}
