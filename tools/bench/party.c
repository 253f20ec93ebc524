// Four phones, each with a ball and a stream of its own, against one.
#include "benchmarks.h"
#include "play.h"

static const double SECONDS = 10;
static const char *const LEVELS[] = {"desk", "room", "garden", "town"};

bool party_measure(Results *results, Error *error) {
    for (int i = 0; i < COUNT_OF(LEVELS); i++) {
        Play one = {LEVELS[i], (const char *[]){NULL}, .phones = 1, .seconds = SECONDS};
        Play four = {LEVELS[i], (const char *[]){"--party", "versus", NULL}, .phones = 4,
                     .seconds = SECONDS};
        if (!play_run(&one, error) || !play_run(&four, error))
            return false;
        LIST_PUSH(*results,
                  (Result){results_name("party.%s_frame", LEVELS[i]), "ms", four.frame_p50_ms,
                           one.frame_p50_ms, "one player", .most_ratio = 1.6});
    }
    return true;
}
