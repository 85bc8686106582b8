#include "support/test.h"

#include "map/probe.h"
#include "platform/file.h"

static void (*looker)(const map_world *world);

static bool call_looker(map_world *world, map_workshop *shop) {
    (void)shop;
    looker(world);
    return true;
}

void probe_world(const char *preset, uint64_t seed, const map_stage *last,
                 void (*look)(const map_world *world)) {
    static const map_stage PROBE = {.key = "probe", .build = call_looker};
    const map_stage *stages[MAP_STAGES];
    uint32_t count = 0;
    do {
        stages[count] = dio_map_stages[count];
    } while (stages[count++] != last);
    stages[count++] = &PROBE;
    looker = look;
    dio_error error;
    if (!dio_map_run_stages(&(dio_map_desc){test_path("probe"), preset, seed, 1}, stages, count, &error)) {
        fail_msg("%s", error.message);
    }
}

bool probe_generate(dio_map_desc desc, dio_error *error) {
    const map_stage *stages[MAP_STAGES];
    uint32_t count = 0;
    for (int i = 0; i < MAP_STAGES; i++) {
        stages[count] = dio_map_stages[i];
        count += stages[count] != &dio_map_stage_previews;
    }
    desc.preset = "province-slice";
    desc.threads = 1;
    return dio_map_run_stages(&desc, stages, count, error);
}

dio_buffer probe_read(const char *name) {
    dio_buffer bytes = {0};
    assert_true(dio_file_read(test_path(name), SIZE_MAX, &bytes, NULL));
    return bytes;
}
