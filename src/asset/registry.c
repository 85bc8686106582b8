#include "asset/registry.h"

#include "asset/load.h"
#include "base/hash.h"
#include "base/memory.h"
#include "platform/fetch.h"

#include <diorama/platform.h>

#include <string.h>

#define CHECK_SECONDS 0.25

typedef struct registry_data {
    dio_asset asset;
    dio_registry_desc desc; /* owns the folder's name */
    DIO_ARRAY(dio_key_entry *) entries;
    dio_map keys;
    uint32_t loading;
    uint32_t swaps;
    double checked_at;
} registry_data;

static registry_data *data_of(const dio_assets *assets, dio_registry registry) {
    return dio_store_get(assets, DIO_ASSET_REGISTRY, registry.index, registry.generation);
}

static void destroy_entry(dio_assets *assets, dio_key_entry *entry) {
    dio_release(assets, entry->shown);
    dio_release(assets, entry->candidate);
    dio_buffer_free(&entry->references);
    dio_free(entry->key);
    dio_free(entry->path);
    dio_free(entry);
}

static void destroy_registry(dio_assets *assets, dio_asset *asset) {
    registry_data *registry = (registry_data *)asset;
    dio_array_each (entry, &registry->entries) {
        destroy_entry(assets, *entry);
    }
    dio_array_free(&registry->entries);
    dio_map_free(&registry->keys);
    dio_free((char *)registry->desc.folder);
    dio_free(registry);
}

static uint64_t stamp_references(const dio_key_entry *entry) {
    uint64_t stamp = 0;
    const char *names = dio_buffer_text(&entry->references);
    for (const char *name = names; name < names + entry->references.size; name += strlen(name) + 1) {
        stamp = dio_hash_mix(stamp + dio_fetch_stamp(entry->path, name));
    }
    return stamp;
}

/* The stamp is taken before the file is read, so a change during the read is noticed afterwards. */
static void reopen(dio_assets *assets, registry_data *registry, dio_key_entry *entry) {
    entry->file_stamp = dio_fetch_stamp(entry->path, NULL);
    entry->candidate = entry->kind->open(assets, entry);
    registry->loading += !dio_is_null(entry->candidate);
}

/* Returns whether the key has new contents. */
static bool decide(dio_assets *assets, registry_data *registry, dio_key_entry *entry,
                   const dio_report *report) {
    dio_error error;
    bool absent = dio_load_found_no_file(report);
    if (dio_report_passed(report, &error) && entry->kind->adopt(assets, entry, &error)) {
        if (entry->has_contents) {
            dio_log(DIO_INFO, "%s: swapped in", entry->path);
        }
        entry->from_file = true;
        return true;
    }
    bool kept = entry->has_contents && !(absent && entry->from_file);
    bool stood_in = !kept && entry->kind->fall_back(assets, entry, &registry->desc);
    entry->from_file &= kept;
    if (!kept && !stood_in) {
        dio_store_fail(assets, error.status, "%s", error.message);
        assets->failed++;
    } else if (!absent) {
        dio_log(DIO_WARNING, "%s; \"%s\" %s", error.message, entry->key,
                kept ? "stays as it was" : "shows its placeholder");
    }
    return !kept;
}

static void check(dio_assets *assets, registry_data *registry) {
    registry->checked_at = dio_clock();
    dio_array_each (item, &registry->entries) {
        dio_key_entry *entry = *item;
        if (dio_is_null(entry->candidate) && (dio_fetch_stamp(entry->path, NULL) != entry->file_stamp ||
                                              stamp_references(entry) != entry->references_stamp)) {
            reopen(assets, registry, entry);
        }
    }
}

static void tend(dio_assets *assets, dio_asset *asset) {
    registry_data *registry = (registry_data *)asset;
    /* By index, because a placeholder may ask for further keys. */
    for (uint32_t i = 0; registry->loading > 0 && i < registry->entries.count; i++) {
        dio_key_entry *entry = registry->entries.items[i];
        const dio_report *report = dio_is_null(entry->candidate) ? NULL : entry->kind->settled(assets, entry);
        if (!report) {
            continue;
        }
        entry->references_stamp = stamp_references(entry);
        if (decide(assets, registry, entry, report)) {
            entry->has_contents = true;
            registry->swaps++;
            assets->swaps++;
        }
        dio_release(assets, entry->candidate);
        entry->candidate = (dio_any_asset){0};
        registry->loading--;
    }
    if (!registry->desc.frozen && dio_fetch_stamps_change() &&
        dio_clock() - registry->checked_at >= CHECK_SECONDS) {
        check(assets, registry);
    }
}

