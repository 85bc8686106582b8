#include "asset/load.h"

#include "base/memory.h"

static void destroy_load(dio_assets *assets, dio_load *load) {
    dio_jobs_wait(assets->jobs, &load->task);
    if (load->loader->clear) {
        load->loader->clear(assets, load);
    }
    dio_fetch_end(&load->file, assets->jobs);
    dio_report_destroy(load->report);
    dio_free(load);
}

static dio_load *start(dio_assets *assets, const dio_asset *target, const dio_loader *loader,
                       const dio_load_source *source) {
    dio_load *load = dio_alloc(1, loader->size);
    if (!load) {
        return NULL;
    }
    *load = (dio_load){loader, *target, dio_report_create(source->path), .optional = source->optional};
    if (source->bytes && source->size > DIO_MAX_FILE_BYTES) {
        load->file.status = DIO_ERROR_LIMIT;
        load->file.cause = dio_copy_string("the file is above the limit of 1024 MiB");
    } else if (source->bytes) {
        dio_buffer_append(&load->file.data, source->bytes, source->size);
    }
    if (!load->report || load->file.data.failed || !dio_array_push(&assets->loads, load)) {
        destroy_load(assets, load);
        return NULL;
    }
    if (!source->bytes) {
        dio_fetch_start(&load->file, assets->jobs, dio_report_file(load->report), NULL);
    }
    assets->requested++;
    return load;
}

void *dio_load_start(dio_assets *assets, dio_asset *asset, const dio_loader *loader, dio_load_source source) {
    if (!dio_store_add(assets, asset)) {
        return NULL;
    }
    dio_load *load = start(assets, asset, loader, &source);
    if (!load) {
        dio_release(assets, *asset);
        dio_store_fail(assets, DIO_ERROR_MEMORY, "%s: out of memory", source.path);
    }
    return load;
}

dio_load_state dio_load_conclude(dio_assets *assets, dio_load *load, dio_asset *asset, dio_report **report) {
    *report = load->report;
    load->report = NULL;
    bool passed = dio_report_passed(*report, load->optional ? NULL : &assets->error);
    if (passed || !load->optional) {
        dio_report_log(*report);
    }
    if (passed) {
        return DIO_LOAD_READY;
    }
    dio_store_unshare(assets, asset); /* so that opening the path again tries again */
    assets->failed += !load->optional;
    return DIO_LOAD_FAILED;
}

/* Background work that the next step must wait for, or NULL. */
static dio_task *unfinished_work(dio_load *load) {
    return !dio_task_done(&load->file.task) ? &load->file.task
           : !dio_task_done(&load->task)    ? &load->task
           : load->loader->unfinished_work  ? load->loader->unfinished_work(load)
                                            : NULL;
}

/* Returns true when the load is over. */
static bool advance(dio_assets *assets, dio_load *load) {
    dio_step step = DIO_STEP_AGAIN;
    while (step == DIO_STEP_AGAIN && !unfinished_work(load)) {
        if (load->file.status != DIO_OK && dio_report_passed(load->report, NULL)) {
            dio_report_add(load->report, DIO_ERROR, load->file.status, "", "%s",
                           load->file.cause ? load->file.cause : "out of memory");
        }
        void *asset = dio_store_get(assets, load->target.kind, load->target.index, load->target.generation);
        step = asset ? load->loader->step(assets, load, asset) : DIO_STEP_OVER;
    }
    return step == DIO_STEP_OVER;
}

void dio_assets_update(dio_assets *assets) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < assets->loads.count; i++) {
        dio_load *load = assets->loads.items[i];
        if (advance(assets, load)) {
            destroy_load(assets, load);
            assets->settled++;
        } else {
            assets->loads.items[kept++] = load;
        }
    }
    assets->loads.count = kept;
    dio_store_tend(assets);
}

void dio_assets_wait(dio_assets *assets) {
    dio_assets_update(assets);
    while (DIO_CAN_BLOCK && assets->loads.count > 0) {
        dio_task *work = unfinished_work(assets->loads.items[0]);
        if (work) {
            dio_jobs_wait(assets->jobs, work);
        }
        dio_assets_update(assets);
    }
}

void dio_loads_abandon(dio_assets *assets) {
    dio_array_each (load, &assets->loads) {
        destroy_load(assets, *load);
    }
    dio_array_free(&assets->loads);
}

bool dio_load_found_no_file(const dio_report *report) {
    size_t count = 0;
    const dio_problem *problems = report ? dio_report_problems(report, &count) : NULL;
    return count > 0 && problems[0].status == DIO_ERROR_NOT_FOUND && !*problems[0].place;
}
