/* The desktop's half of worlds/town-online.test.js. It waits for another player to walk and to build, puts a
 * wall of its own in place of theirs, walks, and ends well once they have taken that wall down. In
 * hosting.test.js it only connects. */
#include "party.h"

#include <diorama/platform.h>

#include <stdio.h>
#include <time.h>

#define PATIENCE_SECONDS 600
#define WALKING_SECONDS 1.0

static void replace_piece(const party *p, dio_client *client, dio_dvec3 place) {
    dio_edit removal = {DIO_TOOL_DEMOLISH};
    memcpy(removal.id, newest_prop(dio_client_land(client), place.x, place.z)->id, sizeof removal.id);
    dio_client_edit(client, &removal);
    dio_edit wall = party_piece(p, "Kit_WallWindow", (float)place.x, (float)place.z, NAN, 0);
    dio_client_edit(client, &wall);
}

static void print_log(void *user, dio_severity severity, const char *message) {
    (void)user;
    fprintf(stderr, "%s: %s\n", dio_severity_name(severity), message);
}

int main(int argc, char **argv) {
    static party p;
    dio_set_log(print_log, NULL);
    party_read_plan(&p, true);
    dio_client *client =
        dio_client_create(&(dio_client_desc){p.plan, dio_link_socket(argv[argc - 1], NULL, NULL)});
    bool saw_walking = false;
    bool saw_removal = false;
    double walk_until = 0;
    for (double began = dio_clock(), last = began;
         !(saw_walking && saw_removal) && last < began + PATIENCE_SECONDS;) {
        nanosleep(&(struct timespec){0, 20000000}, NULL);
        double now = dio_clock();
        dio_client_update(client, &(dio_walker_input){{now < walk_until ? -1 : 0}},
                          (float)fmin(now - last, 1));
        last = now;
        saw_walking |= dio_client_peer_count(client) > 0 && dio_client_peer(client, 0)->speed > 1;
        for (dio_news news; dio_client_news(client, &news);) {
            bool theirs = news.kind == DIO_NEWS_EDIT && news.who != dio_client_self(client)->id;
            if (theirs && news.tool == DIO_TOOL_BUILD) {
                replace_piece(&p, client, news.place);
                walk_until = now + WALKING_SECONDS;
            }
            saw_removal |= theirs && news.tool == DIO_TOOL_DEMOLISH;
        }
    }
    dio_client_destroy(client);
    party_end(&p);
    return !(saw_walking && saw_removal);
}
