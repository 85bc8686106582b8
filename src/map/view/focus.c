/* Inspecting, hovering and selecting. */
#include "map/view/view.h"

enum {
    MOST_WAITS = 4, /* each may show that something further is needed */
    SAMPLE_COLUMNS = 96,
    SAMPLE_ROWS = 54
};

static bool is_thing(dio_map_ref ref) {
    return ref.kind > DIO_MAP_NOTHING && ref.kind < DIO_MAP_KIND_COUNT;
}

static dio_map_pick resolve(dio_map_view *view, const map_attention *attention, dio_map_focus focus) {
    dio_map_pick pick;
    int waits = 0;
    do {
        pick = attention->by_place
                   ? dio_map_pick_at(view, attention->pick.point, attention->sought.kind, focus)
                   : dio_map_pick_of(view, attention->sought);
    } while (!pick.exact && waits++ < MOST_WAITS && dio_map_view_wait(view));
    return pick;
}

dio_map_pick dio_map_view_inspect_point(dio_map_view *view, dio_map_point point, dio_map_kind kind) {
    return resolve(view, &(map_attention){.pick.point = point, .sought.kind = kind, .by_place = true},
                   DIO_MAP_HOVERED);
}

dio_map_pick dio_map_view_inspect(dio_map_view *view, dio_vec2 screen, dio_map_kind kind) {
    dio_map_point point;
    dio_map_pick pick = dio_map_view_raycast(view, screen, &point)
                            ? dio_map_view_inspect_point(view, point, kind)
                            : (dio_map_pick){.exact = true};
    pick.screen = screen;
    return pick;
}

/* Points are visited in steps of the golden ratio, from the middle, so that a wide thing is soon found. */
bool dio_map_view_find_sample(dio_map_view *view, dio_map_kind kind, dio_map_pick *pick) {
    const uint32_t COUNT = SAMPLE_COLUMNS * SAMPLE_ROWS;
    const uint32_t STRIDE = 3203;
    for (uint32_t i = 0, at = (COUNT + SAMPLE_COLUMNS) / 2; i < COUNT; i++, at = (at + STRIDE) % COUNT) {
        uint32_t row = at / SAMPLE_COLUMNS;
        dio_vec2 screen = {((float)(at % SAMPLE_COLUMNS) + 0.5f) / SAMPLE_COLUMNS,
                           ((float)row + 0.5f) / SAMPLE_ROWS};
        dio_map_point point;
        if (!dio_map_view_raycast(view, screen, &point)) {
            continue;
        }
        dio_map_pick rough = dio_map_pick_at(view, point, kind, DIO_MAP_HOVERED);
        if (is_thing(rough.target.ref) || !rough.exact) {
            *pick = dio_map_view_inspect(view, screen, kind);
            if (is_thing(pick->target.ref)) {
                return true;
            }
        }
    }
    return false;
}

static void fill_mask(dio_map_view *view) {
    dio_map_mask_clear(&view->painter);
    for (dio_map_focus focus = DIO_MAP_HOVERED; map_view_is_open(view) && focus <= DIO_MAP_SELECTED;
         focus++) {
        dio_map_ref ref = view->attention[focus].pick.target.ref;
        uint32_t count = 0;
        const map_edge *reaches = ref.kind == DIO_MAP_RIVER ? dio_map_table(view->stream, MAP_VIEWED_REACHES,
                                                                            sizeof *reaches, &count)
                                                            : NULL;
        for (uint32_t i = 0; i < count; i++) {
            if (reaches[i].group == ref.number) {
                dio_map_mask_set(&view->painter, focus, (dio_map_ref){DIO_MAP_RIVER, i + 1});
            }
        }
        if (is_thing(ref) && ref.kind != DIO_MAP_RIVER && ref.kind != DIO_MAP_CELL) {
            dio_map_mask_set(&view->painter, focus, ref);
        }
    }
}

