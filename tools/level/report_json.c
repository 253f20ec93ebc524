#include "report.h"
#include "wording.h"

enum { MOST_GROUPS = 200 }; // for each flaw

static const char *const FLAW_NAMES[FLAW_COUNT] = {"too_big", "out_of_reach",     "outgrown",
                                                   "floats",  "overlaps_scenery", "overlaps_prop"};

static void write_null(JsonWriter *writer, const char *key) {
    writer_number(writer, key, NAN);
}

static void write_kind(JsonWriter *writer, const char *key, const Findings *findings, int kind) {
    if (kind < 0)
        write_null(writer, key);
    else
        writer_text(writer, key, findings_kind(findings, kind)->id);
}

static void write_rung(JsonWriter *writer, const char *key, const Findings *findings,
                       const ProofRung *rung) {
    writer_begin_object(writer, key);
    write_kind(writer, "kind", findings, rung->kind);
    writer_number(writer, "diameter", rung->diameter_m);
    writer_precise(writer, "needed_volume", rung->needed_m3);
    writer_precise(writer, "offered_volume", rung->offered_m3);
    writer_number(writer, "margin", proof_margin(rung));
    writer_boolean(writer, "required", rung->required);
    writer_end_object(writer);
}

static void write_remedies(JsonWriter *writer, const Findings *findings) {
    const Remedies *remedies = &findings->remedies;
    writer_begin_object(writer, "remedies");
    if (remedies->add_count > 0) {
        writer_begin_object(writer, "add");
        write_kind(writer, "kind", findings, remedies->add_kind);
        writer_integer(writer, "count", remedies->add_count);
        writer_end_object(writer);
    }
    if (remedies->stick_ratio > 0)
        writer_precise(writer, "stick_ratio", remedies->stick_ratio);
    if (remedies->growth > 0)
        writer_precise(writer, "growth", remedies->growth);
    if (remedies->goal_diameter_m > 0)
        writer_number(writer, "goal_diameter", remedies->goal_diameter_m);
    writer_end_object(writer);
}

static void write_dead_end(JsonWriter *writer, const Findings *findings) {
    const DeadEnd *end = &findings->proof.dead_end;
    if (end->cause == DEAD_END_NONE || findings_winnable(findings)) {
        write_null(writer, "dead_end");
        return;
    }
    writer_begin_object(writer, "dead_end");
    writer_number(writer, "diameter", findings->proof.max_diameter_m);
    write_kind(writer, "next_kind", findings, end->kind);
    writer_precise(writer, "missing_volume", end->missing_m3);
    writer_text(writer, "cause",
                end->cause == DEAD_END_TOO_SMALL ? "too_small"
                : end->cause == DEAD_END_TOO_FEW ? "too_few"
                : end->cause == DEAD_END_NO_WAY  ? "no_way"
                                                 : "out_of_reach");
    writer_number(writer, "prop", end->prop == NO_PROP ? NAN : (double)end->prop);
    write_remedies(writer, findings);
    writer_end_object(writer);
}

