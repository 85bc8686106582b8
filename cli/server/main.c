#include "files.h"
#include "server.h"

#include <diorama/flags.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

enum {
    DEFAULT_PORT = 8080,
    LONGEST_NAME = 48,
    WANTED_FILES = 4 * DIO_MAX_SEATS
};

volatile sig_atomic_t server_stopping;

static void stop(int signal_number) {
    server_stopping = signal_number;
}

static void print_log(void *user, dio_severity severity, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", dio_severity_name(severity), message);
}

static bool read_whole(const char *flag, const char *text, double least, double most, double *value,
                       dio_error *error) {
    return !text || (dio_flags_numbers(flag, text, 0, value, 1, least, most, error) &&
                     (*value == floor(*value) ||
                      dio_fail(error, DIO_ERROR_ARGUMENT, "%s takes a whole number", flag)));
}

static bool is_web_url(const char *text) {
    return strstr(text, "http://") == text || strstr(text, "https://") == text;
}

/* An item of another form would match nobody, and lock out those it was meant to let in. */
static bool check_lists(const server *s, dio_error *error) {
    char item[FIELD_BYTES];
    for (const char *list = s->given.origin; list_next(&list, item);) {
        if (!is_web_url(item) || item[strspn(item, ORIGIN_LETTERS)] || strchr(strstr(item, "//") + 2, '/')) {
            return dio_fail(error, DIO_ERROR_ARGUMENT,
                            "--origin takes sites such as https://town.example, not \"%.60s\"", item);
        }
    }
    for (const char *list = s->given.operators; list_next(&list, item);) {
        if (strlen(item) != ID_DIGITS || item[strspn(item, "0123456789abcdefABCDEF")]) {
            return dio_fail(error, DIO_ERROR_ARGUMENT,
                            "--operators takes the %d digits that /id tells a player, not \"%.60s\"",
                            ID_DIGITS, item);
        }
    }
    return true;
}

static bool read_options(server *s, dio_error *error) {
    double port = DEFAULT_PORT;
    double players = DIO_MAX_SEATS;
    s->seed = -1;
    s->given.host = s->given.host ? s->given.host : LOOPBACK;
    const char *name = s->given.realm = s->given.realm ? s->given.realm : "town";
    if (!*name || strlen(name) > LONGEST_NAME || name[strspn(name, NAME_LETTERS)]) {
        return dio_fail(error, DIO_ERROR_ARGUMENT, "--realm takes up to %d letters, digits, '-', '_' and '.'",
                        LONGEST_NAME);
    }
    const char *url = s->given.oracle_url;
    if (url && (!s->given.oracle_model || !is_web_url(url))) {
        return dio_fail(error, DIO_ERROR_ARGUMENT,
                        "--oracle-url takes an http or https URL, and needs --oracle-model");
    }
    bool ok = check_lists(s, error) && read_whole("--port", s->given.port, 0, UINT16_MAX, &port, error) &&
              read_whole("--players", s->given.players, 1, DIO_MAX_SEATS, &players, error) &&
              read_whole("--seed", s->given.seed, 0, UINT32_MAX, &s->seed, error);
    s->port = ok ? (int)port : 0;
    s->most_players = ok ? (uint32_t)players : 0;
    return ok;
}

static bool find_site(server *s, dio_error *error) {
    file_path town = files_join(&(file_set){0}, files_sites_folder().text, "town");
    if (s->given.no_site || !realpath(s->given.site ? s->given.site : town.text, s->site)) {
        *s->site = 0;
    }
    return *s->site || !s->given.site || s->given.no_site ||
           dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: no such folder", s->given.site);
}

static void prepare_process(void) {
    dio_set_log(print_log, NULL);
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); /* a limit on file size is then a full disk like any other */
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) { /* libwebsockets sizes a table by it */
        files.rlim_cur = files.rlim_max < WANTED_FILES ? files.rlim_max : WANTED_FILES;
        setrlimit(RLIMIT_NOFILE, &files);
    }
}

int main(int argc, char **argv) {
    static server s;
    const dio_command command = {
        .usage = "dio server [OPTIONS]",
        .about =
            "Runs the town for many players, and prints its address. Open that in a browser, or give it to\n"
            "'dio run town --connect'. Ctrl+C or SIGTERM stops it, with everything saved.",
        .flags =
            (const dio_flag[]){
                {"--port", "N", "the port (default 8080); 0 takes any free one", &s.given.port},
                {"--host", "ADDRESS", "where to listen (default 127.0.0.1); 0.0.0.0 is everywhere",
                 &s.given.host},
                {"--store", "FILE-or-URL", "a SQLite file or postgresql:// (default: in your data folder)",
                 &s.given.store},
                {"--realm", "NAME", "which world of that store (default town)", &s.given.realm},
                {"--standby", NULL, "if another server owns the realm, wait and take over", &s.given.standby},
                {"--players", "N", "the most at once (default and limit 1024)", &s.given.players},
                {"--seed", "N", "the land of a new realm", &s.given.seed},
                {"--layout", "FILE", "another town.json", &s.given.layout},
                {"--site", "DIR", "the web client, from 'dio web town'", &s.given.site},
                {"--no-site", NULL, "serve no web client", &s.given.no_site},
                {"--origin", "URL,...", "further sites whose pages may connect, such as a proxy's",
                 &s.given.origin},
                {"--operators", "ID,...", "keep /time and /weather to these players; /id tells one theirs",
                 &s.given.operators},
                {"--oracle", "FILE", "another oracle.json", &s.given.oracle},
                {"--oracle-url", "URL", "an OpenAI-compatible API, whose key is in DIO_ORACLE_KEY",
                 &s.given.oracle_url},
                {"--oracle-model", "NAME", "the model to ask there", &s.given.oracle_model},
                {0},
            },
    };
    int status;
    dio_error error;
    if (!dio_flags_for_main(&command, argc, argv, &status)) {
        return status;
    }
    if (!read_options(&s, &error)) {
        return dio_flags_complain(&command, &error);
    }
    prepare_process();
    bool ok = find_site(&s, &error) && world_open(&s, &error) && (!s.realm || gateway_run(&s, &error));
    if (!ok) {
        dio_log(DIO_ERROR, "%s", error.message);
    }
    world_close(&s);
    return !ok;
}
