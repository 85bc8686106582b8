#include "map/format/export.h"

#include "map/format/payload.h"
#include "platform/file.h"
#include "platform/png_encode.h"

#include <diorama/map.h>

static void export_heightmap(map_run *run, dio_buffer *out) {
    dio_buffer height = {0};
    if (dio_map_run_raster(run, "height", sizeof(float), &height)) {
        uint16_t *samples = dio_alloc_raw(map_cells(run->grid), sizeof *samples);
        for (uint32_t cell = 0; samples && cell < map_cells(run->grid); cell++) {
            samples[cell] = (uint16_t)map_quantize_height(((const float *)height.data)[cell]);
        }
        out->failed |= !samples || !dio_png_encode_gray16(samples, (uint32_t)run->grid.width,
                                                          (uint32_t)run->grid.height, out);
        dio_free(samples);
    }
    dio_buffer_free(&height);
}

bool dio_map_export(const dio_map_export_desc *desc, dio_error *error) {
    if (!desc->folder || (!desc->geojson && !desc->heightmap && !desc->glb)) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "an export needs a run, and at least one file to write");
    }
    struct {
        const char *path;
        void (*convert)(map_run *run, dio_buffer *out);
        dio_buffer bytes;
    } outputs[] = {{desc->geojson, dio_map_export_geojson},
                   {desc->heightmap, export_heightmap},
                   {desc->glb, dio_map_export_glb}};
    for (size_t i = 0; i < DIO_COUNT(outputs); i++) {
        if (outputs[i].path && !dio_file_can_write(outputs[i].path, error)) {
            return false;
        }
    }
    dio_report *report = dio_report_create(desc->folder);
    if (!report) {
        return dio_fail_memory(error);
    }
    /* Everything is converted first, so that a damaged run writes nothing. */
    map_run run;
    bool opened = dio_map_run_open(&run, desc->folder, report);
    for (size_t i = 0; opened && i < DIO_COUNT(outputs); i++) {
        if (outputs[i].path) {
            outputs[i].convert(&run, &outputs[i].bytes);
        }
        if (outputs[i].bytes.failed) {
            dio_map_run_out_of_memory(&run);
        }
    }
    bool ok = dio_report_passed(report, error);
    for (size_t i = 0; i < DIO_COUNT(outputs); i++) {
        ok = ok && (!outputs[i].path ||
                    dio_file_write(outputs[i].path, outputs[i].bytes.data, outputs[i].bytes.size, error));
        dio_buffer_free(&outputs[i].bytes);
    }
    dio_map_run_close(&run);
    dio_report_destroy(report);
    return ok;
}
