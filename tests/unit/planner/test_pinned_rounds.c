// Whole rounds that must end on the same bits with every compiler, C library and processor. A
// change that moves them raises SIM_VERSION, and then pins the hashes that this prints.
#include "platform/paths.h"
#include "rounds.h"
#include "testing.h"

#include <inttypes.h>

static const struct {
    uint64_t seed;
    Skill skill;
    uint64_t hash;
} PINNED[] = {
    {1, SKILL_EXPERT, 0x2b164682d08ed9e2},
    {2, SKILL_NOVICE, 0xd299773a4a59a681},
    {3, SKILL_CASUAL, 0xe90bfd8fe4ddb51e},
};

static void each_round_ends_on_its_hash(void **state) {
    (void)state;
    if (!strstr(physics_version(), "double"))
        skip(); // single precision plays other rounds
    int wrong = 0;
    for (int i = 0; i < COUNT_OF(PINNED); i++) {
        Error error;
        Level *level = level_load(SOURCE_ROOT "/tests/unit/samples/everything.level.json", &error);
        require(level, "%s", error.text);
        Round round = round_of(level, PINNED[i].seed);
        round_play(&round, PINNED[i].skill, true, 30);
        assert_true(round.sim->balls[0].picked_count >= 3);
        if (sim_hash(round.sim) != PINNED[i].hash) {
            print_error("round %d ends on 0x%016" PRIx64 "\n", i, sim_hash(round.sim));
            wrong++;
        }
        round_end(&round);
    }
    assert_int_equal(wrong, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_round_ends_on_its_hash),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
