/* The steps from a glTF file to a model. */
#include "asset/gltf/gltf.h"
#include "asset/load.h"
#include "base/memory.h"
#include "platform/draco.h"

typedef enum model_step {
    STEP_OPEN,
    STEP_FETCH_SOURCES,
    STEP_READ,
    STEP_DECODE_IMAGES,
    STEP_COMMIT,
} model_step;

typedef struct model_load {
    dio_load load;
    model_step next;
    dio_model_desc desc; /* for its callback; its pointers are not kept alive */
    dio_gltf gltf;
} model_load;

static void run_open(void *user) {
    model_load *m = user;
    dio_gltf_open(&m->gltf, dio_buffer_bytes(&m->load.file.data));
}

static void run_read(void *user) {
    model_load *m = user;
    dio_gltf_read(&m->gltf);
}

static dio_step settle(dio_assets *assets, model_load *m, dio_model_data *model) {
    if (dio_report_passed(m->load.report, NULL) && m->gltf.fitted) {
        dio_model_fit(assets, &m->gltf.model, &m->desc.fit, m->load.report);
    }
    dio_gltf_list_references(&m->gltf, &model->references);
    if (model->references.failed) {
        dio_report_add(m->load.report, DIO_ERROR, DIO_ERROR_MEMORY, "", "out of memory");
    }
    model->state = dio_load_conclude(assets, &m->load, &model->asset, &model->report);
    if (model->state != DIO_LOAD_READY) {
        return DIO_STEP_OVER;
    }
    if (m->desc.on_file) {
        m->desc.on_file(m->desc.user, NULL, m->load.file.data.data, m->load.file.data.size);
        dio_gltf_visit_files(&m->gltf, &m->desc);
    }
    model->contents = m->gltf.model;
    m->gltf.model = (dio_model_contents){0};
    return DIO_STEP_OVER;
}

static dio_step step(dio_assets *assets, dio_load *load, void *model) {
    model_load *m = (model_load *)load;
    if (load->file.status != DIO_OK || (m->next == STEP_FETCH_SOURCES && !m->gltf.opened)) {
        return settle(assets, m, model);
    }
    if (m->next == STEP_READ && m->gltf.uses_draco && !dio_draco_ready()) {
        return DIO_STEP_STALLED;
    }
    switch (m->next++) {
    case STEP_OPEN:
        dio_jobs_submit(assets->jobs, &load->task, run_open, m);
        return DIO_STEP_AGAIN;
    case STEP_FETCH_SOURCES:
        dio_gltf_fetch_sources(&m->gltf, assets->jobs);
        return DIO_STEP_AGAIN;
    case STEP_READ:
        dio_jobs_submit(assets->jobs, &load->task, run_read, m);
        return DIO_STEP_AGAIN;
    case STEP_DECODE_IMAGES:
        dio_gltf_decode_images(&m->gltf, assets);
        return DIO_STEP_AGAIN;
    default:
        dio_gltf_commit(&m->gltf, assets);
        return settle(assets, m, model);
    }
}

static dio_task *unfinished_work(dio_load *load) {
    return dio_gltf_unfinished_work(&((model_load *)load)->gltf);
}

static void clear(dio_assets *assets, dio_load *load) {
    dio_gltf_free(&((model_load *)load)->gltf, assets);
}

dio_model dio_model_start(dio_assets *assets, const dio_model_desc *desc, uint64_t share_key, bool optional) {
    static const dio_loader LOADER = {sizeof(model_load), step, unfinished_work, clear};
    dio_model_data *model = dio_model_data_create(share_key);
    model_load *m = dio_load_start(assets, (dio_asset *)model, &LOADER,
                                   (dio_load_source){desc->path, desc->bytes, desc->size, optional});
    if (!m) {
        return (dio_model){0};
    }
    m->desc = *desc;
    m->gltf.strict = desc->strict;
    m->gltf.fitted = desc->fit.grounded || dio_vec3_length(desc->fit.size) > 0 ||
                     (desc->fit.scale > 0 && desc->fit.scale != 1);
    m->gltf.report = m->load.report;
    return DIO_HANDLE_OF(dio_model, model);
}
