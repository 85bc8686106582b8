/* Names and places of things, from tables that load when they are first needed. */
#include "map/view/view.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

const char *const DIO_MAP_KIND_NAMES[] = {"nothing", "continent", "realm", "province", "location", "sea",
                                          "lake",    "river",     "route", "feature",  "cell",     NULL};

/* How much ground shows a thing well. */
static const float SPANS_KM[MAP_CATEGORIES] = {
    [MAP_OF_REALM] = 600,     [MAP_OF_PROVINCE] = 160, [MAP_OF_LOCATION] = 45, [MAP_OF_SEA] = 1100,
    [MAP_OF_INNER_SEA] = 300, [MAP_OF_LAKE] = 60,      [MAP_OF_RIVER] = 140,   [MAP_OF_RANGE] = 250,
    [MAP_OF_CAPITAL] = 2.5f,  [MAP_OF_CITY] = 1.8f,    [MAP_OF_TOWN] = 1.2f,   [MAP_OF_VILLAGE] = 0.8f,
    [MAP_OF_CASTLE] = 0.8f,   [MAP_OF_HARBOR] = 1.2f,  [MAP_OF_MINE] = 4,      [MAP_OF_SHRINE] = 1,
    [MAP_OF_RUIN] = 4,        [MAP_OF_PEAK] = 35,
};
#define LEAST_LINE_SPAN_KM 8
#define CELL_SPAN 6 /* in cells */

static int compare_with_name(const void *key, const void *name) {
    uint64_t first = map_ref_key(*(const dio_map_ref *)key);
    uint64_t second = map_ref_key(((const map_name *)name)->ref);
    return (first > second) - (first < second);
}

/* Each clears `known` while its table is on its way. */
static const map_name *find_name(dio_map_view *view, dio_map_ref ref, bool *known) {
    uint32_t count;
    const map_name *names = dio_map_table(view->stream, MAP_VIEWED_NAMES, sizeof *names, &count);
    *known &= dio_map_ask(view->stream, dio_map_file_key(MAP_VIEWED_NAMES));
    return count > 0 ? bsearch(&ref, names, count, sizeof *names, compare_with_name) : NULL;
}

/* A route, or the first reach of a river. */
static const map_edge *find_edge(dio_map_view *view, dio_map_ref ref, bool *known) {
    map_viewed file = ref.kind == DIO_MAP_ROUTE ? MAP_VIEWED_ROUTES : MAP_VIEWED_REACHES;
    uint32_t count;
    const map_edge *edges = dio_map_table(view->stream, file, sizeof *edges, &count);
    *known &= dio_map_ask(view->stream, dio_map_file_key(file));
    for (uint32_t i = 0; i < count; i++) {
        if ((ref.kind == DIO_MAP_ROUTE ? i + 1 : edges[i].group) == ref.number) {
            return &edges[i];
        }
    }
    return NULL;
}

static bool is_whole_map(dio_map_ref ref) {
    return ref.kind == DIO_MAP_CONTINENT && ref.number == 1;
}

static dio_map_thing thing_of(const map_name *name) {
    dio_map_thing thing = {name->ref, .category = dio_map_category_names[name->category]};
    memcpy(thing.name, name->text, sizeof thing.name);
    return thing;
}

/* What the run leaves unnamed goes by its category and number. */
bool dio_map_describe(dio_map_view *view, dio_map_ref ref, dio_map_thing *thing) {
    bool known = true;
    *thing = (dio_map_thing){ref, .category = ref.kind ? DIO_MAP_KIND_NAMES[ref.kind] : NULL};
    if (ref.kind == DIO_MAP_ROUTE) {
        const map_edge *route = find_edge(view, ref, &known);
        thing->category = route ? dio_map_road_names[route->group % MAP_ROADS] : thing->category;
    } else if (ref.kind && ref.kind != DIO_MAP_CELL && !is_whole_map(ref)) {
        const map_name *name = find_name(view, ref, &known);
        *thing = name ? thing_of(name) : *thing;
    }
    if (ref.kind && !*thing->name) {
        snprintf(thing->name, sizeof thing->name, is_whole_map(ref) ? "%s" : "%s %u", thing->category,
                 ref.number);
        thing->name[0] += 'A' - 'a';
    }
    return known;
}

bool dio_map_locate(dio_map_view *view, dio_map_ref ref, dio_map_point *point, double *span_km) {
    const map_tree *tree = &view->stream->catalog.tree;
    bool known = true;
    *point = (dio_map_point){tree->size_km.x / 2, tree->size_km.y / 2};
    *span_km = is_whole_map(ref) ? 0 : -1;
    if (ref.kind == DIO_MAP_CELL) {
        uint32_t row = ref.number / tree->cells[0];
        *point = (dio_map_point){(ref.number % tree->cells[0] + 0.5) * tree->size_km.x / tree->cells[0],
                                 (row + 0.5) * tree->size_km.y / tree->cells[1]};
        *span_km = row < tree->cells[1] ? CELL_SPAN * tree->size_km.x / tree->cells[0] : -1;
        return true;
    }
    const map_name *name =
        ref.kind == DIO_MAP_ROUTE || is_whole_map(ref) ? NULL : find_name(view, ref, &known);
    const map_edge *edge = !name && (ref.kind == DIO_MAP_ROUTE || ref.kind == DIO_MAP_RIVER)
                               ? find_edge(view, ref, &known)
                               : NULL;
    if (name) {
        *point = (dio_map_point){name->km.x, name->km.y};
        *span_km = SPANS_KM[name->category];
    } else if (edge) {
        *point = (dio_map_point){edge->km.x, edge->km.y};
        *span_km = fmax(2.0 * edge->length_km, LEAST_LINE_SPAN_KM);
    }
    return known;
}

/* Above 2 if the name is the text, above 1 if it or a word of it starts so, and below 0 if it lacks it. */
static float match(const map_name *name, const char *text) {
    float weight = dio_clamp(name->priority, 0, 1) / 2;
    for (const char *c = name->text; *c; c++) {
        if (dio_text_starts_folded(c, text)) {
            return weight +
                   (dio_text_same_folded(name->text, text) ? 2.0f : (float)(c == name->text || c[-1] == ' '));
        }
    }
    return -1;
}

int dio_map_view_search(dio_map_view *view, const char *text, dio_map_thing *things, uint32_t most) {
    bool known = map_view_is_open(view);
    if (known) {
        find_name(view, (dio_map_ref){0}, &known);
    }
    if (!known && !(dio_map_view_wait(view) && map_view_is_open(view))) {
        return view->state == DIO_LOAD_PENDING || view->state == DIO_LOAD_READY ? -1 : 0;
    }
    uint32_t count;
    const map_name *names = dio_map_table(view->stream, MAP_VIEWED_NAMES, sizeof *names, &count);
    dio_sort_item *found = *text ? dio_alloc_raw(2 * (size_t)count + 1, sizeof *found) : NULL;
    uint32_t matches = 0;
    for (uint32_t i = 0; found && i < count; i++) {
        float score = match(&names[i], text);
        found[matches] = (dio_sort_item){dio_sort_key(-score), i};
        matches += score >= 0;
    }
    if (matches > 0) {
        dio_sort(found, found + matches, matches);
    }
    matches = DIO_MIN(matches, most);
    for (uint32_t i = 0; i < matches; i++) {
        things[i] = thing_of(&names[found[i].value]);
    }
    dio_free(found);
    return (int)matches;
}
