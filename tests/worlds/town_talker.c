/* The desktop's half of town-voice.test.js. It joins a server, hums at 400 Hz until it is ended, and ten
 * times a second prints how many packets it has played and how loud 1,000 Hz is. */
#include "audio/ear.h"
#include "net/party.h"

#include <diorama/platform.h>
#include <diorama/talk.h>

#include <stdio.h>
#include <time.h>

#define PACKET_SECONDS ((float)DIO_TALK_FRAMES / DIO_AUDIO_RATE)

enum {
    MOST_PACKETS = 30000
};

static void send_packet(void *client, dio_bytes packet) {
    dio_client_speak(client, packet);
}

int main(int argc, char **argv) {
    static party p;
    party_read_plan(&p, true);
    dio_client *client =
        dio_client_create(&(dio_client_desc){p.plan, dio_link_socket(argv[argc - 1], NULL, NULL)});
    test_ear ear = test_open_ear((dio_audio_desc){0});
    dio_talk *talk = dio_talk_create(&(dio_talk_desc){ear.audio, send_packet, client});
    dio_client_set_voice(client, true);
    float hum[DIO_TALK_FRAMES];
    for (int i = 0; i < DIO_TALK_FRAMES; i++) {
        hum[i] = 0.25f * (float)sin(2 * M_PI * 400 * i / DIO_AUDIO_RATE);
    }
    double began = dio_clock();
    for (int packet = 0; packet < MOST_PACKETS; packet++) {
        while (dio_clock() < began + packet * (double)PACKET_SECONDS) {
            nanosleep(&(struct timespec){0, 2000000}, NULL);
        }
        dio_client_update(client, &(dio_walker_input){0}, PACKET_SECONDS);
        dio_audio_set_listener(ear.audio, dio_client_self(client)->pose.position, DIO_QUAT_IDENTITY);
        for (dio_news news; dio_client_news(client, &news);) {
            const dio_player *player = dio_client_player(client, news.who);
            if (news.kind == DIO_NEWS_VOICE && player) {
                dio_talk_hear(talk, &(dio_heard){news.who,
                                                 news.sequence,
                                                 {(uint8_t *)news.text, news.size},
                                                 player->pose.position});
            }
        }
        dio_talk_speak(talk, hum, DIO_SEND_ALL);
        dio_talk_update(talk, DIO_SEND_ALL, PACKET_SECONDS);
        test_listen(&ear, PACKET_SECONDS);
        if (packet % 5 == 0) {
            dio_talk_stats status = dio_talk_get_stats(talk);
            printf("%u %u %f\n", status.played, status.discarded, test_level(&ear, LEFT, 1000));
            fflush(stdout);
        }
    }
    return 1;
}