static void write_group(JsonWriter *writer, const Findings *findings, const FlawGroup *group) {
    writer_begin_object(writer, NULL);
    writer_text(writer, "cause", FLAW_NAMES[group->flaw]);
    write_kind(writer, "kind", findings, group->kind);
    writer_integer(writer, "count", group->count);
    writer_begin_list(writer, "examples");
    for (int i = 0; i < group->count && i < GROUP_EXAMPLES; i++) {
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", group->examples[i]);
        writer_numbers(writer, "at", findings_place_of(findings, group->examples[i]).raw, 3);
        if (group->flaw >= FLAW_FLOATS)
            writer_number(writer, "by", group->amounts_m[i]);
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_end_object(writer);
}

static void write_flaws(JsonWriter *writer, const char *key, const Findings *findings, Flaw first,
                        Flaw last) {
    int written[FLAW_COUNT] = {0}, count = 0;
    writer_begin_object(writer, key);
    for (Flaw flaw = first; flaw <= last; flaw++)
        count += findings->flawed[flaw];
    writer_integer(writer, "count", count);
    writer_begin_list(writer, "groups");
    LIST_EACH (group, findings->groups) {
        if (group->flaw >= first && group->flaw <= last && written[group->flaw]++ < MOST_GROUPS)
            write_group(writer, findings, group);
    }
    writer_end_list(writer);
    writer_end_object(writer);
}

static void write_proof(JsonWriter *writer, const Findings *findings) {
    const Proof *proof = &findings->proof;
    writer_begin_object(writer, "proof");
    writer_boolean(writer, "winnable", proof->winnable);
    writer_boolean(writer, "needs_care", proof->needs_care);
    writer_boolean(writer, "cut_short", proof->ascent.cut_short);
    writer_boolean(writer, "exact_margins", proof->ascent.saw_all);
    writer_end_object(writer);
    if (proof->tightest < 0)
        write_null(writer, "tightest");
    else
        write_rung(writer, "tightest", findings, &proof->rungs.items[proof->tightest]);
    writer_begin_list(writer, "rungs");
    LIST_EACH (rung, proof->rungs)
        write_rung(writer, NULL, findings, rung);
    writer_end_list(writer);
}

static void write_traps(JsonWriter *writer, const Traps *traps) {
    writer_boolean(writer, "saw_all_traps", traps->saw_all);
    writer_begin_list(writer, "traps");
    LIST_EACH (trap, traps->list) {
        writer_begin_object(writer, NULL);
        writer_text(writer, "type", trap->is_pen ? "pen" : "pit");
        writer_numbers(writer, "at", trap->at.raw, 3);
        writer_numbers(writer, "diameters", (float[]){trap->from_m, trap->to_m}, 2);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

static void write_phrase(JsonWriter *writer, const char *key, Phrase words) {
    if (*words.text)
        writer_text(writer, key, words.text);
    else
        write_null(writer, key);
}

static void write_words(JsonWriter *writer, const Findings *findings) {
    write_phrase(writer, "advice", wording_remedies(findings));
    write_phrase(writer, "not_understood", wording_not_understood(findings));
    Warnings warnings = wording_warnings(findings);
    writer_begin_list(writer, "warnings");
    for (int i = 0; i < warnings.count; i++)
        writer_text(writer, NULL, warnings.items[i].text);
    writer_end_list(writer);
}

void report_write_json(const Findings *findings) {
    const Sim *sim = findings->sim;
    JsonWriter writer = {.file = stdout};
    writer_begin_object(&writer, NULL);
    writer_boolean(&writer, "winnable", findings_winnable(findings));
    writer_integer(&writer, "props", sim->props.count);
    writer_integer(&writer, "kinds", sim->ladder.count);
    writer_number(&writer, "start_diameter", sim->balls[0].diameter_m);
    double max_diameter_m = findings->proof.max_diameter_m;
    LIST_EACH (run, findings->runs)
        max_diameter_m = fmax(max_diameter_m, run->diameter_m);
    writer_number(&writer, "max_diameter", max_diameter_m);
    write_dead_end(&writer, findings);
    write_words(&writer, findings);
    writer_text(&writer, "name", sim->level->name);
    writer_integer(&writer, "seed", (int64_t)sim->seed);
    writer_number(&writer, "clock_seconds", sim->rules.seconds);
    writer_text(&writer, "mission", mission_name(sim->level->mission.type));
    write_proof(&writer, findings);
    write_flaws(&writer, "never_had", findings, FLAW_TOO_BIG, FLAW_OUTGROWN);
    write_flaws(&writer, "misplaced", findings, FLAW_FLOATS, FLAW_IN_PROP);
    write_traps(&writer, &findings->traps);
    const Fault *fault = findings_ball_fault(findings);
    if (fault)
        writer_text(&writer, "ball_fault", FLAW_NAMES[flaw_of_fault(fault)]);
    else
        write_null(&writer, "ball_fault");
    if (findings->runs.count > 0) {
        writer_begin_object(&writer, "bot");
        runs_write(&writer, &findings->runs, findings->skill);
        writer_end_object(&writer);
    } else {
        write_null(&writer, "bot");
    }
    writer_end_object(&writer);
}
