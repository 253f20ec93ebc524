// korokoro-sim sweep: random rooms and random play, against the invariants.
#include "commands.h"
#include "platform/paths.h"
#include "random_room.h"
#include "suite.h"

int sweep_main(int argc, char **argv) {
    SuiteOptions chosen = {.out = SUITE_DEFAULT_OUT, .seed = -1, .quiet = true, .twice = true};
    int first = 1, count = 20;
    double seconds = 20;
    const Option options[] = {
        {"seed", "N", "of the first room (1)", .integer = &first, .max = 1e9},
        {"rooms", "N", "how many (20)", .integer = &count, .min = 1, .max = 1e6},
        {"seconds", "N", "of play in each (20)", .number = &seconds, .min = 1, .max = 3600},
        SUITE_OPTIONS(chosen),
    };
    const Program program = {
        .name = "korokoro-sim sweep",
        .usage = "[OPTIONS]",
        .summary =
            "Plays seeded random rooms with random inputs, twice each, and checks the invariants.",
        .options = options,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = 0};
    options_parse(&program, argc, argv);
    Suite suite = suite_begin(&chosen, &program);
    for (int seed = first; seed < first + count && !suite.has_stopped; seed++) {
        Path name = paths_format("sweep/room-%d", seed);
        suite_add(&suite, name.text, name.text, random_room_scenario(seed, seconds));
    }
    return suite_finish(&suite);
}
