#include "map/generate/lettering.h"

#include "base/sort.h"
#include "base/text.h"

enum {
    MOST_LABELS = 150
};

static const uint32_t INK = 0x2B2622;
static const uint32_t PAPER = 0xFBF6E8;

/* A settlement has a dot of the given width, with its name beside it. */
static const struct category {
    const char *name;
    map_text_style style;
    float dot;
    float widest_km; /* of a map that shows it */
} CATEGORIES[] = {
    {"realm", {21, 3.5f, true, 0x33262A, 0xFBF6E8}, 0, HUGE_VALF},
    {"province", {12, 1.5f, true, 0x54443F, 0xFBF6E8}, 0, 1000},
    {"sea", {20, 4, false, 0xE4F0F6, 0x5A8BB5}, 0, HUGE_VALF},
    {"inner-sea", {13, 1, false, 0x1F527E, 0xC6DEEA}, 0, HUGE_VALF},
    {"range", {14, 1.6f, true, 0x43301F, 0xF6EEDA}, 0, HUGE_VALF},
    {"lake", {12, 0.4f, false, 0x1F527E, 0xE6F1F5}, 0, HUGE_VALF},
    {"river", {11, 0.4f, false, 0x1F527E, 0xEEF3E6}, 0, HUGE_VALF},
    {"capital", {14, 0.2f, false, 0x2B2622, 0xFBF6E8}, 7, HUGE_VALF},
    {"city", {12, 0.1f, false, 0x2B2622, 0xFBF6E8}, 5, 1000},
    {"town", {11, 0, false, 0x2B2622, 0xFBF6E8}, 4, 300},
    {"village", {11, 0, false, 0x2B2622, 0xFBF6E8}, 3, 100},
};

typedef struct box {
    dio_vec2 center;
    dio_vec2 half;
} box;

typedef struct page {
    map_canvas *canvas;
    float pixels_per_km;
    box taken[2 * MOST_LABELS];
    int taken_count;
} page;

static bool is_free(const page *sheet, box wanted) {
    const dio_pixels *picture = sheet->canvas->picture;
    bool free = wanted.center.x >= wanted.half.x &&
                wanted.center.x + wanted.half.x <= (float)picture->width &&
                wanted.center.y >= wanted.half.y && wanted.center.y + wanted.half.y <= (float)picture->height;
    for (const box *other = sheet->taken; free && other < sheet->taken + sheet->taken_count; other++) {
        dio_vec2 gap = map_delta(wanted.center, other->center);
        free = fabsf(gap.x) > wanted.half.x + other->half.x || fabsf(gap.y) > wanted.half.y + other->half.y;
    }
    return free;
}

static void place(page *sheet, const map_label *label, const struct category *category) {
    const float MARGIN = 4;
    static const dio_vec2 BESIDE[] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    static const dio_vec2 UPON[] = {{0, 0}, {0, -2}, {0, 2}, {0.5f, 0}, {-0.5f, 0}};
    dio_vec2 point = {label->point.x * sheet->pixels_per_km, label->point.y * sheet->pixels_per_km};
    dio_vec2 half = {dio_map_text_width(label->text, &category->style) / 2 + MARGIN,
                     category->style.size / 2 + MARGIN / 2};
    box dot = {point, {category->dot / 2, category->dot / 2}};
    bool dotted = category->dot > 0;
    for (size_t i = 0; i < (dotted ? DIO_COUNT(BESIDE) : DIO_COUNT(UPON)); i++) {
        dio_vec2 side = dotted ? BESIDE[i] : UPON[i];
        box text = {{point.x + side.x * (half.x + dot.half.x), point.y + side.y * (half.y + dot.half.y)},
                    half};
        if (is_free(sheet, text) && (!dotted || is_free(sheet, dot))) {
            sheet->taken[sheet->taken_count++] = text;
            sheet->taken[sheet->taken_count++] = dot;
            dio_map_canvas_text(sheet->canvas, label->text, text.center, &category->style);
            return;
        }
    }
}

static void draw_dots(const page *sheet, float rim, uint32_t color) {
    for (int i = 1; i < sheet->taken_count; i += 2) {
        const box *dot = &sheet->taken[i];
        if (dot->half.x > 0) {
            dio_map_canvas_stroke(sheet->canvas, dot->center, dot->center, 2 * (dot->half.x + rim));
        }
    }
    dio_map_canvas_press(sheet->canvas, color, 1);
}

/* Small waters are named only on maps that are close enough to show them. */
static const struct category *category_of(const map_world *world, const map_label *label) {
    bool minor = strcmp(label->entity_kind, "water") == 0 && label->bands[0] > world->preset->levels[1].band;
    for (size_t i = 0; i < DIO_COUNT(CATEGORIES) && !minor; i++) {
        if (strcmp(CATEGORIES[i].name, label->category) == 0 &&
            world->preset->size_km.x < CATEGORIES[i].widest_km) {
            return &CATEGORIES[i];
        }
    }
    return NULL;
}

bool dio_map_letter(const map_world *world, map_canvas *canvas, const char *const *categories) {
    uint32_t count = world->labels.count;
    dio_sort_item *order = dio_alloc(2 * count, sizeof *order);
    if (!order) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        order[i] = (dio_sort_item){dio_sort_key(-world->labels.items[i].priority), i};
    }
    dio_sort(order, order + count, count);
    page sheet = {.canvas = canvas,
                  .pixels_per_km = (float)canvas->picture->width / world->preset->size_km.x};
    for (uint32_t i = 0; i < count && sheet.taken_count < 2 * MOST_LABELS; i++) {
        const map_label *label = &world->labels.items[order[i].value];
        const struct category *category = category_of(world, label);
        if (category && dio_text_find(categories, label->category) >= 0) {
            place(&sheet, label, category);
        }
    }
    draw_dots(&sheet, 1.2f, PAPER);
    draw_dots(&sheet, 0, INK);
    dio_free(order);
    return true;
}
