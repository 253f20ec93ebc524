// Can each level in play be won by these rules? `korokoro-level check` answers from another
// process: with the proof, then with the expert bot against the clock, then with a few rounds by
// the novice.
#pragma once

#include "core/json/writer.h"
#include "core/subprocess.h"
#include "platform/paths.h"
#include "round/round.h"
#include "stand/settings/settings.h"

typedef struct {
    Path level;                                // may be the tour
    double stick_ratio, growth, round_seconds; // 0: the level's own
    const RoundOptions *plan;                  // for its --set, --seed and --props
} Question;

typedef enum {
    VERDICT_UNASKED,
    VERDICT_PROVING,
    VERDICT_TIMING,
    VERDICT_PLAYING,
    VERDICT_DONE
} VerdictStage;

typedef struct {
    bool known, winnable;
    double max_diameter_m, margin; // at the tightest rung; NAN where there is none
    double clock_s;
    char advice[512];
} Proved;

typedef struct {
    int runs, won_in_time;
    double median_s; // NAN unless most were won
} Played;

// Of one level.
typedef struct {
    VerdictStage stage; // the next to be done
    Proved proved;
    Played expert, novice;
    Error problem; // empty while there is none
} LevelVerdict;

// Starts zeroed, but for the first.
typedef struct {
    Path program; // korokoro-level
    Question question;
    uint64_t fingerprint; // of a level of one's own, once it has been seen
    LevelVerdict levels[SHIPPED_TOUR_LENGTH];
    int level_count, running; // which of them the subprocess is about
    Subprocess subprocess;
    double deadline_s;
} Verdict;

void verdict_destroy(Verdict *verdict);

// Drops any other question. The same one again is not worked out again, unless it failed.
void verdict_ask(Verdict *verdict, const Question *question, double now_s);

// Of the level on the screen. A verdict on an earlier version of its file is dropped.
void verdict_note_level(Verdict *verdict, const char *key, uint64_t fingerprint);
// Call it every frame.
void verdict_poll(Verdict *verdict, double now_s);

void verdict_write(const Verdict *verdict, JsonWriter *writer, const char *key);
