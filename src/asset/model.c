#include "asset/model.h"

#include "base/hash.h"
#include "base/memory.h"
#include "base/text.h"

enum {
    NAMES_IN_A_MESSAGE = 24
};

void dio_model_contents_free(dio_assets *assets, dio_model_contents *contents) {
    for (uint32_t i = 0; contents->meshes && i < contents->lists[DIO_MODEL_MESHES].count; i++) {
        dio_release(assets, contents->meshes[i]);
    }
    for (uint32_t i = 0; contents->materials && i < contents->lists[DIO_MODEL_MATERIALS].count; i++) {
        dio_release(assets, contents->materials[i]);
    }
    dio_map_free(&contents->node_names);
    dio_arena_free(&contents->arena);
    *contents = (dio_model_contents){0};
}

static void destroy_model(dio_assets *assets, dio_asset *asset) {
    dio_model_data *model = (dio_model_data *)asset;
    if (dio_is_null(model->borrowed[0])) {
        dio_model_contents_free(assets, &model->contents);
    } else {
        dio_arena_free(&model->contents.arena);
    }
    dio_release(assets, model->stands_for);
    dio_release(assets, model->borrowed[0]);
    dio_release(assets, model->borrowed[1]);
    dio_buffer_free(&model->references);
    dio_report_destroy(model->report);
    dio_free(model);
}

dio_model_data *dio_model_data_create(uint64_t share_key) {
    dio_model_data *model = dio_new(dio_model_data);
    if (model) {
        model->asset = (dio_asset){DIO_ASSET_MODEL, destroy_model, .share_key = share_key};
        model->state = DIO_LOAD_PENDING;
    }
    return model;
}

dio_model dio_model_request(dio_assets *assets, const dio_model_desc *desc, bool optional) {
    if (!desc->path || !*desc->path) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "a model needs a path");
        return (dio_model){0};
    }
    const dio_fit *fit = &desc->fit;
    const float settings[] = {fit->size.x, fit->size.y, fit->size.z, fit->scale, fit->grounded, desc->strict};
    uint32_t variety = (uint32_t)dio_hash(settings, sizeof settings, 0);
    uint64_t key = desc->bytes || desc->on_file
                       ? 0
                       : dio_share_key(DIO_ASSET_MODEL, desc->path, strlen(desc->path), variety);
    dio_model_data *model = dio_store_share(assets, key);
    return model ? DIO_HANDLE_OF(dio_model, model) : dio_model_start(assets, desc, key, optional);
}

dio_model dio_model_open(dio_assets *assets, const dio_model_desc *desc) {
    return dio_model_request(assets, desc, false);
}

dio_load_state dio_model_state(const dio_assets *assets, dio_model model) {
    const dio_model_data *data = dio_model_data_of(assets, model);
    return data ? data->state : DIO_LOAD_NONE;
}

const dio_report *dio_model_report(const dio_assets *assets, dio_model model) {
    const dio_model_data *data = dio_model_data_of(assets, model);
    return data ? data->report : NULL;
}

uint32_t dio_model_count(const dio_assets *assets, dio_model model, dio_model_list list) {
    const dio_model_data *data = dio_model_data_of(assets, model);
    return data && (unsigned)list < DIO_MODEL_LIST_COUNT ? data->contents.lists[list].count : 0;
}

/* The model's contents if `list` has an item at `index`. */
static const dio_model_contents *holding(const dio_assets *assets, dio_model model, dio_model_list list,
                                         uint32_t index) {
    return index < dio_model_count(assets, model, list) ? &dio_model_data_of(assets, model)->contents : NULL;
}

const char *dio_model_name(const dio_assets *assets, dio_model model, dio_model_list list, uint32_t index) {
    const dio_model_contents *contents = holding(assets, model, list, index);
    return contents ? contents->lists[list].names[index] : NULL;
}

dio_mesh dio_model_mesh(const dio_assets *assets, dio_model model, uint32_t index) {
    const dio_model_contents *contents = holding(assets, model, DIO_MODEL_MESHES, index);
    return contents ? contents->meshes[index] : (dio_mesh){0};
}

dio_material dio_model_material(const dio_assets *assets, dio_model model, uint32_t index) {
    const dio_model_contents *contents = holding(assets, model, DIO_MODEL_MATERIALS, index);
    return contents ? contents->materials[index] : (dio_material){0};
}

float dio_model_clip_seconds(const dio_assets *assets, dio_model model, uint32_t index) {
    const dio_model_contents *contents = holding(assets, model, DIO_MODEL_CLIPS, index);
    return contents ? contents->clips[index].seconds : 0;
}

uint64_t dio_model_triangles(const dio_assets *assets, dio_model model) {
    const dio_model_data *data = dio_model_data_of(assets, model);
    uint64_t triangles = 0;
    for (uint32_t i = 0; data && i < data->contents.node_count; i++) {
        const dio_model_node *node = &data->contents.nodes[i];
        const dio_mesh_data *mesh = dio_mesh_data_of(assets, dio_model_mesh(assets, model, node->mesh));
        for (uint32_t part = 0; mesh && part < mesh->part_count; part++) {
            const dio_geometry *geometry = &mesh->parts[part].geometry;
            uint64_t copies = node->copies ? node->copy_count : 1;
            triangles +=
                geometry->topology == DIO_TOPOLOGY_TRIANGLES ? geometry->index_count / 3 * copies : 0;
        }
    }
    return triangles;
}

static bool fail_with_choices(const dio_model_data *model, dio_model_list list, const char *name,
                              dio_error *error) {
    static const char *const NOUNS[] = {"clip", "mesh", "material", "variant", "camera", "extension"};
    const dio_name_list *items = &model->contents.lists[list];
    dio_buffer choices = {0};
    for (uint32_t i = 0; i < DIO_MIN(items->count, NAMES_IN_A_MESSAGE); i++) {
        dio_buffer_format(&choices, "%s%u \"%.40s\"", i ? ", " : "", i, items->names[i]);
    }
    if (items->count > NAMES_IN_A_MESSAGE) {
        dio_buffer_format(&choices, " and %u more", items->count - NAMES_IN_A_MESSAGE);
    }
    dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: no %s \"%.100s\"; it has %s", dio_report_file(model->report),
             NOUNS[list], name, items->count ? dio_buffer_text(&choices) : "none");
    dio_buffer_free(&choices);
    return false;
}

bool dio_model_find(const dio_assets *assets, dio_model model, dio_model_list list, const char *name,
                    uint32_t *index, dio_error *error) {
    if (dio_model_state(assets, model) != DIO_LOAD_READY || (unsigned)list >= DIO_MODEL_LIST_COUNT) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "cannot look for \"%.100s\": there is no loaded model",
                        name);
    }
    const dio_model_data *data = dio_model_data_of(assets, model);
    const dio_name_list *items = &data->contents.lists[list];
    for (*index = 0; *index < items->count; ++*index) {
        if (strcmp(items->names[*index], name) == 0) {
            return true;
        }
    }
    double number;
    if (name[strspn(name, "0123456789")] == 0 && dio_parse_number(name, &number) && number < items->count) {
        *index = (uint32_t)number;
        return true;
    }
    return fail_with_choices(data, list, name, error);
}
