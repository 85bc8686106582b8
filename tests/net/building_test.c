/* The rules, as a player meets them. */
#include "party.h"

static party p;
static guest *ann;

static void begin(bool wild) {
    party_read_plan(&p, wild);
    party_open(&p, (dio_realm_desc){0});
    ann = party_join(&p, 1, FIELD);
}

static const dio_land *land(void) {
    return dio_client_land(ann->client);
}

static void expect(guest *g, dio_edit edit, dio_refusal refusal) {
    dio_author author = dio_client_author(g->client);
    assert_int_equal(dio_edit_judge(dio_client_land(g->client), &author, &edit).refusal, refusal);
    assert_string_equal(guest_edit(g, edit), dio_refusal_text(refusal));
}

static void expect_built(dio_edit edit, double x, double y, double z) {
    expect(ann, edit, DIO_ALLOWED);
    const dio_prop *piece = newest_prop(land(), x, z);
    assert_near(piece->position.x, x, 1e-4);
    assert_near(piece->position.y, y, 1e-4);
    assert_near(piece->position.z, z, 1e-4);
}

static dio_edit demolition(double x, double z) {
    dio_edit edit = {DIO_TOOL_DEMOLISH};
    memcpy(edit.id, newest_prop(land(), x, z)->id, sizeof edit.id);
    return edit;
}

static void move(guest *g, float x, float z) {
    dio_realm_teleport(p.realm, g->id, (dio_vec2){x, z}, 0);
    party_run(&p, 0.5);
}

TEST(a_house_of_two_storeys_goes_up_and_its_stairs_can_be_climbed) {
    begin(false);
    expect_built(party_piece(&p, "Kit_Floor", 12.4f, 13.3f, 0, 0), 12, 0, 14);
    expect(ann, party_piece(&p, "Kit_Floor", 12, 14, 0.2f, 0), DIO_REFUSED_OVERLAP);
    expect_built(party_piece(&p, "Kit_Wall", 12.8f, 14.1f, 0.2f, 0), 13, 0.2, 14);
    assert_near(newest_prop(land(), 13, 14)->turn, DIO_PI / 2, 1e-6);
    expect(ann, party_piece(&p, "Kit_WallDoor", 13.2f, 14, 0.2f, 1), DIO_REFUSED_EDGE);
    expect_built(party_piece(&p, "Kit_WallWindow", 12, 14.7f, 0.2f, 1), 12, 0.2, 15);
    assert_near(newest_prop(land(), 12, 15)->turn, DIO_PI, 1e-6);
    expect_built(party_piece(&p, "Kit_Floor", 12, 14, 2, 0), 12, 2.7, 14);    /* from the walls' tops */
    expect_built(party_piece(&p, "Kit_Floor", 10, 14, 2.8f, 0), 10, 2.7, 14); /* from that floor */
    expect_built(party_piece(&p, "Kit_Wall", 12.9f, 14, NAN, 0), 13, 2.9, 14);
    expect_built(party_piece(&p, "Kit_Roof", 12, 14, 5, 0), 12, 5.4, 14);
    expect(ann, party_piece(&p, "Kit_Roof", 10, 14, 5.5f, 2), DIO_REFUSED_ROOF);
    expect_built(party_piece(&p, "Kit_RoofCorner", 10, 14, 5.5f, 0), 10, 5.4, 14);
    expect_built(party_piece(&p, "Kit_Roof", 12, 12, 5, 0), 12, 4.2, 12); /* the slope goes on down */
    expect_built(party_piece(&p, "Kit_Stairs", 8, 12, 0, 0), 8, 0, 12);
    expect_built(party_piece(&p, "Kit_Floor", 8, 14, 1.6f, 0), 8, 2.5, 14); /* from their head */
    move(ann, 8, 10);
    ann->input.direction.z = 1;
    for (int i = 0; i < 300 && dio_client_author(ann->client).feet.z < 13.8; i++) {
        party_run(&p, FRAME_SECONDS);
    }
    assert_near(dio_client_author(ann->client).feet.y, 2.7, 0.05);
    assert_int_equal(dio_client_author(ann->client).pieces, 11);
    party_end(&p);
}

