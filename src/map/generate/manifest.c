/* The files that describe a run: its manifest, the stage index, and each stage's three. */
#include "map/format/run.h"
#include "map/generate/pipeline.h"

#include <stdio.h>

static const struct {
    const char *name;
    const char *media_type;
} PRODUCT_TYPES[] = {
    [MAP_PRODUCT_JSON] = {"json", "application/json"},
    [MAP_PRODUCT_RASTER] = {"raster", "application/octet-stream"},
    [MAP_PRODUCT_PACK] = {"pack", "application/octet-stream"},
    [MAP_PRODUCT_PREVIEW] = {"preview", "image/png"},
};

static const char STAGE_INDEX_NAME[] = "stage-index.json";

static void write_file_members(dio_json_writer *json, const char *path, map_receipt receipt) {
    dio_json_write_string(json, "path", path);
    dio_map_json_whole(json, "byteLength", receipt.size);
    dio_json_write_hash(json, "xxh64", receipt.hash);
}

static void write_inputs(dio_json_writer *json, const char *key, const map_stage *stage) {
    dio_json_open(json, key, '[');
    for (int i = 0; i < MAP_MAX_STAGE_INPUTS && stage->inputs[i]; i++) {
        dio_json_write_string(json, NULL, stage->inputs[i]);
    }
    dio_json_close(json, ']');
}

static void write_raster_header(dio_json_writer *json, map_grid grid, const map_product *product) {
    dio_json_open(json, "raster", '{');
    dio_map_json_whole(json, "width", (uint64_t)grid.width);
    dio_map_json_whole(json, "height", (uint64_t)grid.height);
    dio_json_write_string(json, "format", dio_map_sample_format(product->path)->name);
    dio_json_write_string(json, "unit", product->unit);
    dio_json_close(json, '}');
}

/* Lists the stage's previews, or its other products. */
static void write_products(dio_json_writer *json, map_grid grid, const map_stage_result *result,
                           bool previews) {
    for (uint32_t i = 0; i < result->product_count; i++) {
        const map_product *product = &result->stage->products[i];
        if ((product->type == MAP_PRODUCT_PREVIEW) != previews) {
            continue;
        }
        bool raster = product->type == MAP_PRODUCT_RASTER;
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "key", product->key);
        write_file_members(json, result->paths[i], result->products[i]);
        dio_json_write_string(json, "productType", PRODUCT_TYPES[product->type].name);
        dio_json_write_string(json, "mediaType", PRODUCT_TYPES[product->type].media_type);
        dio_json_write_string(json, "schema", raster ? "raster-product" : product->schema);
        dio_json_write_string(json, "stage", result->stage->key);
        write_inputs(json, "dependencies", result->stage);
        if (raster) {
            write_raster_header(json, grid, product);
        }
        dio_json_close(json, '}');
    }
}

static void write_product_lists(dio_json_writer *json, map_grid grid, const map_stage_result *results,
                                uint32_t count) {
    for (int previews = 0; previews <= 1; previews++) {
        dio_json_open(json, previews ? "previews" : "products", '[');
        for (uint32_t i = 0; i < count; i++) {
            write_products(json, grid, &results[i], previews);
        }
        dio_json_close(json, ']');
    }
}

static void write_product_keys(dio_json_writer *json, const map_stage_result *result) {
    dio_json_open(json, "outputs", '[');
    for (uint32_t i = 0; i < result->product_count; i++) {
        dio_json_write_string(json, NULL, result->stage->products[i].key);
    }
    dio_json_close(json, ']');
}

static void write_contract(dio_json_writer *json, const map_world *world, const map_stage_result *result) {
    (void)world;
    dio_json_write_string(json, "summary", result->stage->summary);
    write_inputs(json, "inputs", result->stage);
    write_product_keys(json, result);
    dio_json_open(json, "rules", '[');
    for (uint32_t i = 0; i < result->rule_count; i++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "id", result->stage->rules[i].id);
        dio_json_write_string(json, "statement", result->stage->rules[i].statement);
        dio_json_close(json, '}');
    }
    dio_json_close(json, ']');
}

