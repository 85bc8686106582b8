#include "map/generate/pipeline.h"

#include "map/format/run.h"

#include <stdio.h>

const map_stage *const dio_map_stages[] = {
    &dio_map_stage_config,   &dio_map_stage_continent, &dio_map_stage_geography, &dio_map_stage_heightfield,
    &dio_map_stage_water,    &dio_map_stage_biomes,    &dio_map_stage_political, &dio_map_stage_routes,
    &dio_map_stage_features, &dio_map_stage_influence, &dio_map_stage_borders,   &dio_map_stage_tiles,
    &dio_map_stage_meshes,   &dio_map_stage_readiness, &dio_map_stage_previews,  &dio_map_stage_valenar,
};

static const char DEFAULT_PRESET[] = "regional-slice";

static bool write_product(const map_world *world, const map_product *product, const char *path,
                          map_receipt *receipt) {
    const void *member = (const char *)world + product->member;
    if (product->type == MAP_PRODUCT_PREVIEW) {
        return dio_map_output_picture(world->output, path, member, receipt);
    }
    if (product->type == MAP_PRODUCT_PACK) {
        return dio_map_output_write(world->output, path, product->bytes(world), receipt);
    }
    if (product->type == MAP_PRODUCT_RASTER) {
        dio_bytes samples = {.size = (size_t)map_cells(world->grid) * dio_map_sample_format(path)->bytes};
        memcpy(&samples.data, member, sizeof samples.data);
        return dio_map_output_write(world->output, path, samples, receipt);
    }
    dio_json_writer json = {0};
    dio_map_json_begin(&json);
    product->write(world, &json);
    dio_map_json_end(&json);
    return dio_map_output_take(world->output, path, &json.out, receipt);
}

typedef struct finishing {
    const map_world *world;
    map_stage_result *result;
} finishing;

/* Rules and products only read the world, so they all run side by side. */
static void finish_items(void *user, size_t begin, size_t end) {
    const finishing *work = user;
    map_stage_result *result = work->result;
    for (size_t item = begin; item < end; item++) {
        if (item < result->rule_count) {
            result->violations[item] = result->stage->rules[item].count_violations(work->world);
        } else {
            size_t i = item - result->rule_count;
            write_product(work->world, &result->stage->products[i], result->paths[i], &result->products[i]);
        }
    }
}

static bool obeys_rules(const map_world *world, const map_stage_result *result) {
    for (uint32_t i = 0; i < result->rule_count; i++) {
        if (result->violations[i] == MAP_UNCOUNTED) {
            return dio_map_output_fail(world->output, NULL);
        }
        if (result->violations[i] > 0) {
            const map_rule *rule = &result->stage->rules[i];
            dio_error error;
            dio_fail(&error, DIO_ERROR_INVALID, "%s, seed %llu: stage %s: rule %s has %zu violations: %s",
                     world->preset->name, (unsigned long long)world->seed, result->stage->key, rule->id,
                     result->violations[i], rule->statement);
            return dio_map_output_fail(world->output, &error);
        }
    }
    return true;
}

static bool run_stage(map_world *world, map_stage_result *result) {
    const map_stage *stage = result->stage;
    map_workshop shop = {.jobs = world->jobs};
    bool built = (!stage->build || stage->build(world, &shop)) && !shop.arena.failed && !world->arena.failed;
    dio_arena_free(&shop.arena);
    if (!built) {
        return dio_map_output_fail(world->output, NULL);
    }
    while (result->rule_count < MAP_MAX_STAGE_RULES && stage->rules[result->rule_count].id) {
        result->rule_count++;
    }
    for (uint32_t i = 0; i < MAP_MAX_STAGE_PRODUCTS && stage->products[i].key; i++) {
        snprintf(result->paths[i], MAP_PATH_BYTES, stage->products[i].path, (unsigned long long)world->seed);
        dio_map_output_declare(world->output, result->paths[i]);
        result->product_count++;
    }
    dio_jobs_for(world->jobs, result->rule_count + result->product_count, 1, finish_items,
                 &(finishing){world, result});
    return !world->output->failed && obeys_rules(world, result) && dio_map_describe_stage(world, result);
}

map_receipt dio_map_receipt(const map_world *world, const char *key) {
    for (const map_stage_result *result = world->results;; result++) {
        for (uint32_t i = 0; i < result->product_count; i++) {
            if (strcmp(result->stage->products[i].key, key) == 0) {
                return result->products[i];
            }
        }
    }
}

static bool report(const dio_map_desc *desc, map_output *output, const dio_map_progress *progress) {
    if (!desc->progress || desc->progress(desc->user, progress)) {
        return true;
    }
    dio_error error;
    dio_fail(&error, DIO_ERROR_IO, "%s: cancelled at stage %s", desc->folder, progress->stage);
    return dio_map_output_fail(output, &error);
}

static bool run_all(const dio_map_desc *desc, map_world *world, const map_stage *const *stages,
                    uint32_t count) {
    map_stage_result *results = dio_arena_new(&world->arena, map_stage_result, count);
    if (!results || !world->jobs) {
        return dio_map_output_fail(world->output, NULL);
    }
    world->results = results;
    for (uint32_t i = 0; i < count; i++) {
        dio_map_progress progress = {stages[i]->key, i, count, false, 0};
        double start = dio_clock();
        results[i] = (map_stage_result){.stage = stages[i], .index = i};
        if (!report(desc, world->output, &progress) || !run_stage(world, &results[i])) {
            return false;
        }
        progress.finished = true;
        progress.seconds = dio_clock() - start;
        if (!report(desc, world->output, &progress)) {
            return false;
        }
    }
    return dio_map_describe_run(world, results, count) && dio_map_output_commit(world->output);
}

bool dio_map_run_stages(const dio_map_desc *desc, const map_stage *const *stages, uint32_t count,
                        dio_error *error) {
    const map_preset *preset = dio_map_find_preset(desc->preset ? desc->preset : DEFAULT_PRESET, error);
    if (!preset) {
        return false;
    }
    if (!desc->folder || !*desc->folder) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "a map needs a folder to be written to");
    }
    if (desc->seed > DIO_MAP_MAX_SEED) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "the seed is above the limit of %llu",
                        (unsigned long long)DIO_MAP_MAX_SEED);
    }
    map_output output = {0};
    map_world world = {.preset = preset, .seed = desc->seed, .grid = map_preset_grid(preset)};
    world.output = &output;
    world.jobs = dio_jobs_create((desc->threads ? desc->threads : dio_cpu_count()) - 1);
    bool ok = dio_map_output_open(&output, desc->folder) && run_all(desc, &world, stages, count);
    if (!ok && error) {
        *error = output.error;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (stages[i]->release) {
            stages[i]->release(&world);
        }
    }
    dio_arena_free(&world.arena);
    dio_jobs_destroy(world.jobs);
    dio_map_output_close(&output);
    return ok;
}

bool dio_map_generate(const dio_map_desc *desc, dio_error *error) {
    return dio_map_run_stages(desc, dio_map_stages, MAP_STAGES, error);
}
