#include "party.h"

#include <stdio.h>

static const dio_json *read_document(party *p, int index, const char *path) {
    char text[1 << 17];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    p->documents[index] = dio_document_parse(path, (dio_bytes){(uint8_t *)text, size});
    return dio_document_root(p->documents[index]);
}

void party_read_plan(party *p, bool wild) {
    *p = (party){.chance = {7}};
    p->plan = dio_land_plan_create(read_document(p, 0, TEST_TOWN "/kinds.json"),
                                   read_document(p, 1, TEST_TOWN "/town.json"));
    read_document(p, 2, TEST_TOWN "/oracle.json");
    assert_non_null(p->plan);
    for (uint32_t i = 0; !wild && i < p->plan->kind_count; i++) {
        memset((float *)p->plan->kinds[i].wild, 0, sizeof p->plan->kinds[i].wild);
    }
}

void party_open(party *p, dio_realm_desc desc) {
    dio_error error;
    desc.plan = p->plan;
    desc.spawn = (dio_vec2){72, 129};
    desc.oracle = dio_document_root(p->documents[2]);
    if (!(p->realm = dio_realm_create(&desc, &error))) {
        fail_msg("%s", error.message);
    }
}

static void empty(parcels *line) {
    dio_array_each (item, line) {
        dio_buffer_free(&item->bytes);
    }
    dio_array_free(line);
}

/* As in TCP, a late message holds up those behind it. */
static void post(guest *g, parcels *line, dio_message message) {
    parcel item = {g->party->frames * (double)FRAME_SECONDS + g->delay +
                       dio_random_range(&g->party->chance, -g->jitter, g->jitter),
                   .binary = message.binary};
    dio_buffer_append(&item.bytes, message.bytes.data, message.bytes.size);
    assert_true(dio_array_push(line, item));
}

static bool collect(guest *g, parcels *line, dio_message *message) {
    if (line->count == 0 || line->items[0].due > g->party->frames * (double)FRAME_SECONDS) {
        return false;
    }
    dio_buffer_free(&g->delivered);
    g->delivered = line->items[0].bytes;
    *message = (dio_message){dio_buffer_bytes(&g->delivered), line->items[0].binary};
    memmove(line->items, line->items + 1, --line->count * sizeof *line->items);
    return true;
}

static void hang_up(dio_link *link) {
    guest *g = (guest *)link;
    dio_seat_leave(g->seat);
    g->seat = NULL;
    empty(&g->up);
    empty(&g->down);
    dio_buffer_free(&g->delivered);
}

static void dial(dio_link *link) {
    guest *g = (guest *)link;
    hang_up(link);
    g->seat = dio_realm_join(g->party->realm, g->id, g->id == 1);
}

static dio_link_state poll_line(dio_link *link, double seconds) {
    (void)seconds;
    const guest *g = (guest *)link;
    return g->seat && (!dio_seat_closed(g->seat) || g->down.count > 0) ? DIO_LINK_OPEN : DIO_LINK_CLOSED;
}

static void send_up(dio_link *link, dio_message message) {
    post((guest *)link, &((guest *)link)->up, message);
}

static bool receive_down(dio_link *link, dio_message *message) {
    return collect((guest *)link, &((guest *)link)->down, message);
}

void party_close_realm(party *p) {
    for (guest *g = p->guests; g < p->guests + p->count; g++) {
        dio_client_destroy(g->client);
        dio_buffer_free(&g->heard);
    }
    p->count = 0;
    dio_realm_destroy(p->realm);
    p->realm = NULL;
}

void party_end(party *p) {
    party_close_realm(p);
    dio_land_plan_destroy(p->plan);
    for (size_t i = 0; i < DIO_COUNT(p->documents); i++) {
        dio_document_destroy(p->documents[i]);
    }
}

static void run_guest(guest *g) {
    static const char *const KINDS[] = {"connected", "disconnected", "joined", "left", "chat",
                                        "system",    "refused",      "edit",   "voice"};
    dio_message message;
    while (g->seat && collect(g, &g->up, &message)) {
        dio_seat_receive(g->seat, message);
    }
    if (g->hidden) {
        return;
    }
    while (g->seat && dio_seat_next(g->seat, &message)) {
        post(g, &g->down, message);
    }
    dio_client_update(g->client, &g->input, FRAME_SECONDS);
    g->input.jump = g->input.dash = false;
    for (dio_news news; dio_client_news(g->client, &news);) {
        dio_buffer_format(&g->heard, "%s %d: %s\n", KINDS[news.kind], (int)news.who, news.text);
    }
}

