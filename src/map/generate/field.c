#include "map/generate/field.h"

#include "base/sort.h"

enum {
    ROWS_PER_TASK = 4,
    BLUR_PASSES = 3, /* three boxes are within a few percent of a Gaussian */
    BLUR_STRIP_CELLS = 16,
    QUANTILE_SAMPLES = 100000
};

typedef struct row_loop {
    map_row_fn *run;
    void *user;
} row_loop;

static void run_rows(void *user, size_t begin, size_t end) {
    const row_loop *loop = user;
    for (size_t y = begin; y < end; y++) {
        loop->run(loop->user, (int)y);
    }
}

bool dio_map_each_row(map_workshop *shop, int count, map_row_fn *run, void *user) {
    if (!shop->arena.failed) {
        dio_jobs_for(shop->jobs, (size_t)count, ROWS_PER_TASK, run_rows, &(row_loop){run, user});
    }
    return !shop->arena.failed;
}

map_field dio_map_field(map_workshop *shop, map_grid grid) {
    return (map_field){grid, dio_arena_alloc_raw(&shop->arena, map_cells(grid), sizeof(float))};
}

/* What the row functions below are given. Each uses the members that it needs. */
typedef struct operation {
    map_field out;
    map_field source;
    map_noise noise;
    float amount;
    int radius;
    const map_stroke *strokes;
    uint32_t stroke_count;
} operation;

static map_field produce(map_workshop *shop, map_grid grid, map_row_fn *run, operation work) {
    work.out = dio_map_field(shop, grid);
    dio_map_each_row(shop, grid.height, run, &work);
    return work.out;
}

static float *row_of(map_field field, int y) {
    return field.values + map_nearest_cell(field.grid, 0, y);
}

static void copy_row(void *user, int y) {
    const operation *work = user;
    memcpy(row_of(work->out, y), row_of(work->source, y), (size_t)work->out.grid.width * sizeof(float));
}

map_field dio_map_field_copy(map_workshop *shop, map_field source) {
    return produce(shop, source.grid, copy_row, (operation){.source = source});
}

static void fill_with_noise(map_grid grid, const map_noise *noise, int y, float *out) {
    dio_map_noise_row(noise, 0, grid.cell_km.x, y * grid.cell_km.y, out, grid.width);
}

static void noise_row(void *user, int y) {
    const operation *work = user;
    fill_with_noise(work->out.grid, &work->noise, y, row_of(work->out, y));
}

map_field dio_map_field_noise(map_workshop *shop, map_grid grid, map_noise noise) {
    return produce(shop, grid, noise_row, (operation){.noise = noise});
}

/* The cell whose centre is north-west of a point, and the point's place between it and the next. */
typedef struct spot {
    int x;
    int y;
    dio_vec2 part;
} spot;

static spot locate(map_grid grid, dio_vec2 point) {
    float x = dio_clamp(point.x / grid.cell_km.x - 0.5f, 0, grid.width - 1);
    float y = dio_clamp(point.y / grid.cell_km.y - 0.5f, 0, grid.height - 1);
    return (spot){(int)x, (int)y, {x - (int)x, y - (int)y}};
}

float dio_map_bilinear(map_field field, dio_vec2 point) {
    spot at = locate(field.grid, point);
    int east = DIO_MIN(at.x + 1, field.grid.width - 1);
    const float *north = row_of(field, at.y);
    const float *south = row_of(field, at.y + 1);
    return dio_lerp(dio_lerp(north[at.x], north[east], at.part.x),
                    dio_lerp(south[at.x], south[east], at.part.x), at.part.y);
}

static float cubic_in_row(const float *row, int width, spot at) {
    return map_cubic(row[DIO_MAX(at.x - 1, 0)], row[at.x], row[DIO_MIN(at.x + 1, width - 1)],
                     row[DIO_MIN(at.x + 2, width - 1)], at.part.x);
}

float dio_map_bicubic(map_field field, dio_vec2 point) {
    spot at = locate(field.grid, point);
    float rows[4];
    for (int i = 0; i < 4; i++) {
        rows[i] = cubic_in_row(row_of(field, at.y + i - 1), field.grid.width, at);
    }
    return map_cubic(rows[0], rows[1], rows[2], rows[3], at.part.y);
}

static void enlarge_row(void *user, int y) {
    const operation *work = user;
    for (int x = 0; x < work->out.grid.width; x++) {
        row_of(work->out, y)[x] = dio_map_bicubic(work->source, map_center(work->out.grid, x, y));
    }
}

static void shrink_row(void *user, int y) {
    const operation *work = user;
    int factor = work->source.grid.width / work->out.grid.width;
    for (int x = 0; x < work->out.grid.width; x++) {
        float sum = 0;
        for (int row = y * factor; row < (y + 1) * factor; row++) {
            for (int column = x * factor; column < (x + 1) * factor; column++) {
                sum += row_of(work->source, row)[column];
            }
        }
        row_of(work->out, y)[x] = sum / (float)(factor * factor);
    }
}

map_field dio_map_field_resample(map_workshop *shop, map_field source, map_grid grid) {
    map_row_fn *run = grid.width > source.grid.width ? enlarge_row : shrink_row;
    return produce(shop, grid, run, (operation){.source = source});
}

