#include "runs.h"

#include "core/file.h"
#include "platform/process.h"
#include "platform/resources.h"
#include "platform/terminal.h"
#include "round/round.h"
#include "round/settings.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <errno.h>
#include <stdatomic.h>
#include <string.h>

typedef struct {
    Run run;
    bool done;
    Error error;
} Slot;

// In memory that the workers share. Each takes the next run until none is left.
typedef struct {
    BotBatch batch; // without its pointers
    Path level, props_folder, logo;
    uint64_t fingerprint;
    atomic_int next, finished;
    Slot slots[];
} SharedBatch;

bool runs_prepare(BotBatch *batch, const Level *level, const BatchOptions *chosen, Error *error) {
    batch->level = level;
    batch->settings = sim_settings(level);
    batch->settings.seed = (uint64_t)chosen->seed;
    batch->jobs = chosen->jobs ? chosen->jobs : resources_core_count();
    for (int i = 0; i < chosen->sets.count; i++) {
        if (!settings_assign(&batch->settings, chosen->sets.items[i], error))
            return false;
    }
    return bot_skill_named(chosen->skill, &batch->skill) ||
           error_set(error, "--skill takes " SKILL_NAMES ", not \"%.64s\"", chosen->skill);
}

static bool prove(const BotBatch *batch, const SimSettings *settings, Slot *slot) {
    Sim *sim = sim_create(batch->level, settings, &slot->error);
    if (!sim)
        return false;
    Proof proof = {0};
    proof_run(&proof, sim);
    slot->run.end = proof.winnable ? RUN_PROVED : RUN_REJECTED;
    proof_destroy(&proof);
    sim_destroy(sim);
    return true;
}

// Through a Round, so that korokoro-sim --bot plays the very same round.
static bool play(const BotBatch *batch, const SimSettings *settings, Slot *slot) {
    Round round = {.skill = batch->skill};
    RoundConfig config = {.level = (Level *)batch->level,
                          .level_name = "",
                          .base = settings,
                          .ignores_flags = true,
                          .choices.clock = batch->keeps_clock ? CLOCK_AS_SET : CLOCK_NONE,
                          .bot = true};
    if (!round_start(&round, &config, &slot->error))
        return false;
    const Sim *sim = round.sim;
    double pickup_s = 0, longest_wait_s = 0;
    while (!round_has_ended(&round) && sim_seconds(sim) < batch->limit_s &&
           (batch->keeps_clock || !sim->goal_tick)) {
        int picked_count = sim->balls[0].picked_count;
        round_step(&round, (Input){0});
        longest_wait_s = fmax(longest_wait_s, sim_seconds(sim) - pickup_s);
        pickup_s = sim->balls[0].picked_count > picked_count ? sim_seconds(sim) : pickup_s;
    }
    double clock_s = settings->rules.seconds;
    bool won = sim->goal_tick > 0;
    RunEnd loss = sim->outcome == OUTCOME_LOST                                 ? RUN_LOST
                  : round_has_ended(&round) && sim->outcome != OUTCOME_TIMEOUT ? RUN_GAVE_UP
                                                                               : RUN_TOO_SLOW;
    slot->run = (Run){settings->seed,
                      won ? RUN_WON : loss,
                      won && (clock_s == 0 || llround(sim->goal_at_s * SIM_TICK_HZ) <=
                                                  llround(clock_s * SIM_TICK_HZ)),
                      won ? sim->goal_at_s : sim_seconds(sim),
                      sim->balls[0].diameter_m,
                      sim->balls[0].picked_count,
                      longest_wait_s,
                      batch->keeps_clock ? missions_stars(sim) : 0,
                      batch->keeps_clock ? missions_score(sim) : NAN};
    round.config.level = NULL; // it is the batch's
    return round_close(&round, &slot->error);
}

// A terminal gets one line, which is written over; a log gets none, as callers report each batch.
static void show_progress(const BotBatch *batch, int finished) {
    if (!batch->task || !terminal_is_behind(stderr))
        return;
    fputs("\r\033[K", stderr);
    if (finished < batch->count)
        fprintf(stderr, "%s: %d of %d runs done", batch->task, finished, batch->count);
}

static void work(const BotBatch *batch, SharedBatch *shared) {
    for (int index; (index = shared->next++) < batch->count; shared->finished++) {
        show_progress(batch, shared->finished);
        Slot *slot = &shared->slots[index];
        SimSettings settings = batch->settings;
        slot->run.seed = settings.seed += (uint64_t)index;
        error_set(&slot->error, "%s: the run crashed: korokoro-sim --bot should repeat it",
                  batch->level->path);
        slot->done = (batch->only_proves ? prove : play)(batch, &settings, slot);
        if (!slot->done)
            shared->next = batch->count;
    }
}