TEST(earthworks_cross_chunk_borders_and_spare_what_stands_on_them) {
    begin(false);
    move(ann, 30, 10);
    expect(ann, (dio_edit){DIO_TOOL_RAISE, 31.8f, 12.2f, 2}, DIO_ALLOWED);
    assert_near(dio_land_height(land(), 31.99, 12), 0.25, 1e-4);
    assert_near(dio_land_height(land(), 33, 13), 0.25, 1e-4);
    expect(ann, (dio_edit){DIO_TOOL_RAISE, 32, 12, 1}, DIO_ALLOWED);
    expect(ann, (dio_edit){DIO_TOOL_FLATTEN, 32, 12, 1}, DIO_REFUSED_BRUSH);
    expect(ann, (dio_edit){DIO_TOOL_FLATTEN, 32, 12, 2}, DIO_ALLOWED);
    assert_near(dio_land_height(land(), 31, 11), 0.5, 1e-4);
    expect(ann, (dio_edit){DIO_TOOL_FLATTEN, 32, 12, 2}, DIO_REFUSED_NO_CHANGE);
    expect(ann, (dio_edit){DIO_TOOL_PAINT, 31.5f, 8.5f, 2, DIO_GROUND_SAND}, DIO_ALLOWED);
    assert_int_equal(dio_land_ground(land(), 32.5, 9.5), DIO_GROUND_SAND);
    expect(ann, (dio_edit){DIO_TOOL_PAINT, 31, 8, 1, DIO_GROUND_SNOW}, DIO_REFUSED_KIND);
    expect_built(party_piece(&p, "Kit_Crate", 27.3f, 8.2f, NAN, 0), 27, 0, 8);
    expect_built(party_piece(&p, "Kit_Crate", 27.3f, 8.2f, NAN, 0), 27, 1, 8);
    expect(ann, (dio_edit){DIO_TOOL_LOWER, 27, 8, 2}, DIO_REFUSED_UNDER_PIECE);
    expect(ann, (dio_edit){DIO_TOOL_LOWER, 27, 8, 3}, DIO_ALLOWED);
    assert_true(dio_land_height(land(), 27.5, 8.5) == 0 && dio_land_height(land(), 29, 8) < 0);
    expect(ann, (dio_edit){DIO_TOOL_LOWER, 36.1f, 10, 1}, DIO_REFUSED_REACH);
    assert_int_equal(assert_same_land(land(), dio_realm_land(p.realm)), 25);
    party_end(&p);
}

static void expect_horizon(const guest *g, double height, dio_ground ground) {
    const dio_far_view *view = dio_land_far_view(dio_client_land(g->client));
    const int sample = (12 - DIO_FIRST_TILE) / DIO_FAR_TILES;
    assert_null(dio_land_chunk_at(dio_client_land(g->client), 0, 0));
    assert_near(view->heights[sample][sample] * DIO_HEIGHT_METRES, height, 1e-4);
    assert_int_equal(view->grounds[sample][sample], ground);
    assert_memory_equal(view, dio_land_far_view(dio_realm_land(p.realm)), sizeof *view);
}

static guest *watch_from_afar(uint64_t id) {
    guest *g = party_join(&p, id, (dio_vec2){-300, 10});
    dio_client_destroy(g->client);
    g->client = dio_client_create(&(dio_client_desc){p.plan, &g->link, .horizon = true});
    party_run(&p, 1);
    return g;
}

TEST(earthworks_reach_the_horizon_of_those_far_away_and_of_newcomers) {
    party_read_plan(&p, false);
    p.plan->prop_count = 0; /* or all would hold the town's chunks */
    party_open(&p, (dio_realm_desc){0});
    ann = party_join(&p, 1, FIELD);
    guest *watcher = watch_from_afar(2);
    uint32_t stamp = dio_land_far_stamp(dio_client_land(watcher->client), 0, 0);
    expect(ann, (dio_edit){DIO_TOOL_RAISE, 12, 12, 1}, DIO_ALLOWED);
    expect(ann, (dio_edit){DIO_TOOL_PAINT, 12.5f, 12.5f, 1, DIO_GROUND_SAND}, DIO_ALLOWED);
    party_run(&p, 5);
    expect_horizon(watcher, 0.25, DIO_GROUND_SAND);
    assert_int_not_equal(dio_land_far_stamp(dio_client_land(watcher->client), 0, 0), stamp);
    expect_horizon(watch_from_afar(3), 0.25, DIO_GROUND_SAND);
    party_end(&p);
}