static void write_validation(dio_json_writer *json, const map_world *world, const map_stage_result *result) {
    (void)world;
    size_t violations = 0;
    dio_json_open(json, "checks", '[');
    for (uint32_t i = 0; i < result->rule_count; i++) {
        dio_json_open(json, NULL, '{');
        dio_json_write_string(json, "id", result->stage->rules[i].id);
        dio_map_json_whole(json, "violations", result->violations[i]);
        dio_json_close(json, '}');
        violations += result->violations[i];
    }
    dio_json_close(json, ']');
    dio_json_write_bool(json, "passed", violations == 0);
}

static void write_stage_manifest(dio_json_writer *json, const map_world *world,
                                 const map_stage_result *result) {
    write_product_lists(json, world->grid, result, 1);
}

static const struct {
    const char *key;
    const char *name;
    void (*write)(dio_json_writer *json, const map_world *world, const map_stage_result *result);
} STAGE_FILES[MAP_STAGE_FILES] = {
    [MAP_STAGE_CONTRACT] = {"contract", "contract.json", write_contract},
    [MAP_STAGE_VALIDATION] = {"validation", "validation.json", write_validation},
    [MAP_STAGE_MANIFEST] = {"manifest", "stage-manifest.json", write_stage_manifest},
};

static const char *stage_file_path(char *path, const map_stage_result *result, int file) {
    snprintf(path, MAP_PATH_BYTES, "stages/%02u-%s/%s", result->index, result->stage->key,
             STAGE_FILES[file].name);
    return path;
}

static void write_stage_identity(dio_json_writer *json, const map_stage_result *result) {
    dio_map_json_whole(json, "index", result->index);
    dio_json_write_string(json, "key", result->stage->key);
}

bool dio_map_describe_stage(const map_world *world, map_stage_result *result) {
    for (int file = 0; file < MAP_STAGE_FILES; file++) {
        char path[MAP_PATH_BYTES];
        dio_json_writer json = {0};
        dio_map_json_begin(&json);
        write_stage_identity(&json, result);
        STAGE_FILES[file].write(&json, world, result);
        dio_map_json_end(&json);
        if (!dio_map_output_take(world->output, stage_file_path(path, result, file), &json.out,
                                 &result->files[file])) {
            return false;
        }
    }
    return dio_map_output_declare(world->output, "stages");
}

static bool write_stage_index(const map_world *world, const map_stage_result *results, uint32_t count,
                              map_receipt *receipt) {
    dio_json_writer json = {0};
    dio_map_json_begin(&json);
    dio_json_open(&json, "stages", '[');
    for (const map_stage_result *result = results; result < results + count; result++) {
        dio_json_open(&json, NULL, '{');
        write_stage_identity(&json, result);
        write_contract(&json, world, result);
        for (int file = 0; file < MAP_STAGE_FILES; file++) {
            char path[MAP_PATH_BYTES];
            dio_json_open(&json, STAGE_FILES[file].key, '{');
            write_file_members(&json, stage_file_path(path, result, file), result->files[file]);
            dio_json_close(&json, '}');
        }
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, ']');
    dio_map_json_end(&json);
    return dio_map_output_take(world->output, STAGE_INDEX_NAME, &json.out, receipt) &&
           dio_map_output_declare(world->output, STAGE_INDEX_NAME);
}

bool dio_map_describe_run(const map_world *world, const map_stage_result *results, uint32_t count) {
    map_receipt index = {0};
    if (!write_stage_index(world, results, count, &index)) {
        return false;
    }
    char run_id[MAP_PATH_BYTES];
    snprintf(run_id, sizeof run_id, "%s-%llu", world->preset->name, (unsigned long long)world->seed);
    dio_json_writer json = {0};
    dio_map_json_begin(&json);
    dio_json_write_string(&json, "generator", "diorama " DIO_VERSION);
    dio_json_write_string(&json, "runId", run_id);
    dio_json_write_string(&json, "preset", world->preset->name);
    dio_map_json_whole(&json, "seed", world->seed);
    dio_json_open(&json, "stageIndex", '{');
    write_file_members(&json, STAGE_INDEX_NAME, index);
    dio_json_close(&json, '}');
    write_product_lists(&json, world->grid, results, count);
    dio_map_json_end(&json);
    return dio_map_output_take(world->output, MAP_MANIFEST_NAME, &json.out, NULL);
}