bool runs_work_for_parent(void) {
    SharedBatch *shared = shared_memory_inherit();
    if (!shared)
        return false;
    LevelExtras extras = {*shared->props_folder.text ? shared->props_folder.text : NULL,
                          *shared->logo.text ? shared->logo.text : NULL};
    Level *level = level_load_with(shared->level.text, &extras, NULL, &(Error){""});
    BotBatch batch = shared->batch;
    batch.level = level;
    batch.task = NULL;
    // A level that has been edited since is left to the parent, which has the old one.
    if (level && level->fingerprint == shared->fingerprint)
        work(&batch, shared);
    level_destroy(level);
    return true;
}

// This process is one of the workers, and does what any that cannot start would have done.
static void work_together(const BotBatch *batch, const SharedMemory *memory) {
    SharedBatch *shared = memory->bytes;
    const Level *level = batch->level;
    shared->batch = *batch;
    shared->fingerprint = level->fingerprint;
    shared->level = paths_format("%s", level->path);
    shared->props_folder =
        paths_format("%s", level->extras.props_folder ? level->extras.props_folder : "");
    shared->logo = paths_format("%s", level->extras.logo ? level->extras.logo : "");
    int others = file_is_regular(level->path) ? (int)fmin(batch->jobs, batch->count) - 1 : 0;
    Process *workers = memory_zeroed((size_t)others, sizeof *workers);
    Path program = paths_running_program();
    for (int i = 0; i < others; i++)
        process_start(&workers[i],
                      &(ProcessConfig){(const char *[]){program.text, NULL}, .shared = memory});
    work(batch, shared);
    for (int i = 0; i < others; i++)
        process_finish(&workers[i]);
    show_progress(batch, batch->count);
    free(workers);
}

bool runs_play(const BotBatch *batch, Runs *runs, Error *error) {
    SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof(SharedBatch) + (size_t)batch->count * sizeof(Slot)))
        return error_set(error, "no memory for %d runs: ask for fewer", batch->count);
    work_together(batch, &memory);
    runs->count = 0;
    const Slot *slot = ((SharedBatch *)memory.bytes)->slots;
    for (; runs->count < batch->count && slot->done; slot++)
        LIST_PUSH(*runs, slot->run);
    if (runs->count < batch->count)
        error_set(error, "%s (seed %llu)", slot->error.text, (unsigned long long)slot->run.seed);
    shared_memory_destroy(&memory);
    return runs->count == batch->count;
}

static int by_value(const void *left, const void *right) {
    const double *a = left, *b = right;
    return (*a > *b) - (*a < *b);
}

Tally runs_tally(const Runs *runs) {
    Tally tally = {runs->count, .fastest_s = INFINITY, .slowest_s = INFINITY, .median_s = INFINITY};
    double *times_s = memory_zeroed((size_t)runs->count + 1, sizeof *times_s);
    LIST_EACH (run, *runs) {
        tally.ends[run->end]++;
        tally.in_time += run->in_time;
        tally.stars[run->stars]++;
        times_s[run - runs->items] = run->end == RUN_WON ? run->seconds : INFINITY;
    }
    if (tally.ends[RUN_WON] > 0) {
        qsort(times_s, (size_t)runs->count, sizeof *times_s, by_value);
        tally.fastest_s = times_s[0];
        tally.slowest_s = times_s[tally.ends[RUN_WON] - 1];
        tally.median_s = (times_s[(runs->count - 1) / 2] + times_s[runs->count / 2]) / 2;
    }
    free(times_s);
    return tally;
}

void runs_write(JsonWriter *writer, const Runs *runs, Skill skill) {
    static const char *const ENDS[] = {"won", "gave_up", "stopped", "lost", "proved", "rejected"};
    Tally tally = runs_tally(runs);
    writer_text(writer, "skill", bot_skill_name(skill));
    writer_integer(writer, "won", tally.ends[RUN_WON]);
    writer_integer(writer, "won_in_time", tally.in_time);
    writer_begin_object(writer, "seconds");
    writer_number(writer, "fastest", tally.fastest_s);
    writer_number(writer, "median", tally.median_s);
    writer_number(writer, "slowest", tally.slowest_s);
    writer_end_object(writer);
    writer_begin_list(writer, "runs");
    LIST_EACH (run, *runs) {
        writer_begin_object(writer, NULL);
        writer_integer(writer, "seed", (int64_t)run->seed);
        writer_text(writer, "outcome",
                    run->end == RUN_WON && !run->in_time ? "late" : ENDS[run->end]);
        writer_number(writer, "seconds", run->seconds);
        writer_number(writer, "diameter", run->diameter_m);
        writer_integer(writer, "picked", run->picked_count);
        writer_number(writer, "longest_wait", run->longest_wait_s);
        writer_integer(writer, "stars", run->stars);
        writer_number(writer, "score", run->score);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}
