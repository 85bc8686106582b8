#include "asset/load.h"

#include "asset/gltf/gltf.h"
#include "asset/pack.h"
#include "base/memory.h"
#include "platform/draco.h"

enum {
    PROBLEMS_LOGGED = 20
};

/* Each step runs on the main thread once the background work of the one before is done, and starts its
 * own. Workers touch only the load, never the store. */
typedef enum load_step {
    STEP_OPEN,
    STEP_FETCH_SOURCES,
    STEP_READ,
    STEP_DECODE_IMAGES,
    STEP_COMMIT,
    STEP_SETTLE,
} load_step;

typedef struct dio_load {
    dio_asset target; /* a copy of its header, and no reference: the asset may be released meanwhile */
    load_step next;
    dio_model_desc desc; /* for its callback; its pointers are not kept alive */
    dio_fetch file;
    dio_task task;
    dio_gltf gltf;
} dio_load;

static void destroy_load(dio_assets *assets, dio_load *load) {
    dio_jobs_wait(assets->jobs, &load->task);
    dio_gltf_free(&load->gltf, assets);
    dio_fetch_end(&load->file, assets->jobs);
    dio_report_destroy(load->gltf.report);
    dio_free(load);
}

static bool start(dio_assets *assets, const dio_asset *target, const dio_model_desc *desc) {
    dio_load *load = dio_new(dio_load);
    if (!load) {
        return false;
    }
    load->target = *target;
    load->desc = *desc;
    load->gltf.strict = desc->strict;
    load->gltf.report = dio_report_create(desc->path);
    if (desc->bytes && desc->size > DIO_MAX_FILE_BYTES) {
        load->file.status = DIO_ERROR_LIMIT;
        load->file.cause = dio_copy_string("the file is above the limit of 1024 MiB");
    } else if (desc->bytes) {
        dio_buffer_append(&load->file.data, desc->bytes, desc->size);
    }
    if (!load->gltf.report || load->file.data.failed || !dio_array_push(&assets->loads, load)) {
        destroy_load(assets, load);
        return false;
    }
    if (!desc->bytes) {
        dio_fetch_start(&load->file, assets->jobs, dio_report_file(load->gltf.report), NULL);
    }
    assets->requested++;
    return true;
}

bool dio_load_start(dio_assets *assets, dio_asset *asset, const dio_model_desc *desc) {
    if (!dio_store_add(assets, asset)) {
        return false;
    }
    if (!start(assets, asset, desc)) {
        dio_release(assets, *asset);
        dio_store_fail(assets, DIO_ERROR_MEMORY, "%s: out of memory", desc->path);
        return false;
    }
    return true;
}

static void run_open(void *user) {
    dio_load *load = user;
    dio_gltf_open(&load->gltf, dio_buffer_bytes(&load->file.data));
}

static void run_read(void *user) {
    dio_gltf_read(user);
}

/* Background work that the next step must wait for, or NULL. */
static dio_task *unfinished_work(dio_load *load) {
    if (!dio_task_done(&load->file.task)) {
        return &load->file.task;
    }
    return dio_task_done(&load->task) ? dio_gltf_unfinished_work(&load->gltf) : &load->task;
}

static load_step run_step(dio_assets *assets, dio_load *load) {
    dio_gltf *gltf = &load->gltf;
    switch (load->next) {
    case STEP_OPEN:
        if (load->file.status != DIO_OK) {
            dio_report_add(gltf->report, DIO_ERROR, load->file.status, "", "%s",
                           load->file.cause ? load->file.cause : "out of memory");
            return STEP_SETTLE;
        }
        if (load->target.kind == DIO_ASSET_PACK) {
            return STEP_SETTLE; /* its manifest is too small to be worth a job */
        }
        dio_jobs_submit(assets->jobs, &load->task, run_open, load);
        return STEP_FETCH_SOURCES;
    case STEP_FETCH_SOURCES:
        if (!gltf->opened) {
            return STEP_SETTLE;
        }
        dio_gltf_fetch_sources(gltf, assets->jobs);
        return STEP_READ;
    case STEP_READ:
        dio_jobs_submit(assets->jobs, &load->task, run_read, gltf);
        return STEP_DECODE_IMAGES;
    case STEP_DECODE_IMAGES:
        dio_gltf_decode_images(gltf, assets);
        return STEP_COMMIT;
    default:
        dio_gltf_commit(gltf, assets);
        return STEP_SETTLE;
    }
}

static void log_problems(const dio_report *report) {
    size_t count;
    const dio_problem *problems = dio_report_problems(report, &count);
    dio_severity shown = dio_report_total(report, DIO_ERROR) > 0 ? DIO_ERROR : DIO_WARNING;
    size_t logged = 0;
    for (size_t i = 0; i < count && logged < PROBLEMS_LOGGED; i++) {
        if (problems[i].severity == shown) {
            dio_log(shown, "%s: %s%s%s", dio_report_file(report), problems[i].place,
                    *problems[i].place ? ": " : "", problems[i].cause);
            logged++;
        }
    }
    if (dio_report_total(report, shown) > logged) {
        dio_log(shown, "%s: and %zu more; 'dio check' lists them", dio_report_file(report),
                dio_report_total(report, shown) - logged);
    }
}

/* Hands the load's report to its asset, and returns how the load ended. */
static dio_load_state conclude(dio_assets *assets, dio_load *load, dio_asset *asset, dio_report **report) {
    *report = load->gltf.report;
    load->gltf.report = NULL;
    log_problems(*report);
    if (dio_report_passed(*report, &assets->error)) {
        return DIO_LOAD_READY;
    }
    dio_store_unshare(assets, asset); /* so that opening the path again tries again */
    assets->failed++;
    return DIO_LOAD_FAILED;
}

static void settle_model(dio_assets *assets, dio_load *load, dio_model_data *model) {
    model->state = conclude(assets, load, &model->asset, &model->report);
    if (model->state != DIO_LOAD_READY) {
        return;
    }
    if (load->desc.on_file) {
        load->desc.on_file(load->desc.user, NULL, load->file.data.data, load->file.data.size);
        dio_gltf_visit_files(&load->gltf, &load->desc);
    }
    model->contents = load->gltf.model;
    load->gltf.model = (dio_model_contents){0};
}

static void settle_pack(dio_assets *assets, dio_load *load, dio_pack_data *pack) {
    if (load->file.status == DIO_OK) {
        pack->file = load->file.data;
        load->file.data = (dio_buffer){0};
        dio_pack_read(pack, load->gltf.report);
    }
    pack->state = conclude(assets, load, &pack->asset, &pack->report);
}

/* Returns true when the load is over. */
static bool advance(dio_assets *assets, dio_load *load) {
    while (!unfinished_work(load)) {
        void *asset = dio_store_get(assets, load->target.kind, load->target.index, load->target.generation);
        if (!asset) {
            return true;
        }
        if (load->next == STEP_SETTLE) {
            if (load->target.kind == DIO_ASSET_PACK) {
                settle_pack(assets, load, asset);
            } else {
                settle_model(assets, load, asset);
            }
            return true;
        }
        if (load->next == STEP_READ && load->gltf.uses_draco && !dio_draco_ready()) {
            break;
        }
        load->next = run_step(assets, load);
    }
    return false;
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
