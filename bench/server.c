/* ./dio bench server: the real server, saving to SQLite in the current folder, under bots on WebSockets.
 * docs/server.md gives the method. */
#include "base/text.h"
#include "net/server_process.h"

#include <diorama/link.h>
#include <diorama/platform.h>
#include <diorama/random.h>

#include <curl/curl.h>
#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

#define STORE "server-bench.sqlite"
#define LAYOUT "server-bench.json"

enum {
    MOST_BOTS = 500,
    WARMING_TICKS = 100,
    MEASURED_TICKS = 200,
    JOINS_PER_TICK = 10
};

typedef struct scenario {
    const char *name;
    int bots, spread_metres;
    double edits_per_second;
    bool building;
} scenario;

typedef struct bot {
    dio_link *link;
    double x, y, angle;
    unsigned inputs;
    bool placed;
} bot;

static dio_random chance = {1};

/* A bot reads only its own place, which a body starts with, so that 500 of them fit in one core. */
static void listen_to(bot *b) {
    for (dio_message message; b->link->receive(b->link, &message);) {
        char tail[256] = "";
        size_t size = message.bytes.size < sizeof tail - 1 ? message.bytes.size : sizeof tail - 1;
        char *body =
            strstr(memcpy(tail, message.bytes.data + message.bytes.size - size, size), "\"body\":\"");
        dio_buffer bytes = {0};
        double place[3];
        if (body && strlen(body += strlen("\"body\":\"")) > 32) {
            body[32] = 0;
            dio_base64_decode(body, &bytes);
        }
        if (bytes.size == sizeof place) {
            memcpy(place, bytes.data, sizeof place);
            *b = (bot){b->link, place[0], place[2], b->angle, b->inputs, true};
        }
        dio_buffer_free(&bytes);
    }
}

static void send_frame(bot *b, dio_buffer *frame) {
    b->link->send(b->link, (dio_message){dio_buffer_bytes(frame)});
    dio_buffer_free(frame);
}

static void play(bot *b, const scenario *s) {
    static const char *const KINDS[] = {"Wall", "Floor", "Crate", "Fence", "Stairs", "Torch"};
    dio_buffer frame = {0};
    b->angle += dio_random_range(&chance, -0.2, 0.2);
    dio_buffer_format(&frame, "{\"t\":\"move\",\"n\":%u,\"dx\":%.3f,\"dy\":%.3f}", ++b->inputs, cos(b->angle),
                      sin(b->angle));
    send_frame(b, &frame);
    if (b->placed && dio_random_next(&chance) < s->edits_per_second / 20) {
        dio_buffer_format(
            &frame, "{\"t\":\"%s\",\"x\":%.2f,\"y\":%.2f,\"kind\":\"Kit_%s\",\"mode\":\"%s\",\"size\":2}",
            s->building ? "build" : "terraform", b->x - 3 * cos(b->angle), b->y - 3 * sin(b->angle),
            KINDS[dio_random_below(&chance, 6)], dio_random_below(&chance, 2) ? "raise" : "lower");
        send_frame(b, &frame);
    }
}

static void run_bots(bot *bots, const scenario *s, const char *url, int ticks) {
    double next = dio_clock();
    for (int tick = 0; tick < ticks; tick++) {
        int joined = 0;
        for (bot *b = bots; b < bots + s->bots; b++) {
            if (!b->link && joined++ < JOINS_PER_TICK && (b->link = dio_link_socket(url, NULL, NULL))) {
                b->angle = dio_random_range(&chance, 0, 2 * M_PI);
                b->link->open(b->link);
            }
            if (b->link && b->link->poll(b->link, 0.05) == DIO_LINK_OPEN) {
                listen_to(b);
                play(b, s);
            }
        }
        next += 0.05;
        nanosleep(&(struct timespec){0, (long)(1e9 * fmax(next - dio_clock(), 0))}, NULL);
    }
}

static size_t collect(char *bytes, size_t size, size_t count, void *text) {
    dio_buffer_append(text, bytes, size * count);
    return size * count;
}

