/* Belts. Each tile is one queue, whichever edges feed it.
 *
 * A belt moves after the one that it feeds, so a packed line advances as a whole. A loop has no such order:
 * one of its belts goes first, and counts on the next making room. */
#include "simulation/state.h"

static bool faces(const belt *a, const belt *b) {
    return (a->at.facing + 2) % DIRECTIONS == b->at.facing;
}

/* Follows the line from `first` to a belt that has its place, and lists what it passed backwards. */
static void order_line(simulation *sim, belt *first) {
    uint32_t *order = sim->order.items;
    uint32_t begin = sim->order.count;
    belt *last = NULL;
    belt *b = first;
    for (; b && !b->ordered; last = b, b = belt_of(sim, b->next)) {
        b->ordered = true;
        order[sim->order.count++] = (uint32_t)(b - sim->belts.items);
    }
    for (uint32_t i = begin; last && i < sim->order.count; i++) {
        last->leads_loop |= &sim->belts.items[order[i]] == b;
    }
    for (uint32_t end = sim->order.count; begin + 1 < end; begin++, end--) {
        uint32_t swapped = order[begin];
        order[begin] = order[end - 1];
        order[end - 1] = swapped;
    }
}

void belts_link(simulation *sim) {
    list_each (b, &sim->belts) {
        occupant ahead = occupant_at(sim, b->at.x + STEP_X[b->at.facing], b->at.z + STEP_Z[b->at.facing]);
        b->next = ahead < 0 && faces(b, belt_of(sim, ahead)) ? 0 : ahead;
        b->leads_loop = b->ordered = false;
    }
    sim->order.count = 0;
    list_each (b, &sim->belts) {
        order_line(sim, b);
    }
}

/* The farthest along it that a newcomer may be. */
static int room_on(const belt *b) {
    return b->count > 0 ? b->load[b->count - 1].progress - b->spacing : TILE;
}

bool belt_take(belt *b, cargo item) {
    if (b->count == BELT_ROOM || item.progress > room_on(b)) {
        return false;
    }
    b->load[b->count++] = item;
    return true;
}

static int least(int a, int b) {
    return a < b ? a : b;
}

/* Belts that meet take turns: the first to be held up has the claim, and keeps it until it has entered. */
static bool enter(belt *b, belt *next, int *limit) {
    cargo item = b->load[0];
    int lag = b->leads_loop ? next->speed : 0; /* how far the next is yet to move in this tick */
    int wanted = item.progress + b->speed;
    int reached = least(wanted, TILE + room_on(next) + lag);
    item.inlet = inlet_of(b->at.facing, next->at.facing);
    item.progress = (int16_t)(reached - TILE - lag);
    *limit = least(reached, TILE - 1);
    uint8_t claim = (uint8_t)(1 << item.inlet);
    if (reached >= TILE && !(next->claims & ~claim) && belt_take(next, item)) {
        next->claims = 0;
        return true;
    }
    if (*limit < wanted && !next->claims) {
        next->claims = claim;
    }
    return false;
}

/* Offers the foremost item to what lies ahead. If it stays, `limit` is how far it may go. */
static bool hand_over(simulation *sim, belt *b, int *limit) {
    if (b->next < 0) {
        return enter(b, belt_of(sim, b->next), limit);
    }
    *limit = b->next ? TILE - 1 : TILE - b->spacing / 2;
    return b->next && b->load[0].progress + b->speed >= TILE &&
           machine_take(sim, machine_of(sim, b->next), b->load[0].item);
}

static void move(simulation *sim, belt *b) {
    int limit = TILE;
    while (b->count > 0 && hand_over(sim, b, &limit)) {
        memmove(b->load, b->load + 1, --b->count * sizeof *b->load);
    }
    for (cargo *c = b->load; c < b->load + b->count; c++) {
        int reached = least(c->progress + b->speed, limit);
        reached = reached > c->progress ? reached : c->progress;
        c->progress = (int16_t)(reached > 0 ? reached : 0);
        limit = c->progress - b->spacing;
    }
}

void belts_move(simulation *sim) {
    list_each (index, &sim->order) {
        move(sim, &sim->belts.items[*index]);
    }
}
