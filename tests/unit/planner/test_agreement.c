// The proof against the expert bot, in random rooms. `test_agreement FIRST COUNT` chooses the
// seeds, and `test_agreement SEED` prints that room as a level.
#include "rooms.h"
#include "rounds.h"
#include "sim/outcome.h"
#include "testing.h"

static int first_seed = 0, room_count = 20;

static void the_proof_rejects_every_flaw_and_agrees_with_the_bot(void **state) {
    (void)state;
    int sound = 0, agreed = 0, winnable = 0;
    for (int seed = first_seed; seed < first_seed + room_count; seed++) {
        Error error;
        char *text = rooms_text(seed);
        Level *level = level_parse("room.json", text, &error);
        free(text);
        require(level, "room %d: %s", seed, error.text);
        Round round = round_of(level, 1);
        Proof proof = {0};
        proof_run(&proof, round.sim);
        if (rooms_flaw(seed)) {
            require(!proof.winnable, "room %d has flaw %d, and was passed", seed, rooms_flaw(seed));
        } else {
            bool won = round_play(&round, SKILL_EXPERT, true, 3600) &&
                       (proof.winnable || !round.was_lifted_out);
            if (won != proof.winnable)
                print_message("room %d: the proof says %s%s; the bot %s after %.0f s, at %.3f of "
                              "%.3f m, with %d left\n",
                              seed, proof.winnable ? "yes" : "no",
                              proof.needs_care ? ", with care" : "", won ? "won" : "lost",
                              sim_seconds(round.sim), round.sim->balls[0].diameter_m,
                              proof.max_diameter_m, round.sim->props_left);
            sound++;
            agreed += won == proof.winnable;
            winnable += proof.winnable;
        }
        proof_destroy(&proof);
        round_end(&round);
    }
    print_message(
        "%d flawed rooms rejected; of %d others, %d proved winnable, and the bot agrees on %d\n",
        room_count - sound, sound, winnable, agreed);
    assert_true(winnable > sound / 2);
    assert_true(agreed >= sound * 66 / 70);
}

int main(int argc, char **argv) {
    first_seed = argc > 1 ? (int)strtol(argv[1], NULL, 10) : first_seed;
    room_count = argc > 2 ? (int)strtol(argv[2], NULL, 10) : room_count;
    if (argc == 2) {
        char *text = rooms_text(first_seed);
        fputs(text, stdout);
        free(text);
        return 0;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_proof_rejects_every_flaw_and_agrees_with_the_bot)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
