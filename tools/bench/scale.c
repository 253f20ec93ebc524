// The whole game on generated levels that differ only in how far they stretch.
#include "benchmarks.h"
#include "field.h"
#include "play.h"

static const double SECONDS = 8;
static const float PROPS_PER_M2 = 2;

static const struct {
    const char *kind;
    int in_a_hundred;
} MIX[] = {{"pumpkin", 2}, {"football", 4}, {"flowerpot", 9},
           {"apple", 25},  {"tulip", 30},   {"toadstool", 30}};

#define SIZE(count, name)                                                                          \
    {                                                                                              \
        count, {                                                                                   \
            "scale." name "_tick", "scale." name "_frame", "scale." name "_start",                 \
                "scale." name "_memory"                                                            \
        }                                                                                          \
    }

static const struct {
    int count;
    const char *rows[4];
} SIZES[] = {SIZE(2000, "2k"), SIZE(20000, "20k"), SIZE(200000, "200k")};

static FieldText generate(int count) {
    float half = sqrtf((float)count / PROPS_PER_M2) / 2;
    FieldText text = {""};
    field_write(&text,
                "{\"rules\": {\"stick_ratio\": 0.1}, \"ball\": {\"diameter\": 0.5}, \"haze\": true,"
                " \"scenery\": [{\"box\": [1000, 1, 1000], \"at\": [0, -0.5, 0], \"color\": "
                "\"lime\"}], \"scatter\": [");
    for (int i = 0; i < COUNT_OF(MIX); i++)
        field_write(&text, "{\"kind\": \"%s\", \"count\": %d, \"area\": [[%f, %f], [%f, %f]]},",
                    MIX[i].kind, count / 100 * MIX[i].in_a_hundred, -half, -half, half, half);
    field_write(&text, "]}");
    return text;
}

bool scale_measure(Results *results, Error *error) {
    Play least = {0};
    for (int i = 0; i < COUNT_OF(SIZES); i++) {
        FieldText level = generate(SIZES[i].count);
        Play play = {level.text, (const char *[]){NULL}, .phones = 1, .seconds = SECONDS};
        if (!play_run(&play, error))
            return false;
        least = i ? least : play;
        const char *const *names = SIZES[i].rows, *against = "ours, with 2,000 props";
        const Result rows[] = {
            {names[0], "us", play.tick_us, least.tick_us, .against = against},
            {names[1], "ms", play.frame_p50_ms, least.frame_p50_ms, .against = against},
            {names[2], "ms", play.start_ms, least.start_ms, .against = against},
            {names[3], "MB", play.peak_mb, least.peak_mb, .against = against},
        };
        for (int row = 0; row < COUNT_OF(rows); row++)
            LIST_PUSH(*results, rows[row]);
    }
    return true;
}