TEST(plots_locks_and_the_edge_keep_players_out) {
    begin(false);
    guest *bob = party_join(&p, 2, (dio_vec2){16, 10});
    expect(bob, party_piece(&p, "Kit_Torch", 15, 12, NAN, 0), DIO_ALLOWED);
    expect(ann, party_piece(&p, "Kit_Deed", 10, 8, NAN, 0), DIO_REFUSED_OTHERS_PIECES);
    expect(ann, demolition(15, 12), DIO_ALLOWED);
    assert_int_equal(dio_client_author(bob->client).pieces, 0);
    expect(ann, party_piece(&p, "Kit_Deed", 10, 8, NAN, 0), DIO_ALLOWED);
    dio_edit post = demolition(10, 8);
    expect(ann, party_piece(&p, "Kit_Deed", 8, 8, NAN, 0), DIO_REFUSED_SECOND_DEED);
    expect(bob, (dio_edit){DIO_TOOL_PAINT, 18.5f, 10, 1, DIO_GROUND_SAND}, DIO_REFUSED_PLOT);
    expect(bob, (dio_edit){DIO_TOOL_PAINT, 19.5f, 10, 1, DIO_GROUND_SAND}, DIO_ALLOWED);
    expect(bob, party_piece(&p, "Kit_Deed", 21, 10, NAN, 0), DIO_REFUSED_PLOT);
    expect(ann, party_piece(&p, "oak", 13.3f, 12.1f, NAN, 0), DIO_ALLOWED);
    expect(bob, demolition(13, 12), DIO_REFUSED_PLOT);
    expect(ann, post, DIO_ALLOWED);
    expect(bob, demolition(13, 12), DIO_ALLOWED);
    expect(ann, post, DIO_REFUSED_NOTHING_THERE);
    expect(ann, party_piece(&p, "inn", 12, 12, NAN, 0), DIO_REFUSED_KIND);
    move(ann, 72, 129);
    expect(ann, party_piece(&p, "Kit_Crate", 72, 132, NAN, 0), DIO_REFUSED_LOCKED);
    move(ann, 76, 104);
    expect(ann, (dio_edit){DIO_TOOL_DEMOLISH, .id = "town:225"}, DIO_REFUSED_LOCKED);
    move(ann, -445, 0);
    expect(ann, (dio_edit){DIO_TOOL_RAISE, -448, 0, 1}, DIO_REFUSED_BOUNDS);
    dio_author spent = dio_client_author(ann->client);
    spent.pieces = DIO_MAX_PIECES;
    dio_edit crate = party_piece(&p, "Kit_Crate", -443, 0, NAN, 0);
    assert_int_equal(dio_edit_judge(land(), &spent, &crate).refusal, DIO_REFUSED_BUDGET);
    crate.x = NAN;
    assert_int_equal(dio_edit_judge(land(), &spent, &crate).refusal, DIO_REFUSED_NUMBERS);
    party_end(&p);
}

static dio_edit aimed(const char *kind, dio_dvec3 eye, dio_dvec3 at) {
    dio_author author = dio_client_author(ann->client);
    dio_edit edit = party_piece(&p, kind, 0, 0, NAN, 0);
    assert_true(dio_edit_aim(land(), &author, eye, dio_dvec3_delta(at, eye), &edit));
    return edit;
}

TEST(aiming_follows_faces_finds_gaps_and_stays_within_reach) {
    const dio_dvec3 eye = {10, 2, 8};
    begin(false);
    expect_built(aimed("Kit_Floor", eye, (dio_dvec3){10, 0, 12}), 10, 0, 12);
    expect_built(aimed("Kit_Wall", eye, (dio_dvec3){10.3, 0.2, 12.8}), 10, 0.2, 13);
    expect_built(aimed("Kit_Wall", (dio_dvec3){14, 2, 12.9}, (dio_dvec3){11, 0.6, 13}), 12, 0,
                 13); /* its end */
    expect_built(aimed("Kit_Floor", (dio_dvec3){10, 1, 9}, (dio_dvec3){10, 2.7, 12}), 10, 2.7,
                 12); /* the gap, from below */
    expect_built(aimed("Kit_Roof", (dio_dvec3){12, 7, 10}, (dio_dvec3){12, 2.7, 12}), 12, 2.7,
                 12); /* and from above */
    expect_built(aimed("Kit_Wall", (dio_dvec3){10, 6, 14}, (dio_dvec3){10.9, 2.7, 13.1}), 10, 2.9,
                 13); /* its top */
    expect_built(aimed("Kit_Crate", eye, (dio_dvec3){90, 0, 8}), 15, 0, 8);
    party_end(&p);
}

