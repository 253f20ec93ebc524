// The whole game on generated meadows that differ only in how far they stretch.
#include "benchmarks.h"
#include "field.h"
#include "play.h"

#include <math.h>

enum { NEAR_COUNT = 30000, ALL_COUNT = 1000000 };
static const double SECONDS = 8;
static const float PROPS_PER_M2 = 2, OUT_OF_SIGHT_M = 200;

static const struct {
    const char *kind;
    int in_a_hundred;
} MIX[] = {{"pumpkin", 2}, {"football", 4}, {"flowerpot", 9},
           {"apple", 25},  {"tulip", 30},   {"toadstool", 30}};

// Round a clear square whose side is twice `clear_m`.
static void add_meadow(FieldText *text, int count, float clear_m) {
    float half = sqrtf((float)count / PROPS_PER_M2 / 4 + clear_m * clear_m);
    for (int i = 0; i < COUNT_OF(MIX); i++) {
        field_write(text,
                    "{\"kind\": \"%s\", \"count\": %d, \"area\": [[%.0f, %.0f], [%.0f, %.0f]]",
                    MIX[i].kind, count / 100 * MIX[i].in_a_hundred, -half, -half, half, half);
        if (clear_m > 0)
            field_write(text, ", \"keep_out\": [{\"area\": [[%.0f, %.0f], [%.0f, %.0f]]}]",
                        -clear_m, -clear_m, clear_m, clear_m);
        field_write(text, "},");
    }
}

static bool play_meadow(Play *play, int near_count, int far_count, Error *error) {
    FieldText text = {""};
    field_write(&text,
                "{\"rules\": {\"stick_ratio\": 0.1}, \"ball\": {\"diameter\": 0.5}, \"haze\": true,"
                " \"scenery\": [{\"box\": [1000, 1, 1000], \"at\": [0, -0.5, 0], \"color\": "
                "\"lime\"}], \"scatter\": [");
    add_meadow(&text, near_count, 0);
    if (far_count > 0)
        add_meadow(&text, far_count, OUT_OF_SIGHT_M);
    field_write(&text, "]}");
    *play = (Play){text.text, (const char *[]){NULL}, .phones = 1, .seconds = SECONDS};
    return play_run(play, error);
}

bool scale_measure(Results *results, Error *error) {
    Play few, far, all;
    if (!play_meadow(&few, NEAR_COUNT, 0, error) ||
        !play_meadow(&far, NEAR_COUNT, ALL_COUNT - NEAR_COUNT, error) ||
        !play_meadow(&all, ALL_COUNT, 0, error))
        return false;
    const char *against = "ours, with 30,000 props";
    const Result rows[] = {
        {"scale.same_view_frame", "ms", far.frame_p50_ms, few.frame_p50_ms, against,
         .most_ratio = 1.3},
        {"scale.same_view_triangles", "", far.triangles, few.triangles, .against = against},
        {"scale.million_frame", "ms", all.frame_p50_ms, few.frame_p50_ms, .against = against},
        {"scale.million_tick", "us", all.tick_us, few.tick_us, .against = against},
        {"scale.million_launch", "ms", all.start_ms, few.start_ms, .against = against},
        {"scale.million_memory", "MB", all.peak_mb, few.peak_mb, .against = against}};
    for (int row = 0; row < COUNT_OF(rows); row++)
        LIST_PUSH(*results, rows[row]);
    return true;
}
