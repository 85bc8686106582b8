/* A map run as the viewer reads it: the indexes, and the payloads. Orders are filled from memory, and without
 * the sizes and hashes that would turn every change away. */
#include "fuzz/target.h"

#include "map/view/catalog.h"

#include <zstd.h>

enum {
    LEVELS_READ = 2,
    MOST_ROWS_READ = 4,
    COMPRESSED =
        MAP_CARGO_KINDS /* a sample's detail, which is otherwise the cargo that it is without its frame */
};

typedef struct run_file {
    char *path;
    dio_buffer bytes;
} run_file;

static const char *folder;
static DIO_ARRAY(run_file) files;

/* Until the samples are made, a file is read from the disk when it is first asked for. */
static dio_bytes file_named(const fuzz_trial *trial, const char *path) {
    if (trial->sample && strcmp(trial->sample->name, path) == 0) {
        return trial->bytes;
    }
    dio_array_each (file, &files) {
        if (strcmp(file->path, path) == 0) {
            return dio_buffer_bytes(&file->bytes);
        }
    }
    if (trial->sample) {
        return dio_text_bytes("");
    }
    dio_buffer full = {0};
    dio_buffer_format(&full, "%s/%s", folder, path);
    assert_true(
        dio_array_push(&files, (run_file){dio_copy_string(path), test_read_file(dio_buffer_text(&full))}));
    dio_buffer_free(&full);
    return dio_buffer_bytes(&files.items[files.count - 1].bytes);
}

/* The order is a map_order, for dio_buffer_free. */
static bool find_parcel(fuzz_trial *trial, const map_catalog *catalog, map_key key, dio_buffer *order,
                        dio_bytes *body) {
    dio_buffer path = {0};
    dio_map_write_order(catalog, key, order, &path);
    bool ok = !order->failed && !path.failed;
    if (ok) {
        map_order *head = (map_order *)order->data;
        head->file_size = head->hash = 0;
        *body = file_named(trial, dio_buffer_text(&path));
        size_t start = DIO_MIN(head->offset, body->size);
        *body = (dio_bytes){body->data + start,
                            DIO_MIN(head->length ? head->length : SIZE_MAX, body->size - start)};
    }
    dio_buffer_free(&path);
    return ok || dio_fail_memory(&trial->error);
}

static bool digest(fuzz_trial *trial, const map_order *order, dio_bytes body, dio_buffer *out) {
    map_receipt receipt = {0};
    dio_map_digest(order, &(dio_range_reply){DIO_HTTP_PARTIAL, .body = body}, &receipt);
    trial->error = receipt.error;
    *out = receipt.digest;
    fuzz_note(trial, &out->size, order->cargo == MAP_CARGO_DOCUMENT ? 0 : sizeof out->size);
    return receipt.error.status == DIO_OK;
}

/* As the stream does. */
static bool fetch(fuzz_trial *trial, map_catalog *catalog, map_key key) {
    if (dio_map_look_up(catalog, &key) != MAP_LISTED) {
        return true;
    }
    dio_buffer order = {0}, out = {0};
    dio_bytes body = {0};
    bool ok =
        find_parcel(trial, catalog, key, &order, &body) && digest(trial, (map_order *)order.data, body, &out);
    dio_bytes bytes = dio_buffer_bytes(&out);
    ok = ok &&
         (key.cargo == MAP_CARGO_DOCUMENT ? dio_map_read_document(catalog, key.index, bytes, &trial->error)
          : key.cargo == MAP_CARGO_ASSETS ? dio_map_read_assets(catalog, key.index, bytes, &trial->error)
          : key.cargo == MAP_CARGO_ROW    ? dio_map_read_row(catalog, key.index, bytes, &trial->error)
                                          : true);
    dio_buffer_free(&order);
    dio_buffer_free(&out);
    return ok;
}

