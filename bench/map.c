/* dio-bench-map FOLDER: times the continent generator, writing its runs into FOLDER and removing them. */
#include "map/format/run.h"
#include "map/generate/pipeline.h"
#include "map_kernels.h"

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>

enum {
    SEED = 1,
    ROUNDS = 3,
    OPEN_FOLDERS = 8
};

/* Work is counted in the unit that a stage's time should follow. */
typedef enum unit {
    CELLS,
    TILE_SAMPLES,
    PIXELS,
    UNITS
} unit;

typedef struct timing {
    const char *preset;
    uint32_t threads;
    double stage_seconds[MAP_STAGES];
    double seconds;
    double cpu_seconds;
    double work[UNITS];
    double disk_bytes;
} timing;

static bool note_stage(void *user, const dio_map_progress *progress) {
    ((timing *)user)->stage_seconds[progress->index] = progress->seconds;
    return true;
}

static double disk_bytes;

static int add_file(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)path, (void)type, (void)walk;
    disk_bytes += (double)info->st_blocks * 512;
    return 0;
}

/* The mesh vertices of every stored tile, and its raster samples or detail normals where it has its own. */
static double count_tile_samples(map_run *run) {
    map_document pyramid = map_open_product(run, "tilePyramid");
    dio_json levels = dio_map_json_list(&pyramid.root, "levels");
    uint32_t base = (uint32_t)map_base_level(run->preset);
    double samples = 0;
    dio_json_each (level, &levels) {
        float squares[2] = {0, 0};
        float cells[2] = {0, 0};
        dio_json_floats(&level, "meshSquares", squares, 2);
        dio_json_floats(&level, "tileCells", cells, 2);
        double per_tile = squares[0] * squares[1] * (level.index <= base ? 2 : 1);
        per_tile += level.index == base + 1 ? cells[0] * cells[1] * MAP_DETAIL_SCALE * MAP_DETAIL_SCALE : 0;
        samples += per_tile * dio_json_number(&level, "stored", 0);
    }
    dio_map_document_close(run, &pyramid);
    return samples;
}

static bool count_work(const char *folder, timing *result, dio_error *error) {
    dio_report *report = dio_report_create(folder);
    if (!report) {
        return dio_fail_memory(error);
    }
    map_run run;
    if (dio_map_run_open(&run, folder, report)) {
        double width = run.preset->preview_width;
        result->work[CELLS] = map_cells(run.grid);
        result->work[TILE_SAMPLES] = count_tile_samples(&run);
        result->work[PIXELS] = width * width * run.preset->size_km.y / run.preset->size_km.x;
    }
    disk_bytes = 0;
    nftw(folder, add_file, OPEN_FOLDERS, FTW_PHYS);
    result->disk_bytes = disk_bytes;
    bool passed = dio_report_passed(report, error);
    dio_map_run_close(&run);
    dio_report_destroy(report);
    return passed;
}

/* Runs once, and keeps that if it is the fastest so far. */
static bool measure(const char *folder, timing *best, dio_error *error) {
    timing run = {best->preset, best->threads};
    double start = dio_clock();
    clock_t cpu_start = clock();
    if (!dio_map_generate(&(dio_map_desc){folder, run.preset, SEED, run.threads, note_stage, &run}, error)) {
        return false;
    }
    run.seconds = dio_clock() - start;
    run.cpu_seconds = (double)(clock() - cpu_start) / CLOCKS_PER_SEC;
    if (!count_work(folder, &run, error) || !dio_path_remove(folder, error)) {
        return false;
    }
    *best = best->seconds == 0 || run.seconds < best->seconds ? run : *best;
    return true;
}

static double nanoseconds_each(const timing *run, unit counted) {
    double seconds = 0;
    for (int i = 0; i < MAP_STAGES; i++) {
        unit own = dio_map_stages[i] == &dio_map_stage_tiles ? TILE_SAMPLES : CELLS;
        own = dio_map_stages[i] == &dio_map_stage_previews ? PIXELS : own;
        seconds += own == counted ? run->stage_seconds[i] : 0;
    }
    return seconds * 1e9 / run->work[counted];
}

static void print_results(const timing *realm, const timing *one, const timing *two) {
    static const char *const UNIT_NAMES[] = {"a cell", "a tile sample", "a preview pixel"};
    const char *row = "%-20s %12.2f %12.2f %8.2f\n";
    printf("\n%-20s %12s %12s %8s\n", "continent (s)", "1 thread", "2 threads", "ratio");
    for (int i = 0; i < MAP_STAGES; i++) {
        printf(row, dio_map_stages[i]->key, one->stage_seconds[i], two->stage_seconds[i],
               one->stage_seconds[i] / two->stage_seconds[i]);
    }
    printf(row, "total", one->seconds, two->seconds, one->seconds / two->seconds);
    printf(row, "processor time", one->cpu_seconds, two->cpu_seconds, one->cpu_seconds / two->cpu_seconds);
    printf("\n%-20s %12s %12s %8s\n", "ns, on 2 threads", "realm-slice", "continent", "ratio");
    for (unit counted = 0; counted < UNITS; counted++) {
        double small = nanoseconds_each(realm, counted);
        double large = nanoseconds_each(two, counted);
        printf(row, UNIT_NAMES[counted], small, large, large / small);
    }
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("\ncontinent: %ld MiB of memory at the peak, %.0f MiB of disk\n", usage.ru_maxrss / 1024,
           two->disk_bytes / (1 << 20));
}

int main(int argc, char **argv) {
    if (argc < 2 || argv[1][0] == '-') {
        fputs("Usage: dio-bench-map FOLDER\n", stderr);
        return 2;
    }
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s/map-bench-run", argv[1]);
    timing realm = {"realm-slice", 2};
    timing one = {"continent", 1};
    timing two = {"continent", 2};
    dio_error error;
    bool ok = bench_map_kernels() || dio_fail_memory(&error);
    for (int round = 0; ok && round < ROUNDS; round++) {
        ok =
            measure(folder, &realm, &error) && measure(folder, &one, &error) && measure(folder, &two, &error);
    }
    if (!ok) {
        fprintf(stderr, "dio-bench-map: %s\n", error.message);
        return 1;
    }
    print_results(&realm, &one, &two);
    return 0;
}