static void attend(dio_map_view *view, dio_map_focus focus, map_attention attention) {
    const dio_map_pick *before = &view->attention[focus].pick;
    attention.pick = attention.by_place || is_thing(attention.sought) ? resolve(view, &attention, focus)
                                                                      : (dio_map_pick){.exact = true};
    const dio_map_thing *target = &attention.pick.target;
    bool changed =
        map_ref_key(target->ref) != map_ref_key(before->target.ref) ||
        strcmp(target->name, before->target.name) != 0 ||
        (is_thing(target->ref) && focus == DIO_MAP_SELECTED &&
         (attention.pick.exact != before->exact || attention.pick.cell.index != before->cell.index));
    view->attention[focus] = attention;
    if (changed) {
        fill_mask(view);
        map_announce(view, focus == DIO_MAP_HOVERED ? DIO_MAP_HOVER_CHANGED : DIO_MAP_SELECTION_CHANGED);
    }
}

void dio_map_view_focus_at(dio_map_view *view, dio_map_focus focus, dio_vec2 screen, dio_map_kind kind) {
    map_attention attention = {.sought.kind = kind, .by_place = true};
    attend(view, focus,
           dio_map_view_raycast(view, screen, &attention.pick.point) ? attention : (map_attention){0});
    view->attention[focus].pick.screen = screen;
}

void dio_map_view_focus_on(dio_map_view *view, dio_map_focus focus, dio_map_ref ref) {
    attend(view, focus, (map_attention){.sought = ref});
}

const dio_map_pick *dio_map_view_focus(const dio_map_view *view, dio_map_focus focus) {
    return &view->attention[focus].pick;
}

static void try_to_frame(dio_map_view *view) {
    dio_map_ref ref = view->to_frame;
    dio_map_point point;
    double span_km;
    if (!is_thing(ref) || !map_view_is_open(view) ||
        !(dio_map_locate(view, ref, &point, &span_km) ||
          (dio_map_view_wait(view) && dio_map_locate(view, ref, &point, &span_km)))) {
        return;
    }
    view->to_frame = (dio_map_ref){0};
    if (span_km < 0) {
        dio_log(DIO_WARNING, "the map has no place for %s-%u", DIO_MAP_KIND_NAMES[ref.kind], ref.number);
    } else {
        dio_map_view_fly_to(view, point, span_km);
    }
}

void dio_map_view_frame(dio_map_view *view, dio_map_ref ref) {
    view->to_frame = ref;
    try_to_frame(view);
}

void dio_map_refresh_focus(dio_map_view *view) {
    for (dio_map_focus focus = DIO_MAP_HOVERED; focus <= DIO_MAP_SELECTED; focus++) {
        if (!view->attention[focus].pick.exact) {
            attend(view, focus, view->attention[focus]);
        }
    }
    try_to_frame(view);
}

void dio_map_follow_pointer(dio_map_view *view) {
    const dio_app *app = view->app;
    const dio_input *input = dio_app_input(app);
    bool moved = input->pointer.x != view->pointer.x || input->pointer.y != view->pointer.y;
    bool dragging = dio_key_down(app, DIO_MOUSE_LEFT) || dio_key_down(app, DIO_MOUSE_RIGHT);
    bool was_pointing = view->pointing;
    view->pointer = input->pointer;
    view->pointing =
        (view->pointing || moved) && input->touch_count == 0 && !dio_ui_has_pointer(dio_app_ui(view->app));
    if (view->pointing && !dragging) {
        dio_map_view_focus_at(view, DIO_MAP_HOVERED, input->pointer, DIO_MAP_ANY);
    } else if (was_pointing && !view->pointing) {
        dio_map_view_focus_on(view, DIO_MAP_HOVERED, (dio_map_ref){0});
    }
    if (input->clicked) {
        bool by_cell = dio_key_down(app, DIO_KEY_LEFT_SHIFT) || dio_key_down(app, DIO_KEY_RIGHT_SHIFT);
        dio_map_view_focus_at(view, DIO_MAP_SELECTED, input->pointer, by_cell ? DIO_MAP_CELL : DIO_MAP_ANY);
    }
    if (dio_key_pressed(app, DIO_KEY_ESCAPE)) {
        dio_map_view_focus_on(view, DIO_MAP_SELECTED, (dio_map_ref){0});
    }
    if (dio_key_pressed(app, DIO_KEY_F)) {
        dio_map_view_frame(view, view->attention[DIO_MAP_SELECTED].pick.target.ref);
    }
}
