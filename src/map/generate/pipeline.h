/* Runs stages in order, and describes what they did. */
#ifndef DIO_MAP_PIPELINE_H
#define DIO_MAP_PIPELINE_H

#include "map/generate/output.h"
#include "map/generate/stage.h"

#include <diorama/map.h>

enum {
    MAP_STAGES = 16,
    MAP_PATH_BYTES = 96
};

extern const map_stage *const dio_map_stages[MAP_STAGES];

/* dio_map_generate, for any list of at most MAP_STAGES stages. */
bool dio_map_run_stages(const dio_map_desc *desc, const map_stage *const *stages, uint32_t count,
                        dio_error *error);

/* The three files that describe a stage. */
typedef enum map_stage_file {
    MAP_STAGE_CONTRACT,
    MAP_STAGE_VALIDATION,
    MAP_STAGE_MANIFEST,
    MAP_STAGE_FILES
} map_stage_file;

typedef struct map_stage_result {
    const map_stage *stage;
    uint32_t index;
    uint32_t rule_count;
    uint32_t product_count;
    size_t violations[MAP_MAX_STAGE_RULES];
    char paths[MAP_MAX_STAGE_PRODUCTS][MAP_PATH_BYTES];
    map_receipt products[MAP_MAX_STAGE_PRODUCTS];
    map_receipt files[MAP_STAGE_FILES];
} map_stage_result;

/* What an earlier stage wrote for one of its products, which must exist. */
map_receipt dio_map_receipt(const map_world *world, const char *key);

/* Writes the stage's contract, validation report and manifest. */
bool dio_map_describe_stage(const map_world *world, map_stage_result *result);

/* Writes the stage index and the run's manifest. */
bool dio_map_describe_run(const map_world *world, const map_stage_result *results, uint32_t count);

#endif