/* The tables, from MAP_VIEWED_NAMES on, have no bearing on the rest. */
static bool read_catalog(fuzz_trial *trial, map_catalog *catalog, map_viewed end, uint32_t levels) {
    catalog->files[MAP_VIEWED_MANIFEST].path = "manifest.json";
    bool ok = fetch(trial, catalog, dio_map_file_key(MAP_VIEWED_MANIFEST));
    for (map_viewed file = 0; ok && file < end; file++) {
        ok = fetch(trial, catalog, dio_map_file_key(file));
    }
    for (uint32_t row = 0; ok && row < DIO_MIN(catalog->tree.rungs[levels].first_row, MOST_ROWS_READ);
         row++) {
        for (map_shelf shelf = 0; ok && shelf < MAP_SHELVES; shelf++) {
            ok = fetch(trial, catalog, (map_key){MAP_CARGO_ROW, row * MAP_SHELVES + shelf});
        }
    }
    return ok;
}

static void forget_files(void) {
    dio_array_each (file, &files) {
        dio_free(file->path);
        dio_buffer_free(&file->bytes);
    }
    dio_array_free(&files);
}

bool fuzz_read_map_root(const char *run, dio_error *error) {
    static const map_cargo CARGOES[] = {MAP_CARGO_HEIGHTS, MAP_CARGO_RASTER, MAP_CARGO_SEMANTIC,
                                        MAP_CARGO_VECTOR, MAP_CARGO_SEA};
    fuzz_trial trial = {0};
    map_catalog catalog = {0};
    folder = run;
    bool ok = read_catalog(&trial, &catalog, MAP_VIEWED_NAMES, 1);
    for (size_t i = 0; ok && i < DIO_COUNT(CARGOES); i++) {
        assert_int_equal(dio_map_look_up(&catalog, &(map_key){CARGOES[i], 0}), MAP_LISTED);
        ok = fetch(&trial, &catalog, (map_key){CARGOES[i], 0});
    }
    *error = trial.error;
    dio_map_catalog_free(&catalog);
    forget_files();
    return ok;
}

/* ---- Indexes ---- */

static map_catalog whole;

static bool load_index(fuzz_trial *trial) {
    map_catalog catalog = {0};
    bool ok = read_catalog(trial, &catalog, MAP_VIEWED_NAMES, 1);
    for (map_cargo cargo = MAP_CARGO_HEIGHTS; ok && trial->play && cargo < MAP_CARGO_KINDS; cargo++) {
        ok = cargo == MAP_CARGO_DETAIL /* which the root lacks */ ||
             fetch(trial, &catalog, (map_key){cargo, 0});
    }
    uint32_t children[MAP_MOST_CHILDREN] = {0};
    for (uint32_t tile = 0, count; ok && (count = dio_map_children(&catalog.tree, tile, children)) > 0;) {
        tile = children[count - 1];
        assert_int_equal(dio_map_ancestor(&catalog.tree, tile, 0), 0);
    }
    dio_map_catalog_free(&catalog);
    return ok;
}

static bool load_table(fuzz_trial *trial) {
    return fetch(trial, &whole, dio_map_file_key(trial->sample->detail));
}

static void add_index(const char *path, fuzz_load_fn *load, int detail) {
    dio_bytes text = file_named(&(fuzz_trial){0}, path);
    fuzz_sample sample = {path, load, FUZZ_JSON, detail, .cases = 30};
    dio_buffer_append(&sample.bytes, text.data, text.size);
    fuzz_add(sample);
}

static void open_run(void) {
    fuzz_generate_map();
    folder = test_path("run");
    assert_true(read_catalog(&(fuzz_trial){0}, &whole, MAP_VIEWED_PACKS, LEVELS_READ));
    for (map_viewed pack = MAP_VIEWED_PACKS; pack <= MAP_VIEWED_MESH_PACK; pack++) {
        file_named(&(fuzz_trial){0}, whole.files[pack].path);
    }
}

static void close_run(void) {
    dio_map_catalog_free(&whole);
    forget_files();
}

static void open_map_index(void) {
    open_run();
    add_index("tiles/coordinates/z0/y0.json", load_index, 0);
    add_index("tiles/mesh-tiles/z0/y0.json", load_index, 0);
    add_index("manifest.json", load_index, 0);
    for (map_viewed file = 0; file < MAP_VIEWED_PACKS; file++) {
        add_index(whole.files[file].path, file < MAP_VIEWED_NAMES ? load_index : load_table, (int)file);
    }
}

