/* The host as a part of an app, and what it says of the player. */
#include "app/host/host.h"

#include "base/memory.h"

#include <string.h>

static bool load(dio_app *app, void *host) {
    (void)app;
    return dio_host_settle(host);
}

static void close_host(dio_app *app, void *user) {
    (void)app;
    dio_host *host = user;
    dio_link_close(host);
    dio_host_free_calls(host);
    dio_records_close(host->records);
    dio_document_destroy(host->welcome);
    dio_arena_free(&host->arena);
    dio_free(host);
}

dio_host *dio_app_host_with(dio_app *app, const dio_host_desc *desc) {
    static const dio_app_part PART = {.close = close_host, .load = load};
    if (app->members[DIO_PART_HOST].user) {
        return app->members[DIO_PART_HOST].user;
    }
    dio_host *host = dio_new(dio_host);
    if (!host) {
        return NULL;
    }
    host->app = app;
    host->name = dio_arena_string(&host->arena, desc->name ? desc->name : app->desc.title);
    host->file = desc->file ? dio_arena_string(&host->arena, desc->file) : NULL;
    dio_link_open(host);
    if (host->arena.failed) {
        close_host(app, host);
        return NULL;
    }
    dio_app_join(app, DIO_PART_HOST, &PART, host);
    return host;
}

dio_host *dio_app_host(dio_app *app) {
    return dio_app_host_with(app, &(dio_host_desc){0});
}

void dio_host_welcome(dio_host *host, const char *message, const char *own_locale) {
    const char *locale = dio_arena_string(&host->arena, own_locale);
    host->identity = (dio_identity){.game_id = "standalone", .locale = locale ? locale : "en"};
    if (message) {
        host->welcome = dio_document_parse("host", dio_text_bytes(message));
    }
    if (host->welcome) {
        const dio_json *root = dio_document_root(host->welcome);
        dio_json user = dio_json_object(root, "user");
        host->identity = (dio_identity){
            .hosted = true,
            .game_id = dio_json_string(root, "gameId", ""),
            .locale = dio_json_string(root, "locale", host->identity.locale),
            .user_id = dio_json_string(&user, "id", NULL),
            .user_name = dio_json_string(&user, "name", user.value ? "" : NULL),
            .avatar = dio_json_string(&user, "avatar", NULL),
            .realtime_url = dio_json_string(root, "realtimeUrl", NULL),
        };
    }
    host->greeted = true;
    dio_host_send_queue(host);
}

const dio_identity *dio_host_identity(const dio_host *host) {
    return host && host->greeted ? &host->identity : NULL;
}

bool dio_host_can(const dio_host *host, const char *capability) {
    if (!host || !host->welcome) {
        return false;
    }
    dio_json capabilities = dio_json_array(dio_document_root(host->welcome), "capabilities");
    dio_json_each (item, &capabilities) {
        if (strcmp(dio_json_string(&item, NULL, ""), capability) == 0) {
            return true;
        }
    }
    return false;
}

bool dio_host_design_mode(const dio_host *host) {
    return host && host->design_mode;
}

const char *dio_host_scene(const dio_host *host) {
    return host ? host->scene : NULL;
}