static dio_buffer fetch_metrics(const char *url) {
    dio_buffer text = {0};
    char address[96];
    snprintf(address, sizeof address, "%smetrics", url);
    CURL *request = curl_easy_init();
    curl_easy_setopt(request, CURLOPT_URL, address);
    curl_easy_setopt(request, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, collect);
    curl_easy_setopt(request, CURLOPT_WRITEDATA, &text);
    curl_easy_perform(request);
    curl_easy_cleanup(request);
    return text;
}

static double metric(const dio_buffer *text, const char *name) {
    char start[64];
    int length = snprintf(start, sizeof start, "\ndio_%s ", name);
    const char *line = strstr(dio_buffer_text(text), start);
    return line ? strtod(line + length, NULL) : NAN;
}

static double growth(const dio_buffer *readings, const char *name) {
    return metric(&readings[2], name) - metric(&readings[1], name);
}

static void report(const scenario *s, const dio_buffer *readings) {
    double ticks = growth(readings, "ticks_total");
    double seconds = ticks / 20;
    double loop = 1000 * growth(readings, "loop_cpu_seconds_total") / ticks;
    printf("%s (%.0f still connected)\n", s->name, metric(&readings[2], "players"));
    printf("  ms a tick: %.2f of CPU on the tick's thread with its sockets, which is %.2f of the 50; %.2f on "
           "all threads\n",
           loop, loop / 50, 1000 * growth(readings, "cpu_seconds_total") / ticks);
    printf("  the realm alone, by the wall clock: %.2f ms; %.0f of %.0f ticks started late\n",
           1000 * growth(readings, "tick_seconds_total") / ticks, growth(readings, "late_ticks_total"),
           ticks);
    printf("  a second: %.0f edits, %.0f refusals, %.1f commits\n", growth(readings, "edits_total") / seconds,
           growth(readings, "refusals_total") / seconds, growth(readings, "commits_total") / seconds);
    printf("  for each client: %.0f KB resident, %.1f KB/s down, %.2f KB/s up\n",
           (metric(&readings[2], "peak_resident_bytes") - metric(&readings[0], "peak_resident_bytes")) /
               s->bots / 1000,
           growth(readings, "sent_bytes_total") / seconds / s->bots / 1000,
           growth(readings, "received_bytes_total") / seconds / s->bots / 1000);
}

static bool measure(const scenario *s) {
    char layout[128];
    int size = snprintf(layout, sizeof layout,
                        "{\"version\": 1, \"seed\": 20260915, \"spawn\": [0, 0], \"spawn_spread\": %d}",
                        s->spread_metres);
    remove(STORE);
    dio_file_write(LAYOUT, layout, (size_t)size, NULL);
    server_process server = server_start(
        (const char *[]){BENCH_SERVER, "--port", "0", "--store", STORE, "--layout", LAYOUT, NULL});
    if (!server_await(&server)) {
        return false;
    }
    bot bots[MOST_BOTS] = {0};
    dio_buffer readings[3] = {fetch_metrics(server.url)};
    run_bots(bots, s, server.url, s->bots / JOINS_PER_TICK + WARMING_TICKS);
    readings[1] = fetch_metrics(server.url);
    run_bots(bots, s, server.url, MEASURED_TICKS);
    readings[2] = fetch_metrics(server.url);
    report(s, readings);
    for (int i = 0; i < 3; i++) {
        dio_buffer_free(&readings[i]);
    }
    for (bot *b = bots; b < bots + s->bots && b->link; b++) {
        b->link->destroy(b->link);
    }
    return server_stop(&server, SIGTERM) == 0;
}

int main(void) {
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) == 0) { /* each link takes a few */
        setrlimit(RLIMIT_NOFILE,
                  &(struct rlimit){files.rlim_max < 4096 ? files.rlim_max : 4096, files.rlim_max});
    }
    return !(measure(&(scenario){"30 bots that walk, and dig 8 times a second", 30, 30, 8}) &&
             measure(&(scenario){"500 bots that walk, and build once a second", MOST_BOTS, 150, 1, true}));
}
