// Can a level be won by these rules? `korokoro-level check` answers from another process: first
// with the proof, then with a few rounds by the novice bot.
#pragma once

#include "base/paths.h"
#include "house/house_rules.h"
#include "pages/errand.h"
#include "json/writer.h"

typedef struct {
    Path level;
    double stick_ratio, growth, round_seconds; // 0: the level's own
    Path props_folder;                         // empty for none
} Question;

typedef enum { VERDICT_UNASKED, VERDICT_PROVING, VERDICT_PLAYING, VERDICT_DONE } VerdictStage;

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

// Starts zeroed, but for the first.
typedef struct {
    Path program; // korokoro-level
    Question question;
    VerdictStage stage;
    Proved proved;
    Played played;
    Error problem; // empty while there is none
    Errand errand;
    double deadline_s;
} Verdict;

void verdict_destroy(Verdict *verdict);

// Drops any other question. The same one again is not worked out again, unless it failed.
void verdict_ask(Verdict *verdict, const Question *question, double now_s);

// Call it every frame.
void verdict_poll(Verdict *verdict, double now_s);

void verdict_write(const Verdict *verdict, JsonWriter *writer, const char *key);
