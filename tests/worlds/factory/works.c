#include "worlds/factory/works.h"

#include "view/models.h"

char *works_file(const char *name, const char *old, const char *replacement) {
    dio_assets *assets = dio_assets_create();
    dio_data file = dio_data_open(assets, data_path(FACTORY_SOURCE, name).text);
    dio_assets_wait(assets);
    const char *text = (const char *)dio_data_bytes(assets, file).data;
    assert_non_null(text);
    const char *cut = old ? strstr(text, old) : text + strlen(text);
    assert_non_null(cut);
    dio_buffer changed = {0};
    dio_buffer_format(&changed, "%.*s%s%s", (int)(cut - text), text, old ? replacement : "",
                      old ? cut + strlen(old) : "");
    dio_assets_destroy(assets);
    return (char *)changed.data;
}

const char *works_copy(const char *name, const char *old, const char *replacement) {
    static const char *const FILES[] = {"belt.glsl", "codex.json", "reference.json", SHAPES_FILE,
                                        "warning.svg"};
    for (size_t i = 0; i < DIO_COUNT(FILES); i++) {
        char *text = works_file(FILES[i], strcmp(name, FILES[i]) == 0 ? old : NULL, replacement);
        test_write_text(FILES[i], text);
        dio_free(text);
    }
    return test_path("");
}

dio_document *works_parse(const char *name, const char *text) {
    return dio_document_parse(name, dio_text_bytes(text));
}

dio_document *works_codex(codex *book) {
    char *text = works_file("codex.json", NULL, NULL);
    dio_document *document = works_parse("codex.json", text);
    dio_free(text);
    assert_true(codex_read(book, dio_document_root(document), NULL));
    return document;
}

site works_site(const codex *book, const char *id, int x, int z, direction facing) {
    uint8_t def = 0;
    while (strcmp(book->machines[def].is.id, id) != 0) {
        assert_true(++def < book->machine_count);
    }
    return (site){0, (int16_t)x, (int16_t)z, def, facing};
}
