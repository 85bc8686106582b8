#include "app/measure.h"

#include "base/json_writer.h"
#include "base/memory.h"
#include "render/renderer.h"

static dio_sort_item sample(double seconds) {
    return (dio_sort_item){dio_sort_key((float)seconds), (uint32_t)DIO_MIN(seconds * 1e6, UINT32_MAX)};
}

bool dio_measure_frame(dio_measurement *measurement, dio_app *app, dio_error *error) {
    /* Drivers finish compiling at a program's first draw. That belongs to no frame in particular. */
    if (measurement->cpu.count == 0 && !dio_app_render(app, error)) {
        return false;
    }
    dio_renderer_finish(app->renderer);
    double start = dio_clock();
    dio_app_step(app, DIO_FRAME_SECONDS);
    if (!dio_app_render(app, error)) {
        return false;
    }
    double submitted = dio_clock();
    dio_renderer_finish(app->renderer);
    double finished = dio_clock();
    return (dio_array_push(&measurement->cpu, sample(submitted - start)) &&
            dio_array_push(&measurement->whole, sample(finished - start))) ||
           dio_fail_memory(error);
}

static double median_ms(dio_sort_item *samples, dio_sort_item *scratch, size_t count) {
    dio_sort(samples, scratch, count);
    uint64_t twice = count ? (uint64_t)samples[(count - 1) / 2].value + samples[count / 2].value : 0;
    return (double)twice / 2000;
}

static void write_counts(dio_json_writer *json, const dio_pass_stats *pass) {
    dio_json_write_number(json, "draw_calls", pass->draw_calls);
    dio_json_write_number(json, "triangles", (double)pass->triangles);
    dio_json_write_number(json, "instances", (double)pass->instances);
}

char *dio_measure_json(dio_measurement *measurement, dio_app *app) {
    size_t cpu_bytes = dio_memory_get_stats().live_bytes;
    size_t count = measurement->whole.count;
    dio_sort_item *scratch = dio_alloc_raw(count, sizeof *scratch);
    if (!scratch) {
        return NULL;
    }
    dio_renderer_stats stats = dio_renderer_get_stats(app->renderer);
    dio_json_writer json = {0};
    dio_json_open(&json, NULL, '{');
    dio_json_write_number(&json, "cpu_ms", median_ms(measurement->cpu.items, scratch, count));
    dio_json_write_number(&json, "frame_ms", median_ms(measurement->whole.items, scratch, count));
    dio_json_write_number(&json, "load_ms", floor(app->load_seconds * 1e6) / 1000);
    dio_json_write_number(&json, "frames", (double)count);
    dio_json_write_number(&json, "frame", (double)app->frame);
    write_counts(&json, &stats.total);
    dio_json_write_number(&json, "uploaded_bytes", (double)stats.uploaded_bytes);
    dio_json_write_number(&json, "cpu_bytes", (double)cpu_bytes);
    dio_json_write_number(&json, "cpu_peak_bytes", (double)dio_memory_get_stats().peak_bytes);
    dio_json_write_number(&json, "gpu_bytes", (double)stats.gpu_bytes);
    dio_json_write_number(&json, "shader_compiles_after_load", stats.shader_compiles - app->compiles_at_load);
    dio_json_write_string(&json, "device", dio_renderer_device(app->renderer));
    dio_json_open(&json, "passes", '[');
    for (const dio_pass_stats *pass = stats.passes; pass->name; pass++) {
        dio_json_open(&json, NULL, '{');
        dio_json_write_string(&json, "name", pass->name);
        write_counts(&json, pass);
        dio_json_close(&json, '}');
    }
    dio_json_close(&json, ']');
    dio_json_close(&json, '}');
    dio_free(scratch);
    return dio_json_finish(&json);
}

void dio_measure_free(dio_measurement *measurement) {
    dio_array_free(&measurement->cpu);
    dio_array_free(&measurement->whole);
}
