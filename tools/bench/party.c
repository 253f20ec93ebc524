// Four phones, each with a ball and a stream of its own, against one.
#include "benchmarks.h"
#include "play.h"

static const double SECONDS = 10;

static const struct {
    const char *level, *row;
} LEVELS[] = {{"desk", "party.desk_frame_p50"},
              {"room", "party.room_frame_p50"},
              {"garden", "party.garden_frame_p50"},
              {"town", "party.town_frame_p50"}};

bool party_measure(Results *results, Error *error) {
    for (int i = 0; i < COUNT_OF(LEVELS); i++) {
        Play one = {LEVELS[i].level, (const char *[]){NULL}, .phones = 1, .seconds = SECONDS};
        Play four = {LEVELS[i].level, (const char *[]){"--party", "versus", NULL}, .phones = 4,
                     .seconds = SECONDS};
        if (!play_run(&one, error) || !play_run(&four, error))
            return false;
        LIST_PUSH(*results, (Result){LEVELS[i].row, "ms", four.frame_p50_ms, one.frame_p50_ms,
                                     "one player", .most_ratio = 1.6});
    }
    return true;
}
