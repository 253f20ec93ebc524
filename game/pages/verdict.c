#include "pages/verdict.h"

#include "json/node.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { STAGE_LIMIT_S = 180, MOST_ARGUMENTS = 20 };

static const char NOVICE_RUNS[] = "3";
static const char REPORT_START[] = "{\"winnable\"";
static const Range ANY = {-DBL_MAX, DBL_MAX};

void verdict_destroy(Verdict *verdict) {
    errand_destroy(&verdict->errand);
}

static void begin(Verdict *verdict, VerdictStage stage, double now_s) {
    const Question *question = &verdict->question;
    const char *argv[MOST_ARGUMENTS] = {verdict->program.text, "check", "--json", "--jobs=1"};
    int count = 4;
    if (stage == VERDICT_PROVING) {
        argv[count++] = "--no-bot";
    } else {
        argv[count++] = "--skill=novice";
        argv[count++] = "--runs";
        argv[count++] = NOVICE_RUNS;
    }
    bool lacks_clock = verdict->proved.known && verdict->proved.clock_s == 0;
    struct {
        const char *name;
        double value;
        char text[64];
    } rules[] = {{"stick_ratio", question->stick_ratio, ""},
                 {"growth", question->growth, ""},
                 {"seconds", lacks_clock ? HOUSE_USUAL_ROUND_S : question->round_seconds, ""}};
    for (int i = 0; i < COUNT_OF(rules); i++) {
        snprintf(rules[i].text, sizeof rules[i].text, "--set=%s=%.15g", rules[i].name,
                 rules[i].value);
        if (rules[i].value > 0)
            argv[count++] = rules[i].text;
    }
    if (*question->props_folder.text) {
        argv[count++] = "--props";
        argv[count++] = question->props_folder.text;
    }
    argv[count++] = "--";
    argv[count] = question->level.text;
    verdict->deadline_s = now_s + STAGE_LIMIT_S;
    verdict->stage = errand_start(&verdict->errand, argv, &verdict->problem) ? stage : VERDICT_DONE;
}

static bool is_same(const Question *a, const Question *b) {
    return strcmp(a->level.text, b->level.text) == 0 && a->stick_ratio == b->stick_ratio &&
           a->growth == b->growth && a->round_seconds == b->round_seconds &&
           strcmp(a->props_folder.text, b->props_folder.text) == 0;
}

void verdict_ask(Verdict *verdict, const Question *question, double now_s) {
    if (verdict->stage != VERDICT_UNASKED && !*verdict->problem.text &&
        is_same(&verdict->question, question))
        return;
    *verdict =
        (Verdict){.program = verdict->program, .question = *question, .errand = verdict->errand};
    begin(verdict, VERDICT_PROVING, now_s);
}

static void read_report(Verdict *verdict, Node report) {
    Proved *proved = &verdict->proved;
    proved->known = true;
    proved->winnable = node_boolean(node_get(report, "winnable"), false);
    proved->max_diameter_m = node_number(node_get(report, "max_diameter"), ANY, NAN);
    proved->clock_s = node_number(node_get(report, "clock_seconds"), ANY, 0);
    proved->margin = node_number(node_get(node_get(report, "tightest"), "margin"), ANY, NAN);
    snprintf(proved->advice, sizeof proved->advice, "%s",
             node_text(node_get(report, "advice"), ""));
    Node bot = node_get(report, "bot");
    verdict->played =
        (Played){.runs = node_count(node_get(bot, "runs")),
                 .won_in_time = (int)node_number(node_get(bot, "won_in_time"), ANY, 0),
                 .median_s = node_number(node_get(node_get(bot, "seconds"), "median"), ANY, NAN)};
}

// The report is one line, after any warnings. Without one, the last line says why.
static bool read_output(Verdict *verdict, char *output) {
    const char *last = "korokoro-level stopped without an answer";
    char *rest = NULL;
    for (char *line = strtok_r(output, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        last = line;
        if (strncmp(line, REPORT_START, strlen(REPORT_START)) != 0)
            continue;
        Document document;
        bool parsed = document_parse(&document, "the report", line, &verdict->problem);
        if (parsed)
            read_report(verdict, node_root(&document));
        document_close(&document);
        return parsed;
    }
    return error_set(&verdict->problem, "%s", last);
}

void verdict_poll(Verdict *verdict, double now_s) {
    if (errand_poll(&verdict->errand)) {
        bool goes_on = read_output(verdict, verdict->errand.output.items) &&
                       verdict->stage == VERDICT_PROVING && verdict->proved.winnable;
        verdict->stage = VERDICT_DONE;
        if (goes_on)
            begin(verdict, VERDICT_PLAYING, now_s);
    } else if (verdict->errand.pid && now_s > verdict->deadline_s) {
        errand_stop(&verdict->errand);
        error_set(&verdict->problem, "%s was stopped after %d s: run korokoro-level check yourself",
                  verdict->stage == VERDICT_PROVING ? "the proof" : "the bot", STAGE_LIMIT_S);
        verdict->stage = VERDICT_DONE;
    }
}

void verdict_write(const Verdict *verdict, JsonWriter *writer, const char *key) {
    static const char *const STAGES[] = {"unasked", "proving", "playing", "done"};
    writer_begin_object(writer, key);
    writer_text(writer, "stage", STAGES[verdict->stage]);
    writer_text(writer, "level", verdict->question.level.text);
    writer_number(writer, "stick-ratio", verdict->question.stick_ratio);
    writer_number(writer, "growth", verdict->question.growth);
    writer_number(writer, "round-seconds", verdict->question.round_seconds);
    writer_text(writer, "problem", verdict->problem.text);
    if (verdict->proved.known) {
        writer_begin_object(writer, "proof");
        writer_boolean(writer, "winnable", verdict->proved.winnable);
        writer_number(writer, "max_diameter", verdict->proved.max_diameter_m);
        writer_number(writer, "margin", verdict->proved.margin);
        writer_text(writer, "advice", verdict->proved.advice);
        writer_end_object(writer);
    }
    if (verdict->played.runs) {
        writer_begin_object(writer, "novice");
        writer_integer(writer, "runs", verdict->played.runs);
        writer_integer(writer, "won_in_time", verdict->played.won_in_time);
        writer_number(writer, "median_seconds", verdict->played.median_s);
        writer_end_object(writer);
    }
    writer_end_object(writer);
}
