// Players, their ghosts, and creatures.
#include "server/guest.h"
#include "support/random.h"

#include <string.h>

static guest *join(const char *token) {
    guest *player = enter(token);
    ask(player, "{`op`: `join`}");
    hear_states(player, 1);
    return player;
}

static void send_input(guest *player, uint32_t sequence, vxs_input input) {
    const wire_input message = {
        WIRE_INPUT, (uint8_t)input.buttons, 16384, sequence, {input.wish[0], input.wish[1], input.wish[2]}};
    assert_true(websocket_send(&player->link, FRAME_BINARY | FRAME_LAST, &message, sizeof message));
}

/// Also waits for a state.
static void teleport(guest *owner, double x, double y, double z) {
    ask(owner, "{`op`: `teleport`, `at`: [%g, %g, %g]}", x, y, z);
    hear_states(owner, 1);
}

static const wire_body *find_body(const guest *viewer, const guest *other) {
    for (const wire_body *body = viewer->state.bodies; body < viewer->state.bodies + viewer->state.count; body++)
        if (body->id == whole_of(other->hello, "player"))
            return body;
    return NULL;
}

#define await(player, condition)                                                                                       \
    for (int tries = 0; !(condition); tries++, hear_states(player, 1))                                                 \
    assert_that(tries < 1200, "never: %s", #condition)

TEST(a_client_predicts_the_very_bytes_of_its_state) {
    served_start(SERVE);
    guest *player = join(served.token);
    sync_replica(player);
    ask(player, "{`op`: `place`, `piece`: `wall`, `at`: [1, 0, 3], `yaw`: 70}");
    vxs_profile *profile;
    vxs_query *query;
    assert_ok(vxs_profile_create(served.world, NULL, NULL, &profile, NULL));
    assert_ok(vxs_query_create(served.world, &query, NULL));
    vxs_query_use_instance(query, player->replica);
    rng random = {6};
    vxs_character predicted = player->state.character;
    uint32_t sequence = 0, contacts = 0, modes = 0;
    for (int burst = 0; burst < 20; burst++) {
        vxs_input inputs[3];
        for (int index = 0; index < 3; index++) {
            const vxs_point wish = {random_real(&random, 0, 6), 0, random_real(&random, -3, 3)};
            send_input(player, sequence + 1 + index,
                       inputs[index] = vxs_input_make(profile, wish, burst % 7 == 3 ? VXS_BUTTON_JUMP : 0));
        }
        // Each state follows from the one before by the inputs that it acknowledges, or by standing still for lack of
        // any.
        for (const uint32_t first = sequence; sequence < first + 3;) {
            const uint32_t before = player->state.tick;
            hear_states(player, 1);
            if (sequence == player->state.sequence &&
                memcmp(&predicted, &player->state.character, sizeof predicted) != 0)
                assert_ok(vxs_character_step(query, profile, &predicted, (vxs_input){0}, NULL, 0, NULL));
            while (sequence < player->state.sequence)
                assert_ok(vxs_character_step(query, profile, &predicted, inputs[sequence++ - first], NULL, 0, NULL));
            if (player->state.tick == before + 1)
                assert_memory_equal(&predicted, &player->state.character, sizeof predicted);
            predicted = player->state.character;
            contacts |= predicted.contacts;
            modes |= 1U << predicted.mode;
        }
    }
    assert_true(contacts & VXS_CONTACT_WALL && modes & 1U << VXS_MODE_FALLING);
    assert_near(player->state.at.x, vxs_character_get_point(profile, &predicted).x, 0);
    vxs_query_destroy(query);
    vxs_profile_destroy(profile);
    served_stop();
}

TEST(more_inputs_give_no_more_speed) {
    served_start(SERVE);
    guest *player = join(served.token);
    const wire_state start = player->state;
    uint32_t sequence = 0;
    for (int round = 0; round < 20; round++) {
        for (int count = 0; count < 100; count++)
            send_input(player, ++sequence, (vxs_input){{INT32_MAX, INT32_MAX, 0}, VXS_BUTTON_FLY});
        ask(player, "{`op`: `join`}");
        hear_states(player, 1);
        assert_true(player->state.at.x - start.at.x <= 0.2501 * (player->state.tick - start.tick + 4));
        assert_true(player->state.inputs_waiting <= 10);
    }
    assert_true(player->state.at.x - start.at.x > 4);
    assert_near(player->state.at.y, 0, 0);
    served_stop();
}

TEST(random_inputs_move_a_player_no_faster_and_other_bytes_end_its_connection) {
    served_start(SERVE);
    guest *player = join(served.token);
    rng random = {11};
    uint8_t message[2 * sizeof(wire_input)];
    for (int round = 0; round < 60; round++) {
        const wire_state before = player->state;
        for (int count = 0; count < 8; count++) {
            for (size_t index = 0; index < sizeof(wire_input); index++)
                message[index] = random_chance(&random, 0.5) ? (uint8_t)random_bits(&random)
                                                             : "\x00\x7F\x80\xFF"[random_int(&random, 0, 3)];
            message[0] = WIRE_INPUT;
            assert_true(websocket_send(&player->link, FRAME_BINARY | FRAME_LAST, message, sizeof(wire_input)));
        }
        hear_states(player, 1);
        const vxs_point at = player->state.at;
        assert_true(hypot(at.x - before.at.x, at.z - before.at.z) <= 0.2501 * (player->state.tick - before.tick + 4));
        assert_true(at.y >= 0 && at.y < 2);
    }
    send_input(player, 12345, (vxs_input){0});
    await(player, player->state.sequence == 12345);
    for (size_t size = 0; size <= sizeof message; size++) {
        for (size_t index = 0; index < size; index++)
            message[index] = (uint8_t)random_bits(&random);
        message[0] = size == sizeof(wire_input) ? WIRE_STATE : WIRE_INPUT;
        guest *sender = join(served.token);
        assert_true(websocket_send(&sender->link, FRAME_BINARY | FRAME_LAST, message, size));
        assert_int_equal(hear_farewell(sender), 1003);
    }
    hash_of(player);
    served_stop();
}

TEST(one_who_sends_nothing_still_falls_and_comes_back_from_the_void) {
    served_start(SERVE);
    guest *player = join(served.token);
    const vxs_point spawn = player->state.at;
    teleport(player, 5, 3, 5);
    await(player, player->state.at.x == 5 && player->state.at.y == 0);
    teleport(player, 200, -60, 0);
    await(player, player->state.at.x == spawn.x);
    assert_denied(player, "error", "{`op`: `teleport`, `at`: [1e300, 0, 0]}");
    assert_denied(player, "no such player", "{`op`: `teleport`, `player`: 99, `at`: [0, 0, 0]}");
    served_stop();
}

TEST(a_player_that_resumes_takes_the_place_of_its_own_dead_connection) {
    served_start(SERVE);
    guest *dead = join(served.token), *stranger = enter_as(dead, "builder"), *resumed = enter(served.token);
    const int former = (int)whole_of(dead->hello, "player");
    teleport(dead, 10, 0, 5);
    assert_int_equal(
        json_array_size(json_object_get(ask(stranger, "{`op`: `join`, `replaces`: %d}", former), "players")), 1);
    assert_int_equal(
        json_array_size(json_object_get(ask(resumed, "{`op`: `join`, `replaces`: %d}", former), "players")), 1);
    hear_event(stranger, "left", "player", former);
    hear_states(resumed, 1);
    assert_near(resumed->state.at.x, 10, 0);
    served_stop();
}

TEST(players_hear_of_those_near_them_and_of_their_ghosts) {
    served_start(SERVE);
    guest *owner = join(served.token), *builder = enter_as(owner, "builder"), *far = join(served.token);
    teleport(far, 70, 0, 70);
    teleport(owner, 10, 0, 0);
    assert_denied(builder, "'join' first", "{`op`: `ghost`}");
    assert_int_equal(json_array_size(json_object_get(ask(builder, "{`op`: `join`}"), "players")), 2);
    const int64_t id = whole_of(builder->hello, "player");
    assert_string_equal(text_of(hear_event(owner, "joined", "player", id), "name"), "a builder");
    send_input(builder, 1, (vxs_input){{0, 0, 5 * VXS_SPEED_ONE}, 0});
    await(builder, builder->state.sequence == 1 && find_body(builder, owner));
    await(owner, find_body(owner, builder) && find_body(owner, builder)->yaw == 16384);
    assert_near(owner->state.at.x + find_body(owner, builder)->offset[0], builder->state.at.x, 1e-5);
    assert_near(owner->state.at.z + find_body(owner, builder)->offset[2], builder->state.at.z, 1e-5);
    assert_int_equal(owner->state.count, 1);
    assert_denied(builder, "\"body\"", "{`op`: `place`, `piece`: `crate`, `at`: [9.5, 0, -0.5], `force`: true}");

    assert_denied(builder, "no such piece", "{`op`: `ghost`, `piece`: `<b>`, `at`: [0, 0, 0]}");
    assert_denied(builder, "1e15", "{`op`: `ghost`, `piece`: `wall`, `at`: [0, 0, -1.7976931348623157e308]}");
    assert_denied(builder, "1e15", "{`op`: `ghost`, `piece`: `wall`, `at`: [0, 0, 0], `yaw`: 1.7976931348623157e308}");
    ask(builder, "{`op`: `ghost`, `piece`: `wall`, `at`: [1.5, 0, 2], `yaw`: 30, `fits`: false}");
    const json_t *ghost = hear_event(owner, "ghost", "player", id);
    assert_string_equal(text_of(ghost, "piece"), "wall");
    assert_true(json_is_false(json_object_get(ghost, "fits")));
    hash_of(far);
    assert_int_equal(count_events(far, "ghost"), 0);
    teleport(far, 5, 0, 5);
    hear_event(far, "ghost", "player", id);
    ask(builder, "{`op`: `ghost`}");
    await(owner, !json_object_get(json_array_get(owner->events, json_array_size(owner->events) - 1), "piece"));

    websocket_close(&builder->link);
    hear_event(owner, "left", "player", id);
    await(owner, !find_body(owner, builder));
    assert_near(join(builder->token)->state.at.z, builder->state.at.z, 0.001);
    ask(far, "{`op`: `leave`}");
    hear_event(owner, "left", "player", whole_of(far->hello, "player"));
    served_stop();
}

TEST(a_throng_of_creatures_hides_no_player) {
    served_start(SERVE "--creatures 100");
    guest *player = join(served.token), *other = join(served.token);
    teleport(other, 50, 0, 0);
    await(player, find_body(player, other) && find_body(player, other)->offset[0] > 40);
    assert_int_equal(player->state.count, 1 + WIRE_NEAR_MAX);
    ask(player, "{`op`: `despawn`}");
    await(player, player->state.count == 1);
    assert_int_equal(served_get_metric("creatures"), 0);
    served_stop();
}

TEST(a_creature_goes_round_a_wall_that_is_built_in_its_way) {
    served_start(SERVE);
    guest *player = join(served.token);
    teleport(player, 0, 0, 0);
    ask(player, "{`op`: `spawn`, `at`: [0, 0, 25], `within`: 0.3}");
    const wire_body *creature = player->state.bodies;
    await(player, player->state.count == 1 && creature->offset[2] < 24.5);
    assert_true(creature->is_creature);
    ask(player, "{`op`: `place`, `piece`: `wall`, `at`: [-2, 0, 2]}");
    double widest = 0;
    for (int ticks = 0; hypotf(creature->offset[0], creature->offset[2]) > 1; ticks++) {
        assert_true(ticks < 400);
        hear_states(player, 1);
        widest = fmax(widest, fabsf(creature->offset[0]));
    }
    assert_true(widest > 2);
    served_stop();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_client_predicts_the_very_bytes_of_its_state),
        SERVER_TEST(more_inputs_give_no_more_speed),
        SERVER_TEST(random_inputs_move_a_player_no_faster_and_other_bytes_end_its_connection),
        SERVER_TEST(one_who_sends_nothing_still_falls_and_comes_back_from_the_void),
        SERVER_TEST(a_player_that_resumes_takes_the_place_of_its_own_dead_connection),
        SERVER_TEST(players_hear_of_those_near_them_and_of_their_ghosts),
        SERVER_TEST(a_throng_of_creatures_hides_no_player),
        SERVER_TEST(a_creature_goes_round_a_wall_that_is_built_in_its_way),
    };
    return cmocka_run_group_tests(tests, served_enter, served_leave);
}
