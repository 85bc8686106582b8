/* How a model, a texture, a hook and plain data each take on a new file. */
#include "asset/registry.h"

#include "asset/data.h"
#include "asset/hook.h"
#include "asset/model.h"
#include "asset/texture.h"
#include "base/memory.h"
#include "base/text.h"

/* ---- A model's key stands for another model, which entities hold until they have changed over ---- */

static dio_asset *create_model(const dio_key_entry *entry) {
    (void)entry;
    return (dio_asset *)dio_model_data_create(0);
}

static dio_any_asset open_model(dio_assets *assets, const dio_key_entry *entry) {
    dio_model model = dio_model_start(assets, &(dio_model_desc){entry->path, .fit = entry->fit}, 0, true);
    return DIO_AS(dio_any_asset, model);
}

static const dio_report *model_settled(dio_assets *assets, dio_key_entry *entry) {
    dio_model_data *model = dio_model_data_of(assets, DIO_AS(dio_model, entry->candidate));
    if (model->report) {
        dio_buffer_free(&entry->references);
        entry->references = model->references;
        model->references = (dio_buffer){0};
    }
    return model->report;
}

static void stand_for(dio_assets *assets, const dio_key_entry *entry, dio_model model) {
    dio_model_data *key = dio_store_get(assets, DIO_ASSET_MODEL, entry->shown.index, entry->shown.generation);
    dio_retain(assets, model);
    dio_release(assets, key->stands_for);
    key->stands_for = model;
}

static bool adopt_model(dio_assets *assets, dio_key_entry *entry, dio_error *error) {
    (void)error;
    stand_for(assets, entry, DIO_AS(dio_model, entry->candidate));
    return true;
}

static bool leads_to(const dio_assets *assets, dio_model from, dio_any_asset to) {
    const dio_model_data *model;
    while (!dio_same(from, to) &&
           (model = dio_store_get(assets, DIO_ASSET_MODEL, from.index, from.generation))) {
        from = model->stands_for;
    }
    return dio_same(from, to);
}

static bool use_placeholder(dio_assets *assets, dio_key_entry *entry, const dio_registry_desc *desc) {
    dio_model model = desc->placeholder ? desc->placeholder(desc->user, assets, entry->key) : (dio_model){0};
    bool usable = dio_model_data_of(assets, model) && !leads_to(assets, model, entry->shown);
    stand_for(assets, entry, usable ? model : DIO_AS(dio_model, entry->candidate));
    dio_release(assets, model);
    return usable;
}

const dio_key_kind DIO_KEY_MODEL = {".glb",        create_model, open_model,
                                    model_settled, adopt_model,  use_placeholder};

/* ---- A texture's key takes the new picture ---- */

static dio_asset *create_texture(const dio_key_entry *entry) {
    return (dio_asset *)dio_texture_data_create(entry->linear, 0);
}

static dio_any_asset open_texture(dio_assets *assets, const dio_key_entry *entry) {
    dio_texture texture = dio_texture_start(assets, entry->path, entry->linear, 0, true);
    return DIO_AS(dio_any_asset, texture);
}

static const dio_report *texture_settled(dio_assets *assets, dio_key_entry *entry) {
    return dio_texture_data_of(assets, DIO_AS(dio_texture, entry->candidate))->report;
}

static bool show_image(dio_assets *assets, const dio_key_entry *entry, dio_image *image) {
    dio_texture_data *texture = dio_texture_data_of(assets, DIO_AS(dio_texture, entry->shown));
    dio_texture_replace(texture, image);
    texture->state = DIO_LOAD_READY;
    return true;
}

static bool adopt_texture(dio_assets *assets, dio_key_entry *entry, dio_error *error) {
    (void)error;
    return show_image(assets, entry,
                      &dio_texture_data_of(assets, DIO_AS(dio_texture, entry->candidate))->image);
}

static bool use_chequer(dio_assets *assets, dio_key_entry *entry, const dio_registry_desc *desc) {
    (void)desc;
    dio_image chequer = {dio_pixels_chequer()};
    return chequer.pixels.rgba && show_image(assets, entry, &chequer);
}

const dio_key_kind DIO_KEY_TEXTURE = {".png",          create_texture, open_texture,
                                      texture_settled, adopt_texture,  use_chequer};

/* ---- Data's key takes the new bytes ---- */

static dio_data_file *candidate_file(dio_assets *assets, const dio_key_entry *entry) {
    return dio_data_file_of(assets, DIO_AS(dio_data, entry->candidate));
}

static dio_asset *create_data(const dio_key_entry *entry) {
    (void)entry;
    return (dio_asset *)dio_data_file_create(0);
}

static dio_any_asset open_data(dio_assets *assets, const dio_key_entry *entry) {
    dio_data data = dio_data_start(assets, entry->path, 0, true);
    return DIO_AS(dio_any_asset, data);
}

static const dio_report *data_settled(dio_assets *assets, dio_key_entry *entry) {
    return candidate_file(assets, entry)->report;
}

/* The old contents go with the candidate. */
static void exchange_data(dio_assets *assets, const dio_key_entry *entry) {
    dio_data_file *shown = dio_data_file_of(assets, DIO_AS(dio_data, entry->shown));
    dio_data_file *candidate = candidate_file(assets, entry);
    dio_data_file old = *shown;
    *shown = (dio_data_file){old.asset, candidate->state, candidate->report, candidate->bytes,
                             candidate->document};
    *candidate = (dio_data_file){candidate->asset, old.state, old.report, old.bytes, old.document};
    shown->asset.version++;
}

static bool adopt_data(dio_assets *assets, dio_key_entry *entry, dio_error *error) {
    if (dio_text_ends_folded(entry->path, ".json")) {
        const dio_json *root = dio_data_json(assets, DIO_AS(dio_data, entry->candidate));
        if (root ? !dio_report_passed(root->report, error) : !dio_fail_memory(error)) {
            candidate_file(assets, entry)->state = DIO_LOAD_FAILED;
            return false;
        }
    }
    exchange_data(assets, entry);
    return true;
}

static bool fail_data(dio_assets *assets, dio_key_entry *entry, const dio_registry_desc *desc) {
    (void)desc;
    exchange_data(assets, entry);
    return false;
}

const dio_key_kind DIO_KEY_DATA = {"", create_data, open_data, data_settled, adopt_data, fail_data};

/* ---- A hook's key takes the new text. The renderer keeps the old programs if it does not compile ---- */

static dio_asset *create_hook(const dio_key_entry *entry) {
    return (dio_asset *)dio_hook_data_create(&(dio_hook_desc){entry->path});
}

static bool adopt_hook(dio_assets *assets, dio_key_entry *entry, dio_error *error) {
    return dio_hook_read(dio_hook_data_of(assets, DIO_AS(dio_hook, entry->shown)), entry->path,
                         dio_buffer_bytes(&candidate_file(assets, entry)->bytes), error);
}

static bool clear_hook(dio_assets *assets, dio_key_entry *entry, const dio_registry_desc *desc) {
    (void)desc;
    return dio_hook_assign(dio_hook_data_of(assets, DIO_AS(dio_hook, entry->shown)),
                           &(dio_hook_desc){entry->path});
}

const dio_key_kind DIO_KEY_HOOK = {".glsl", create_hook, open_data, data_settled, adopt_hook, clear_hook};
