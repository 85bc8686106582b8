#include "map/format/check.h"

#include "base/hash.h"
#include "map/format/invariants.h"

#include <diorama/map.h>

static void check_file(map_run *run, const map_file *file) {
    dio_buffer bytes = {0};
    const map_sample_format *format = dio_map_sample_format(file->path);
    if (format && file->key) {
        dio_map_run_raster(run, file->key, format->bytes, &bytes);
    } else {
        dio_map_run_read(run, file, &bytes);
    }
    dio_buffer_free(&bytes);
}

static void check_stage(map_run *run, const dio_json *stage) {
    static const char *const FILES[] = {"contract", "validation", "manifest"};
    for (size_t i = 0; i < DIO_COUNT(FILES); i++) {
        dio_json entry = dio_json_member(stage, FILES[i]);
        map_file file = {0};
        if (dio_json_require(stage, FILES[i]) && dio_map_json_file(&entry, &file)) {
            map_document document = dio_map_document_open(run, &file);
            if (document.root.value && !dio_json_bool(&document.root, "passed", true)) {
                dio_json_invalid(&document.root, "passed", "the stage failed its validation");
            }
            dio_map_document_close(run, &document);
        }
    }
    dio_json outputs = dio_map_json_list(stage, "outputs");
    dio_json_each (key, &outputs) {
        dio_map_run_find(run, dio_json_string(&key, NULL, ""));
    }
}

static void check_files(map_run *run) {
    dio_array_each (file, &run->products) {
        check_file(run, file);
    }
    map_document index = dio_map_document_open(run, &run->stage_index);
    dio_json stages = dio_map_json_list(&index.root, "stages");
    dio_json_each (stage, &stages) {
        if (dio_json_expect_object(&stage)) {
            check_stage(run, &stage);
        }
    }
    dio_map_document_close(run, &index);
}

static void expect_none(map_run *run, const char *key, size_t count, const char *what) {
    if (count == MAP_UNCOUNTED) {
        dio_map_run_out_of_memory(run);
    } else if (count > 0) {
        dio_report_add(run->report, DIO_ERROR, DIO_ERROR_INVALID, dio_map_run_find(run, key)->path, "%zu %s",
                       count, what);
    }
}

static void check_drainage(map_run *run, const float *height) {
    dio_buffer flow = {0};
    dio_buffer water = {0};
    dio_buffer width = {0};
    if (dio_map_run_raster(run, "flowDirection", 1, &flow) &&
        dio_map_run_raster(run, "waterMask", 1, &water) &&
        dio_map_run_raster(run, "riverWidth", sizeof(float), &width)) {
        expect_none(run, "flowDirection", dio_map_count_undrained(run->grid, height, flow.data),
                    "land cells do not drain to the sea");
        expect_none(
            run, "waterMask",
            dio_map_count_river_faults(run->grid, height, flow.data, water.data, (const float *)width.data),
            "river cells end on dry land, climb or narrow");
    }
    dio_buffer_free(&flow);
    dio_buffer_free(&water);
    dio_buffer_free(&width);
}

static void check_tiling(map_run *run, const float *height) {
    static const char *const TIERS[][2] = {
        {"locations", "locationId"}, {"provinces", "provinceId"}, {"realms", "realmId"}};
    map_document graph = map_open_product(run, "neighborGraph");
    for (size_t tier = 0; graph.root.value && tier < DIO_COUNT(TIERS); tier++) {
        dio_json regions = dio_map_json_list(&graph.root, TIERS[tier][0]);
        uint32_t count = dio_json_length(&regions);
        if (tier == 0 && (count < run->preset->min_locations || count > run->preset->max_locations)) {
            dio_json_invalid(&regions, NULL, "%u Locations, but %s has %u to %u", count, run->preset->name,
                             run->preset->min_locations, run->preset->max_locations);
        }
        dio_buffer raster = {0};
        if (dio_map_run_raster(run, TIERS[tier][1], sizeof(uint32_t), &raster)) {
            const uint32_t *ids = (const uint32_t *)raster.data;
            expect_none(run, TIERS[tier][1], dio_map_count_untiled(run->grid, height, ids, count),
                        "cells are land without a known id, or sea with one");
            expect_none(run, TIERS[tier][1], dio_map_count_split_regions(run->grid, ids, count),
                        "regions are missing, or in pieces on one landmass");
        }
        dio_buffer_free(&raster);
    }
    dio_map_document_close(run, &graph);
}

/* The text of a Valenar file's last member, which starts with `opening`. */
static dio_bytes hashed_text(const dio_buffer *file, const char *opening) {
    const size_t CLOSING_BYTES = 2; /* a brace and a newline */
    const char *start = strstr(dio_buffer_text(file), opening);
    size_t offset = start ? (size_t)(start - dio_buffer_text(file)) + strlen(opening) : file->size;
    return offset + CLOSING_BYTES <= file->size
               ? (dio_bytes){file->data + offset, file->size - offset - CLOSING_BYTES}
               : (dio_bytes){0};
}

static void check_content_hash(map_run *run) {
    static const char *const PAIR[][2] = {{"valenarWorld", ",\"world\":"},
                                          {"valenarWorldMesh", ",\"mesh\":"}};
    map_document documents[2] = {0};
    uint64_t hash = 0;
    for (int i = 0; i < 2; i++) {
        const map_file *file = dio_map_run_find(run, PAIR[i][0]);
        dio_buffer text = {0};
        if (file && dio_map_run_read(run, file, &text)) {
            dio_bytes body = hashed_text(&text, PAIR[i][1]);
            hash = dio_hash(body.data, body.size, hash);
            documents[i] = dio_map_document_parse(run, file->path, dio_buffer_bytes(&text));
        }
        dio_buffer_free(&text);
    }
    bool both = documents[0].root.value && documents[1].root.value;
    for (int i = 0; i < 2; i++) {
        uint64_t stated;
        if (both && dio_map_json_read_hash(&documents[i].root, "content_hash", &stated) && stated != hash) {
            dio_json_invalid(&documents[i].root, "content_hash", "is not the hash of the pair's content");
        }
        dio_map_document_close(run, &documents[i]);
    }
}

static void check_meaning(map_run *run) {
    dio_buffer height = {0};
    if (dio_map_run_raster(run, "height", sizeof(float), &height)) {
        check_drainage(run, (const float *)height.data);
        check_tiling(run, (const float *)height.data);
    }
    dio_buffer_free(&height);
    dio_map_check_graphs(run);
    dio_map_check_tiles(run);
    check_content_hash(run);
}

dio_report *dio_map_check(const char *folder) {
    dio_report *report = dio_report_create(folder);
    if (!report) {
        return NULL;
    }
    map_run run;
    if (dio_map_run_open(&run, folder, report)) {
        check_files(&run);
        if (dio_report_total(report, DIO_ERROR) == 0) { /* or each damaged file would be reported again */
            check_meaning(&run);
        }
    }
    dio_map_run_close(&run);
    return report;
}