const fuzz_target FUZZ_MAP_INDEX = {"map_index", open_map_index, close_run};

/* ---- Payloads. But for the first, samples are what a frame holds, and each trial frames them anew ---- */

static dio_buffer orders[MAP_CARGO_KINDS];

static bool load_payload(fuzz_trial *trial) {
    bool framed = trial->sample->detail == COMPRESSED;
    map_order *order = (map_order *)orders[framed ? MAP_CARGO_HEIGHTS : trial->sample->detail].data;
    dio_buffer frame = {0}, out = {0};
    dio_bytes body = trial->bytes;
    if (!framed) {
        if (!dio_buffer_extend(&frame, ZSTD_compressBound(body.size))) {
            return dio_fail_memory(&trial->error);
        }
        body = (dio_bytes){frame.data, ZSTD_compress(frame.data, frame.size, body.data, body.size, -1)};
    }
    order->length = body.size;
    if (order->entry_count > 0) {
        order->entry_count = 1;
        order->entries[0].length = (uint32_t)body.size;
    }
    bool ok = digest(trial, order, body, &out);
    fuzz_note(trial, out.data, order->cargo < MAP_CARGO_VECTOR ? out.size : 0); /* the others have padding */
    dio_buffer_free(&frame);
    dio_buffer_free(&out);
    return ok;
}

/* The first parcel of that cargo among the rows that are read. */
static dio_bytes first_payload(map_cargo cargo) {
    dio_bytes body = {0};
    for (uint32_t tile = 0; tile < whole.tree.rungs[LEVELS_READ].first_tile && !body.data; tile++) {
        map_key key = {cargo, tile};
        if (dio_map_look_up(&whole, &key) == MAP_LISTED) {
            dio_buffer_free(&orders[cargo]);
            assert_true(find_parcel(&(fuzz_trial){0}, &whole, key, &orders[cargo], &body));
        }
    }
    assert_non_null(body.data);
    return (dio_bytes){body.data, ZSTD_findFrameCompressedSize(body.data, body.size)};
}

static void open_map_payload(void) {
    static const char *const NAMES[MAP_CARGO_KINDS] = {
        [MAP_CARGO_HEIGHTS] = "heights",   [MAP_CARGO_RASTER] = "raster",
        [MAP_CARGO_SEMANTIC] = "semantic", [MAP_CARGO_VECTOR] = "vector",
        [MAP_CARGO_RIVERS] = "rivers",     [MAP_CARGO_ROUTES] = "routes",
        [MAP_CARGO_SEA] = "sea",           [MAP_CARGO_BUILDINGS] = "buildings",
    };
    open_run();
    fuzz_sample sample = {"a frame", load_payload, .detail = COMPRESSED};
    dio_bytes frame = first_payload(MAP_CARGO_HEIGHTS);
    dio_buffer_append(&sample.bytes, frame.data, frame.size);
    fuzz_add(sample);
    for (map_cargo cargo = 0; cargo < MAP_CARGO_KINDS; cargo++) {
        if (NAMES[cargo]) {
            sample = (fuzz_sample){NAMES[cargo], load_payload, .detail = (int)cargo, .cases = 40};
            frame = first_payload(cargo);
            uint8_t *space =
                dio_buffer_extend(&sample.bytes, ZSTD_getFrameContentSize(frame.data, frame.size));
            assert_int_equal(ZSTD_decompress(space, sample.bytes.size, frame.data, frame.size),
                             sample.bytes.size);
            fuzz_add(sample);
        }
    }
}

static void close_map_payload(void) {
    for (map_cargo cargo = 0; cargo < MAP_CARGO_KINDS; cargo++) {
        dio_buffer_free(&orders[cargo]);
    }
    close_run();
}

const fuzz_target FUZZ_MAP_PAYLOAD = {"map_payload", open_map_payload, close_map_payload};
