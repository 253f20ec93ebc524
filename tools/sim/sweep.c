// korokoro-sim sweep: random rooms and random play, against the invariants.
#include "commands.h"
#include "platform/paths.h"
#include "random_room.h"
#include "suite.h"

int sweep_main(int argc, char **argv) {
    Suite suite = {.out = SUITE_DEFAULT_OUT, .quiet = true, .twice = true};
    int first = 1, count = 20;
    double seconds = 20;
    const Option options[] = {
        {"seed", "N", "of the first room (1)", .integer = &first, .max = 1e9},
        {"rooms", "N", "how many (20)", .integer = &count, .min = 1, .max = 1e6},
        {"seconds", "N", "of play in each (20)", .number = &seconds, .min = 1, .max = 3600},
        SUITE_OPTIONS(suite),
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
    suite_check_settings(&suite, &program);
    for (int seed = first; seed < first + count; seed++) {
        char *text = random_room_scenario(seed, seconds);
        Path name = paths_format("sweep/room-%d", seed);
        suite_run(&suite, name.text, name.text, text);
        free(text);
    }
    return suite_finish(&suite);
}
