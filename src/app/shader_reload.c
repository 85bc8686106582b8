/* --shaders, in a development build: the engine's own shaders come from a folder, and follow its changes. */
#include "app/app.h"

#include "base/memory.h"
#include "render/renderer.h"

#include <diorama/registry.h>

typedef struct watch {
    dio_registry registry;
    uint32_t swaps;
} watch;

static void before_update(dio_app *app, void *user, float seconds) {
    (void)seconds;
    watch *w = user;
    bool changed = w->swaps != dio_registry_swaps(app->assets, w->registry);
    w->swaps = dio_registry_swaps(app->assets, w->registry);
    for (const dio_shader_file *file = DIO_SHADER_FILES; changed && file->name; file++) {
        dio_bytes bytes =
            dio_data_bytes(app->assets, dio_registry_data(app->assets, w->registry, file->name));
        char *text = bytes.size > 0 ? dio_text_decode(bytes.data, bytes.size) : NULL;
        if (text) {
            dio_renderer_replace_shader(app->renderer, file->name, text);
        }
        dio_free(text);
    }
}

static void close_watch(dio_app *app, void *user) {
    dio_release(app->assets, ((watch *)user)->registry);
    dio_free(user);
}

void dio_app_reload_shaders(dio_app *app, const char *folder) {
    static const dio_app_part PART = {.before_update = before_update, .close = close_watch};
    watch *w = dio_new(watch);
    if (!w) {
        dio_app_quit(app, 1);
        return;
    }
    w->registry = dio_registry_create(app->assets, &(dio_registry_desc){folder});
    for (const dio_shader_file *file = DIO_SHADER_FILES; file->name; file++) {
        dio_registry_data(app->assets, w->registry, file->name);
    }
    dio_app_join(app, DIO_PART_SHADERS, &PART, w);
}
