/* Health, metrics and the web client. */
#include "server.h"

#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static serve_answer text_answer(unsigned status, dio_buffer *text) {
    return (serve_answer){text->failed ? HTTP_STATUS_INTERNAL_SERVER_ERROR : status,
                          "text/plain; charset=utf-8", .file = -1, .length = text->size,
                          .text = (char *)text->data};
}

static double cpu_seconds(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

/* In Prometheus's text format. */
static void write_metrics(const server *s, dio_buffer *text) {
    dio_realm_stats stats = dio_realm_get_stats(s->realm);
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    const struct metric {
        const char *name;
        double value;
    } metrics[] = {
        {"players", (double)stats.players},
        {"chunks", (double)stats.chunks},
        {"ticks_total", (double)stats.ticks},
        {"late_ticks_total", (double)s->late_ticks},
        {"tick_seconds_total", s->tick_seconds},
        {"longest_tick_seconds", s->longest_tick_seconds},
        {"loop_cpu_seconds_total", cpu_seconds(CLOCK_THREAD_CPUTIME_ID)},
        {"cpu_seconds_total", cpu_seconds(CLOCK_PROCESS_CPUTIME_ID)},
        {"edits_total", (double)stats.edits},
        {"refusals_total", (double)stats.refusals},
        {"commits_total", (double)stats.commits},
        {"failed_commits_total", (double)stats.failed_commits},
        {"bad_frames_total", (double)stats.bad_frames},
        {"dropped_clients_total", (double)stats.dropped_clients},
        {"received_bytes_total", (double)stats.bytes_in},
        {"sent_bytes_total", (double)stats.bytes_out},
        {"heap_bytes", (double)dio_memory_get_stats().live_bytes},
        {"peak_resident_bytes", 1024.0 * (double)usage.ru_maxrss},
    };
    for (const struct metric *m = metrics; m < metrics + sizeof metrics / sizeof *metrics; m++) {
        dio_buffer_format(text, "# TYPE dio_%s %s\ndio_%s %.12g\n", m->name,
                          strstr(m->name, "_total") ? "counter" : "gauge", m->name, m->value);
    }
}

/* A page that names none plays alone. Links gain other arguments as they are passed around. */
static bool names_a_server(struct lws *connection) {
    char field[FIELD_BYTES];
    for (int i = 0; lws_hdr_copy_fragment(connection, field, sizeof field, WSI_TOKEN_HTTP_URI_ARGS, i) > 0;
         i++) {
        if (strstr(field, "connect=") == field) {
            return true;
        }
    }
    return false;
}

serve_answer routes_answer(struct lws *connection, const char *path) {
    const server *s = server_of(connection);
    const char *name = path + (*path == '/');
    dio_buffer text = {0};
    char field[FIELD_BYTES] = "";
    if (strcmp(name, "healthz") == 0) {
        dio_buffer_append_text(&text, s->closing ? "stopping\n" : "ok\n");
        return text_answer(s->closing ? HTTP_STATUS_SERVICE_UNAVAILABLE : HTTP_STATUS_OK, &text);
    }
    if (strcmp(name, "metrics") == 0) {
        write_metrics(s, &text);
        return text_answer(HTTP_STATUS_OK, &text);
    }
    if (!*s->site) {
        dio_buffer_append_text(&text,
                               "This server has no web client. Join it with: dio run town --connect URL\n");
        return text_answer(HTTP_STATUS_NOT_FOUND, &text);
    }
    if ((!*name || strcmp(name, "index.html") == 0) && !names_a_server(connection)) {
        return (serve_answer){HTTP_STATUS_FOUND, "text/plain", .file = -1, .query = "connect=/"};
    }
    lws_hdr_copy(connection, field, sizeof field, WSI_TOKEN_HTTP_RANGE);
    return serve_answer_for(s->site, *name ? path : "/", field);
}