void party_run(party *p, double seconds) {
    for (long frames = lround(seconds / FRAME_SECONDS); frames > 0; frames--) {
        if (++p->frames % 3 == 0) {
            dio_realm_tick(p->realm);
        }
        for (guest *g = p->guests; g < p->guests + p->count; g++) {
            run_guest(g);
        }
    }
}

guest *party_join(party *p, uint64_t id, dio_vec2 place) {
    guest *g = &p->guests[p->count++];
    *g = (guest){{dial, poll_line, send_up, receive_down, hang_up}, p, id};
    dio_realm_teleport(p->realm, id, place, 0);
    g->client = dio_client_create(&(dio_client_desc){p->plan, &g->link});
    party_run(p, 1);
    assert_contains(guest_news(g), "connected");
    return g;
}

const char *guest_news(guest *g) {
    bool any = g->heard.size > 0;
    g->heard.size = 0;
    return any ? dio_buffer_text(&g->heard) : "";
}

const char *guest_edit(guest *g, dio_edit edit) {
    guest_news(g);
    dio_client_edit(g->client, &edit);
    party_run(g->party, 0.1);
    dio_realm_flush(g->party->realm);
    party_run(g->party, 0.05);
    char *news = (char *)guest_news(g);
    if (strstr(news, "refused 0: ") != news) {
        assert_contains(news, "edit ");
        return "";
    }
    news[strcspn(news, "\n")] = 0;
    return news + strlen("refused 0: ");
}

dio_edit party_piece(const party *p, const char *kind, float x, float z, float height, int quarters) {
    dio_edit edit = {
        DIO_TOOL_BUILD,  x, z, .turn = (float)quarters * DIO_PI / 2, .has_height = !isnan(height),
        .height = height};
    assert_true(dio_land_plan_kind(p->plan, kind, &edit.kind));
    return edit;
}

const dio_prop *newest_prop(const dio_land *land, double x, double z) {
    const dio_land_chunk *chunk = dio_land_chunk_at(land, dio_chunk_of(x), dio_chunk_of(z));
    assert_true(chunk && chunk->prop_count > 0);
    return &chunk->props[chunk->prop_count - 1];
}

int assert_same_land(const dio_land *a, const dio_land *b) {
    int shared = 0;
    for (int i = 0; i < DIO_CHUNK_COUNT; i++) {
        const dio_land_chunk *ours = a->slots[i / DIO_LAND_CHUNKS][i % DIO_LAND_CHUNKS].chunk;
        const dio_land_chunk *theirs = ours ? dio_land_chunk_at(b, ours->x, ours->z) : NULL;
        if (!theirs) {
            continue;
        }
        shared++;
        assert_true(ours->version == theirs->version && ours->prop_count == theirs->prop_count);
        assert_memory_equal(ours->heights, theirs->heights, sizeof ours->heights);
        assert_memory_equal(ours->grounds, theirs->grounds, sizeof ours->grounds);
        for (uint32_t prop = 0; prop < ours->prop_count; prop++) {
            const dio_prop *x = &ours->props[prop];
            const dio_prop *y = &theirs->props[prop];
            assert_string_equal(x->id, y->id);
            assert_true(x->kind == y->kind && x->turn == y->turn && x->owner == y->owner &&
                        x->scale.y == y->scale.y);
            assert_true(x->position.x == y->position.x && x->position.y == y->position.y &&
                        x->position.z == y->position.z);
        }
    }
    return shared;
}

void assert_holds_specimen(party *p) {
    const guest *g = party_join(p, 1, (dio_vec2){1e6f, 1e6f}); /* no place, so the saved one holds */
    const dio_land *land = dio_client_land(g->client);
    assert_string_equal(dio_client_self(g->client)->profile.name, "Ann");
    assert_near(dio_client_author(g->client).feet.x, FIELD.x, 0.1);
    assert_int_equal(dio_client_author(g->client).pieces, 1);
    assert_int_equal(dio_realm_secret(p->realm)[0], 7);
    const dio_land_chunk *chunk = dio_land_chunk_at(land, 0, 0);
    assert_true(chunk && chunk->heights[13][13] > chunk->heights[10][10]);
    assert_near(newest_prop(land, 8, 8)->position.x, 8, 1);
    assert_string_equal(p->plan->kinds[newest_prop(land, 8, 8)->kind].name, "Kit_Crate");
    assert_string_equal(test_log(), "");
}
