#include "stand/pages/verdict.h"

#include "core/json/node.h"
#include "platform/libc.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { STAGE_LIMIT_S = 180, MOST_ARGUMENTS = 24 + 2 * COUNT_OF((OptionList){0}.items) };
static const char REPORT_START[] = "{\"winnable\"";
static const Range ANY = {-DBL_MAX, DBL_MAX};
static const struct {
    const char *name, *option, *runs;
} STAGES[] = {[VERDICT_UNASKED] = {"unasked", NULL, NULL},
              [VERDICT_PROVING] = {"proving", "--no-bot", NULL},
              [VERDICT_TIMING] = {"timing", "--skill=expert", "--runs=1"},
              [VERDICT_PLAYING] = {"playing", "--skill=novice", "--runs=3"},
              [VERDICT_DONE] = {"done", NULL, NULL}};

void verdict_destroy(Verdict *verdict) {
    subprocess_destroy(&verdict->subprocess);
}

static const char *level_at(const Verdict *verdict, int index) {
    return stand_settings_level(&(StandSettings){.level = verdict->question.level.text}, index);
}

// The rules go in the order in which a round takes them: --set first, and the stand's own over it.
static bool start_check(Verdict *verdict, LevelVerdict *findings) {
    const Question *question = &verdict->question;
    const RoundOptions *plan = question->plan;
    const char *argv[MOST_ARGUMENTS] = {verdict->program.text, "check", "--json", "--jobs=1",
                                        STAGES[findings->stage].option};
    int count = 5;
    if (STAGES[findings->stage].runs)
        argv[count++] = STAGES[findings->stage].runs;
    for (int i = 0; i < plan->sets.count; i++) {
        argv[count++] = "--set";
        argv[count++] = plan->sets.items[i];
    }
    bool lacks_clock = findings->proved.known && findings->proved.clock_s == 0;
    struct {
        const char *option;
        double value;
        char text[64];
    } rules[] = {{"set=stick_ratio", question->stick_ratio, ""},
                 {"set=growth", question->growth, ""},
                 {"set=seconds", lacks_clock ? ROUND_USUAL_SECONDS : question->round_seconds, ""}};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        snprintf(rules[i].text, sizeof rules[i].text, "--%s=%.15g", rules[i].option,
                 rules[i].value);
        if (rules[i].value > 0)
            argv[count++] = rules[i].text;
    }
    Path seed = paths_format("--seed=%d", plan->seed);
    if (plan->seed >= 0)
        argv[count++] = seed.text;
    if (plan->extras.props_folder) {
        argv[count++] = "--props";
        argv[count++] = plan->extras.props_folder;
    }
    argv[count++] = "--";
    argv[count] = level_at(verdict, verdict->running);
    return subprocess_start(&verdict->subprocess, argv, &findings->problem);
}

static int least_advanced(const Verdict *verdict) {
    int least = 0;
    for (int i = 1; i < verdict->level_count; i++)
        least = verdict->levels[i].stage < verdict->levels[least].stage ? i : least;
    return least;
}

// Every level gets its quick answers before any gets a slow one.
static void go_on(Verdict *verdict, double now_s) {
    verdict->deadline_s = now_s + STAGE_LIMIT_S;
    for (;;) {
        LevelVerdict *findings = &verdict->levels[verdict->running = least_advanced(verdict)];
        if (findings->stage == VERDICT_DONE || start_check(verdict, findings))
            return;
        findings->stage = VERDICT_DONE;
    }
}

static bool is_answered(const Verdict *verdict, const Question *question) {
    const Question *last = &verdict->question;
    bool is_same = verdict->level_count > 0 &&
                   strcmp(last->level.text, question->level.text) == 0 &&
                   last->stick_ratio == question->stick_ratio && last->growth == question->growth &&
                   last->round_seconds == question->round_seconds;
    for (int i = 0; i < verdict->level_count; i++)
        is_same &= !*verdict->levels[i].problem.text;
    return is_same;
}

static void forget(Verdict *verdict) {
    subprocess_stop(&verdict->subprocess);
    *verdict = (Verdict){.program = verdict->program, .subprocess = verdict->subprocess};
}

void verdict_ask(Verdict *verdict, const Question *question, double now_s) {
    if (is_answered(verdict, question))
        return;
    forget(verdict);
    verdict->question = *question;
    verdict->level_count = strcmp(question->level.text, STAND_TOUR) == 0 ? SHIPPED_TOUR_LENGTH : 1;
    for (int i = 0; i < verdict->level_count; i++)
        verdict->levels[i].stage = VERDICT_PROVING;
    go_on(verdict, now_s);
}

