/* The plan, the vault and the realm. */
#include "files.h"
#include "server.h"

#include <sodium.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define SPAWN_SPREAD_METRES 0.4f
#define STANDBY_NANOSECONDS 250000000

double world_time(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* The file that was given, or the town's own. */
static const dio_json *read_json(const char *given, const char *name, dio_document **document,
                                 dio_error *error) {
    file_set files = {0};
    file_path own =
        files_join(&files, files_join(&files, files_program_folder().text, "../server").text, name);
    const char *path = given ? given : own.text;
    files_read(&files, path, name);
    if (!files_going(&files)) {
        *error = files.error;
    } else if (!(*document = dio_document_parse(
                     path, (dio_bytes){(uint8_t *)files.first->bytes, files.first->size}))) {
        dio_fail(error, DIO_ERROR_MEMORY, "%s: out of memory", path);
    }
    files_free(&files);
    return *document && dio_report_passed(dio_document_root(*document)->report, error)
               ? dio_document_root(*document)
               : NULL;
}

static dio_vault *open_vault(const server *s, dio_error *error) {
    const char *store = s->given.store;
    if (!store) {
        return dio_vault_open_local("server", s->given.realm, error);
    }
    bool postgres = strstr(store, "postgres://") == store || strstr(store, "postgresql://") == store;
    if (!postgres && strstr(store, "://")) {
        dio_fail(error, DIO_ERROR_ARGUMENT, "--store takes a file, or a URL that starts with postgresql://");
        return NULL;
    }
    return (postgres ? dio_vault_open_postgres : dio_vault_open_sqlite)(store, s->given.realm, error);
}

static dio_vault *await_vault(const server *s, dio_error *error) {
    dio_vault *vault = open_vault(s, error);
    if (vault || !s->given.standby || error->status != DIO_ERROR_LIMIT) {
        return vault;
    }
    dio_log(DIO_INFO, "%s; standing by", error->message);
    while (!vault && !server_stopping &&
           (error->status == DIO_ERROR_LIMIT || error->status == DIO_ERROR_IO)) {
        nanosleep(&(struct timespec){0, STANDBY_NANOSECONDS}, NULL);
        vault = open_vault(s, error);
    }
    return vault;
}

bool world_open(server *s, dio_error *error) {
    const dio_json *kinds = read_json(NULL, "kinds.json", &s->kinds, error);
    const dio_json *layout = kinds ? read_json(s->given.layout, "town.json", &s->layout, error) : NULL;
    const dio_json *script = layout ? read_json(s->given.oracle, "oracle.json", &s->script, error) : NULL;
    if (!script || (s->given.oracle_url && !endpoint_open(s, error))) {
        return false;
    }
    s->plan = dio_land_plan_create(kinds, layout);
    float spawn[2] = {s->plan ? s->plan->center.x : 0, s->plan ? s->plan->center.y : 0};
    dio_json_floats(layout, "spawn", spawn, 2);
    dio_realm_desc desc = {s->plan,
                           s->given.realm,
                           NULL,
                           {spawn[0], spawn[1]},
                           dio_json_float(layout, "spawn_spread", SPAWN_SPREAD_METRES),
                           {world_time()},
                           s->given.operators != NULL,
                           .oracle = script,
                           .ask = s->endpoint ? endpoint_ask : NULL,
                           .model = s->given.oracle_model,
                           .user = s};
    if (!dio_report_passed(kinds->report, error) || !dio_report_passed(layout->report, error)) {
        return false;
    }
    if (!s->plan || sodium_init() < 0) {
        return dio_fail(error, DIO_ERROR_MEMORY, "out of memory");
    }
    s->plan->seed = s->seed >= 0 ? (uint32_t)s->seed : s->plan->seed;
    randombytes_buf(desc.secret, sizeof desc.secret);
    if (!(desc.vault = await_vault(s, error)) || !(s->realm = dio_realm_create(&desc, error))) {
        return server_stopping;
    }
    uint32_t seed = dio_land_get_plan(dio_realm_land(s->realm))->seed;
    return s->seed < 0 || seed == s->plan->seed ||
           dio_fail(error, DIO_ERROR_ARGUMENT,
                    "the realm \"%s\" was made with --seed %u; for another seed, name another --realm",
                    s->given.realm, seed);
}

void world_close(server *s) {
    dio_realm_destroy(s->realm);
    endpoint_close(s);
    dio_land_plan_destroy(s->plan);
    dio_document_destroy(s->kinds);
    dio_document_destroy(s->layout);
    dio_document_destroy(s->script);
}