/* Blurs `count` values that lie `stride` apart. */
static void blur_line(const float *source, float *out, int count, int stride, int radius) {
    float line[MAP_MAX_WIDTH] = {0};
    double sums[MAP_MAX_WIDTH + 1] = {0};
    for (int i = 0; i < count; i++) {
        line[i] = source[i * stride];
    }
    for (int pass = 0; pass < BLUR_PASSES; pass++) {
        for (int i = 0; i < count; i++) {
            sums[i + 1] = sums[i] + line[i];
        }
        for (int i = 0; i < count; i++) {
            int first = DIO_MAX(i - radius, 0);
            int end = DIO_MIN(i + radius + 1, count);
            line[i] = (float)(sums[end] - sums[first]) / (float)(end - first);
        }
    }
    for (int i = 0; i < count; i++) {
        out[i * stride] = line[i];
    }
}

static void blur_row(void *user, int y) {
    const operation *work = user;
    blur_line(row_of(work->source, y), row_of(work->out, y), work->out.grid.width, 1, work->radius);
}

/* Columns go through a transposed copy, so that each cache line of the field is fetched once. */
static void blur_strip(void *user, int strip) {
    const operation *work = user;
    map_grid grid = work->out.grid;
    int first = strip * BLUR_STRIP_CELLS;
    int count = DIO_MIN(BLUR_STRIP_CELLS, grid.width - first);
    float cells[MAP_MAX_WIDTH][BLUR_STRIP_CELLS];
    for (int y = 0; y < grid.height; y++) {
        memcpy(cells[y], row_of(work->out, y) + first, (size_t)count * sizeof(float));
    }
    for (int x = 0; x < count; x++) {
        blur_line((float *)cells + x, (float *)cells + x, grid.height, BLUR_STRIP_CELLS, work->radius);
    }
    for (int y = 0; y < grid.height; y++) {
        memcpy(row_of(work->out, y) + first, cells[y], (size_t)count * sizeof(float));
    }
}

map_field dio_map_field_blur(map_workshop *shop, map_field source, int radius) {
    operation work = {.source = source, .radius = radius};
    work.out = produce(shop, source.grid, blur_row, work);
    dio_map_each_row(shop, (source.grid.width + BLUR_STRIP_CELLS - 1) / BLUR_STRIP_CELLS, blur_strip, &work);
    return work.out;
}

static void warp_row(void *user, int y) {
    const operation *work = user;
    map_grid grid = work->out.grid;
    map_noise other = work->noise;
    other.seed = ~other.seed;
    float east[MAP_MAX_WIDTH];
    float south[MAP_MAX_WIDTH];
    fill_with_noise(grid, &work->noise, y, east);
    fill_with_noise(grid, &other, y, south);
    for (int x = 0; x < grid.width; x++) {
        dio_vec2 center = map_center(grid, x, y);
        dio_vec2 pushed = {center.x + east[x] * work->amount, center.y + south[x] * work->amount};
        row_of(work->out, y)[x] = dio_map_bicubic(work->source, pushed);
    }
}

map_field dio_map_field_warp(map_workshop *shop, map_field source, map_grid grid, map_noise noise,
                             float reach_km) {
    return produce(shop, grid, warp_row, (operation){.source = source, .noise = noise, .amount = reach_km});
}

static float stroke_at(const map_stroke *stroke, dio_vec2 point) {
    float t = map_project(point, stroke->ends[0], stroke->ends[1]);
    float distance = map_distance(point, map_between(stroke->ends[0], stroke->ends[1], t));
    return dio_lerp(stroke->peak[0], stroke->peak[1], t) *
           (1 - distance / dio_lerp(stroke->radius_km[0], stroke->radius_km[1], t));
}

static void strokes_row(void *user, int y) {
    const operation *work = user;
    for (int x = 0; x < work->out.grid.width; x++) {
        dio_vec2 point = map_center(work->out.grid, x, y);
        float highest = work->amount;
        for (uint32_t i = 0; i < work->stroke_count; i++) {
            highest = dio_maxf(highest, stroke_at(&work->strokes[i], point));
        }
        row_of(work->out, y)[x] = highest;
    }
}

map_field dio_map_field_strokes(map_workshop *shop, map_grid grid, const map_stroke *strokes, uint32_t count,
                                float floor) {
    return produce(shop, grid, strokes_row,
                   (operation){.strokes = strokes, .stroke_count = count, .amount = floor});
}

float dio_map_field_quantile(map_workshop *shop, map_field field, float share) {
    uint32_t stride = map_cells(field.grid) / QUANTILE_SAMPLES | 1;
    uint32_t count = map_cells(field.grid) / stride;
    dio_sort_item *items = dio_arena_new(&shop->arena, dio_sort_item, 2 * count);
    if (shop->arena.failed) {
        return 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (dio_sort_item){dio_sort_key(-field.values[i * stride]), i * stride};
    }
    dio_sort(items, items + count, count);
    return field.values[items[(uint32_t)(share * (float)(count - 1))].value];
}

map_rows dio_map_rows_around(map_field field, int y, const float *outside, map_row_copies *copies) {
    int width = field.grid.width;
    for (int i = 0; i < 3; i++) {
        float *row = copies->rows[i] + 1;
        memcpy(row, row_of(field, y + i - 1), (size_t)width * sizeof *row);
        if (outside && map_cell(field.grid, 0, y + i - 1) == MAP_NO_CELL) {
            for (int x = 0; x < width; x++) {
                row[x] = *outside;
            }
        }
        row[-1] = outside ? *outside : row[0];
        row[width] = outside ? *outside : row[width - 1];
    }
    return (map_rows){copies->rows[0] + 1, copies->rows[1] + 1, copies->rows[2] + 1};
}