void verdict_note_level(Verdict *verdict, const char *key, uint64_t fingerprint) {
    if (!strchr(key, '/'))
        return;
    if (verdict->fingerprint && verdict->fingerprint != fingerprint)
        forget(verdict);
    verdict->fingerprint = fingerprint;
}

static void read_report(LevelVerdict *findings, Node report) {
    Node bot = node_get(report, "bot");
    Played played = {.runs = node_count(node_get(bot, "runs")),
                     .won_in_time = (int)node_number(node_get(bot, "won_in_time"), ANY, 0),
                     .median_s =
                         node_number(node_get(node_get(bot, "seconds"), "median"), ANY, NAN)};
    if (findings->stage != VERDICT_PROVING) {
        *(findings->stage == VERDICT_TIMING ? &findings->expert : &findings->novice) = played;
        return;
    }
    Proved *proved = &findings->proved;
    proved->known = true;
    proved->winnable = node_boolean(node_get(report, "winnable"), false);
    proved->max_diameter_m = node_number(node_get(report, "max_diameter"), ANY, NAN);
    proved->clock_s = node_number(node_get(report, "clock_seconds"), ANY, 0);
    proved->margin = node_number(node_get(node_get(report, "tightest"), "margin"), ANY, NAN);
    snprintf(proved->advice, sizeof proved->advice, "%s",
             node_text(node_get(report, "advice"), ""));
}

// The report is one line, after any warnings. Without one, the last line says why.
static bool read_output(LevelVerdict *findings, char *output) {
    const char *last = "korokoro-level stopped without an answer";
    char *rest = NULL;
    for (char *line = strtok_r(output, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        last = line;
        if (strncmp(line, REPORT_START, strlen(REPORT_START)) != 0)
            continue;
        Document document;
        bool parsed = document_parse(&document, "the report", line, &findings->problem);
        if (parsed)
            read_report(findings, node_root(&document));
        document_close(&document);
        return parsed;
    }
    return error_set(&findings->problem, "%s", last);
}

void verdict_poll(Verdict *verdict, double now_s) {
    LevelVerdict *findings = &verdict->levels[verdict->running];
    if (subprocess_poll(&verdict->subprocess)) {
        bool goes_on = read_output(findings, verdict->subprocess.output.items) &&
                       findings->proved.winnable &&
                       (findings->stage != VERDICT_TIMING || findings->expert.won_in_time > 0);
        findings->stage = goes_on ? findings->stage + 1 : VERDICT_DONE;
        go_on(verdict, now_s);
    } else if (verdict->subprocess.process.id && now_s > verdict->deadline_s) {
        subprocess_stop(&verdict->subprocess);
        error_set(&findings->problem,
                  "%s was stopped after %d s: run korokoro-level check yourself",
                  findings->stage == VERDICT_PROVING ? "the proof" : "the bot", STAGE_LIMIT_S);
        findings->stage = VERDICT_DONE;
        go_on(verdict, now_s);
    }
}

static void write_played(JsonWriter *writer, const char *key, Played played) {
    if (!played.runs)
        return;
    writer_begin_object(writer, key);
    writer_integer(writer, "runs", played.runs);
    writer_integer(writer, "won_in_time", played.won_in_time);
    writer_number(writer, "median_seconds", played.median_s);
    writer_end_object(writer);
}

static void write_findings(JsonWriter *writer, const char *level, const LevelVerdict *findings) {
    writer_begin_object(writer, NULL);
    writer_text(writer, "level", level);
    writer_text(writer, "stage", STAGES[findings->stage].name);
    writer_text(writer, "problem", findings->problem.text);
    if (findings->proved.known) {
        writer_begin_object(writer, "proof");
        writer_boolean(writer, "winnable", findings->proved.winnable);
        writer_number(writer, "max_diameter", findings->proved.max_diameter_m);
        writer_number(writer, "margin", findings->proved.margin);
        writer_text(writer, "advice", findings->proved.advice);
        writer_end_object(writer);
    }
    write_played(writer, "expert", findings->expert);
    write_played(writer, "novice", findings->novice);
    writer_end_object(writer);
}

void verdict_write(const Verdict *verdict, JsonWriter *writer, const char *key) {
    writer_begin_object(writer, key);
    writer_text(writer, "stage", STAGES[verdict->levels[least_advanced(verdict)].stage].name);
    writer_text(writer, "level", verdict->question.level.text);
    writer_number(writer, "stick-ratio", verdict->question.stick_ratio);
    writer_number(writer, "growth", verdict->question.growth);
    writer_number(writer, "round-seconds", verdict->question.round_seconds);
    writer_begin_list(writer, "levels");
    for (int i = 0; i < verdict->level_count; i++)
        write_findings(writer, level_at(verdict, i), &verdict->levels[i]);
    writer_end_list(writer);
    writer_end_object(writer);
}
