/* The desktop has no host. */
#include "app/host/host.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* "pt_BR.UTF-8" as "pt-BR". A headless run must repeat, so it does not ask. */
static void name_locale(const dio_app *app, char *tag, size_t size) {
    static const char *const VARIABLES[] = {"LC_ALL", "LC_MESSAGES", "LANG", NULL};
    const char *name = NULL;
    for (const char *const *variable = VARIABLES; *variable && !(name && *name); variable++) {
        name = getenv(*variable);
    }
    bool known = !app->desc.headless && name && *name >= 'a' && *name <= 'z';
    snprintf(tag, size, "%.*s", known ? (int)strcspn(name, ".@") : 2, known ? name : "en");
    for (char *mark = strchr(tag, '_'); mark; mark = strchr(mark, '_')) {
        *mark = '-';
    }
}

void dio_link_open(dio_host *host) {
    char locale[32];
    name_locale(host->app, locale, sizeof locale);
    dio_host_welcome(host, NULL, locale);
}

void dio_link_close(dio_host *host) {
    (void)host;
}

void dio_link_send(dio_host *host, uint32_t slot, const dio_call_desc *call) {
    (void)call;
    dio_host_answer(host, slot, "UNAVAILABLE", "the desktop has no host");
}

dio_records *dio_link_open_records(const dio_host *host, const char *name, dio_error *error) {
    const char *file = host->app->override.saves ? host->app->override.saves : host->file;
    return file || host->app->desc.headless ? dio_records_open_sqlite(file, error)
                                            : dio_records_open_local(name, error);
}