TEST(the_ghosts_verdict_and_pose_are_the_servers_for_random_aims) {
    begin(true);
    party_join(&p, 2, (dio_vec2){14, 6});
    int counts[DIO_REFUSAL_COUNT] = {0};
    uint32_t first_kit;
    assert_true(dio_land_plan_kind(p.plan, "Kit_Wall", &first_kit));
    for (int round = 0; round < test_count(700, 20000); round++) {
        dio_random *r = &p.chance;
        guest *g = &p.guests[dio_random_below(r, 2)];
        if (round % 50 == 0) {
            move(g, (float)dio_random_range(r, -8, 20), (float)dio_random_range(r, -8, 20));
        }
        g->input.direction =
            (dio_vec3){(float)dio_random_range(r, -1, 1), 0, (float)dio_random_range(r, -1, 1)};
        party_run(&p, 0.15);
        g->input.direction = (dio_vec3){0};
        dio_author author = dio_client_author(g->client);
        uint32_t tool = dio_random_below(r, 12);
        dio_edit edit = {tool > DIO_TOOL_DEMOLISH ? DIO_TOOL_BUILD : tool, .size = 1 + dio_random_below(r, 3),
                         .ground = dio_random_below(r, 7), .kind = first_kit + dio_random_below(r, 15),
                         .turn = (float)dio_random_range(r, -7, 7)};
        dio_vec3 way = {(float)dio_random_range(r, -1, 1), (float)dio_random_range(r, -1, 0.3),
                        (float)dio_random_range(r, -1, 1)};
        dio_dvec3 eye = dio_dvec3_offset(author.feet, dio_vec3_add_scaled((dio_vec3){0, 1.8f, 0}, way, -2));
        if (!dio_edit_aim(dio_client_land(g->client), &author, eye, way, &edit)) {
            continue;
        }
        dio_ruling ghost = dio_edit_judge(dio_client_land(g->client), &author, &edit);
        counts[ghost.refusal]++;
        assert_string_equal(guest_edit(g, edit), dio_refusal_text(ghost.refusal));
        if (ghost.refusal == DIO_ALLOWED && edit.tool == DIO_TOOL_BUILD) {
            const dio_prop *real =
                newest_prop(dio_realm_land(p.realm), ghost.piece.position.x, ghost.piece.position.z);
            assert_memory_equal(&real->position, &ghost.piece.position, sizeof real->position);
            assert_true(real->turn == ghost.piece.turn && real->kind == ghost.piece.kind &&
                        real->owner == g->id);
        }
    }
    print_message("%d allowed; %d overlaps, %d locked, %d on plots\n", counts[DIO_ALLOWED],
                  counts[DIO_REFUSED_OVERLAP], counts[DIO_REFUSED_LOCKED], counts[DIO_REFUSED_PLOT]);
    assert_true(counts[DIO_ALLOWED] > 100 && counts[DIO_REFUSED_OVERLAP] > 5);
    assert_int_equal(counts[DIO_REFUSED_REACH], 0);
    assert_true(assert_same_land(land(), dio_realm_land(p.realm)) >= 25);
    party_end(&p);
}

RUN_TESTS(CASE(a_house_of_two_storeys_goes_up_and_its_stairs_can_be_climbed),
          CASE(earthworks_cross_chunk_borders_and_spare_what_stands_on_them),
          CASE(earthworks_reach_the_horizon_of_those_far_away_and_of_newcomers),
          CASE(plots_locks_and_the_edge_keep_players_out),
          CASE(aiming_follows_faces_finds_gaps_and_stays_within_reach),
          CASE(the_ghosts_verdict_and_pose_are_the_servers_for_random_aims))