dio_registry dio_registry_create(dio_assets *assets, const dio_registry_desc *desc) {
    registry_data blank = {
        {DIO_ASSET_REGISTRY, destroy_registry, .tend = tend}, *desc, .checked_at = dio_clock()};
    blank.desc.folder = dio_copy_string(desc->folder ? desc->folder : "");
    registry_data *registry = blank.desc.folder ? dio_copy(&blank, sizeof blank) : NULL;
    if (!registry) {
        dio_free((char *)blank.desc.folder);
    }
    return dio_store_add(assets, (dio_asset *)registry) ? DIO_HANDLE_OF(dio_registry, registry)
                                                        : (dio_registry){0};
}

/* Keys often come from data files, so one must not be able to name a file elsewhere, or a URL. */
static bool stays_in_folder(const char *key) {
    for (const char *part = key;; part += strcspn(part, "/") + 1) {
        size_t length = strcspn(part, "/");
        if (length == 0 || *part == '.' || strcspn(part, "\\:?#%") < length) {
            return false;
        }
        if (!part[length]) {
            return true;
        }
    }
}

static dio_key_entry *add_entry(dio_assets *assets, registry_data *registry, dio_key_entry wanted,
                                const char *key) {
    const char *folder = registry->desc.folder;
    dio_buffer path = {0};
    dio_buffer_format(&path, "%s%s%s%s", folder, *folder && folder[strlen(folder) - 1] != '/' ? "/" : "", key,
                      wanted.kind->extension);
    dio_key_entry *entry = dio_copy(&wanted, sizeof wanted);
    if (!entry) {
        dio_buffer_free(&path);
        return NULL;
    }
    entry->path = (char *)path.data;
    entry->key = dio_copy_string(key);
    dio_asset *shown = entry->key && !path.failed ? wanted.kind->create(entry) : NULL;
    if (shown && dio_store_add(assets, shown)) {
        entry->shown = DIO_AS(dio_any_asset, *shown);
    }
    if (dio_is_null(entry->shown) || !dio_array_reserve(&registry->entries, registry->entries.count + 1)) {
        destroy_entry(assets, entry);
        return NULL;
    }
    return entry;
}

static dio_any_asset find(dio_assets *assets, dio_registry handle, const char *key, dio_key_entry wanted) {
    registry_data *registry = data_of(assets, handle);
    if (!registry || !key || !stays_in_folder(key)) {
        dio_store_fail(assets, DIO_ERROR_ARGUMENT, "\"%.100s\" %s", key ? key : "",
                       registry
                           ? "is not a key: names joined by '/', none starting with '.', without \\ : ? # %"
                           : "was asked of a registry that is gone");
        return (dio_any_asset){0};
    }
    uint64_t hash = dio_hash(key, strlen(key), dio_hash_string(wanted.kind->extension) + wanted.linear);
    uint32_t index;
    if (dio_map_get(&registry->keys, hash, &index)) {
        return registry->entries.items[index]->shown;
    }
    dio_key_entry *entry = add_entry(assets, registry, wanted, key);
    if (entry) {
        reopen(assets, registry, entry);
        if (!dio_is_null(entry->candidate) && dio_map_put(&registry->keys, hash, registry->entries.count)) {
            registry->entries.items[registry->entries.count++] = entry;
            return entry->shown;
        }
        registry->loading -= !dio_is_null(entry->candidate);
        destroy_entry(assets, entry);
    }
    dio_store_fail(assets, DIO_ERROR_MEMORY, "%.100s: out of memory", key);
    return (dio_any_asset){0};
}

dio_model dio_registry_model(dio_assets *assets, dio_registry registry, const char *key, const dio_fit *fit) {
    dio_any_asset found =
        find(assets, registry, key,
             (dio_key_entry){&DIO_KEY_MODEL, .fit = fit ? *fit : (dio_fit){.grounded = false}});
    return DIO_AS(dio_model, found);
}

dio_texture dio_registry_texture(dio_assets *assets, dio_registry registry, const char *key, bool linear) {
    dio_any_asset found = find(assets, registry, key, (dio_key_entry){&DIO_KEY_TEXTURE, .linear = linear});
    return DIO_AS(dio_texture, found);
}

dio_hook dio_registry_hook(dio_assets *assets, dio_registry registry, const char *key) {
    dio_any_asset found = find(assets, registry, key, (dio_key_entry){&DIO_KEY_HOOK});
    return DIO_AS(dio_hook, found);
}

dio_data dio_registry_data(dio_assets *assets, dio_registry registry, const char *name) {
    dio_any_asset found = find(assets, registry, name, (dio_key_entry){&DIO_KEY_DATA});
    return DIO_AS(dio_data, found);
}

uint32_t dio_registry_swaps(const dio_assets *assets, dio_registry registry) {
    const registry_data *data = data_of(assets, registry);
    return data ? data->swaps : 0;
}

void dio_registry_check(dio_assets *assets, dio_registry registry) {
    registry_data *data = data_of(assets, registry);
    if (data) {
        check(assets, data);
    }
}
