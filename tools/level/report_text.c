#include "report.h"
#include "sim/sticking.h"
#include "wording.h"

enum { KINDS_SHOWN = 8, PLACES_SHOWN = 3 };

static const char *const HEADINGS[FLAW_COUNT] = {
    "Never had, as the ball does not grow big enough",
    "Never had, as they are out of reach",
    "Never had, as the ball outgrows the way to them",
    "Floating",
    "Overlapping scenery",
    "Overlapping another prop",
};

static Phrase describe_example(const Findings *findings, const FlawGroup *group, int index) {
    int prop = group->examples[index];
    float amount_m = group->amounts_m[index];
    Phrase said = phrase("#%d at %s", prop, phrase_place(findings_place_of(findings, prop)).text);
    if (group->flaw >= FLAW_FLOATS)
        phrase_join(&said, " ",
                    isfinite(amount_m) ? phrase("by %.2g m", amount_m) : phrase("over nothing"));
    return said;
}

static void print_group(const Findings *findings, const FlawGroup *group) {
    const Kind *kind = findings_kind(findings, group->kind);
    Phrase line = phrase("%d %s", group->count, phrase_noun(kind, group->count).text);
    if (group->flaw == FLAW_TOO_BIG)
        phrase_join(
            &line, " ",
            phrase("(from %.4g m)", sticking_diameter_for(findings->sim->rules, kind->volume_m3)));
    for (int i = 0; i < group->count && i < PLACES_SHOWN; i++)
        phrase_join(&line, i ? ", " : ": ", describe_example(findings, group, i));
    if (group->count > PLACES_SHOWN)
        phrase_join(&line, ", ", phrase("and %d more", group->count - PLACES_SHOWN));
    phrase_print("  ", line);
}

static void print_flaw(const Findings *findings, Flaw flaw) {
    int kinds = 0;
    LIST_EACH (group, findings->groups) {
        if (group->flaw == flaw && kinds == 0)
            printf("%s: %d\n", HEADINGS[flaw], findings->flawed[flaw]);
        if (group->flaw == flaw && kinds++ < KINDS_SHOWN)
            print_group(findings, group);
    }
    if (kinds > KINDS_SHOWN)
        printf("  and %d more kinds\n", kinds - KINDS_SHOWN);
}

static void print_traps(const Traps *traps) {
    if (traps->list.count > 0)
        printf("Places that a ball cannot leave by itself: %d\n", traps->list.count);
    for (int i = 0; i < traps->list.count && i < KINDS_SHOWN; i++)
        phrase_print("  ", wording_trap(&traps->list.items[i]));
    if (traps->list.count > KINDS_SHOWN)
        printf("  and %d more\n", traps->list.count - KINDS_SHOWN);
    if (!traps->saw_all)
        puts("Note: the level is too wide to search for pits and pens at every size");
}

void report_print_proof(const Findings *findings) {
    phrase_print("",
                 phrase("%.200s: %s", findings->sim->level->name, wording_summary(findings).text));
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
        print_flaw(findings, flaw);
    if (findings->groups.count == 0 && findings->sim->props.count > 0)
        printf("Every prop %scan be had, and none floats or overlaps\n",
               findings->sim->rules.ignore_ratio > 0 ? "that matters " : "");
    print_traps(&findings->traps);
    phrase_print("Note: ", wording_not_understood(findings));
    phrase_print("Tightest rung: ", wording_tightest(findings));
    fflush(stdout);
}

void report_print_verdict(const Findings *findings) {
    phrase_print("Bot: ",
                 wording_runs(&findings->runs, findings->skill, findings->sim->rules.seconds));
    phrase_print("Stars: ", wording_stars(findings));
    phrase_print("Dead end: ", wording_dead_end(findings));
    phrase_print("Remedy: ", wording_remedies(findings));
    phrase_print("The level ", wording_verdict(findings));
    Warnings warnings = wording_warnings(findings);
    for (int i = 0; i < warnings.count; i++)
        phrase_print("WARNING: ", warnings.items[i]);
}
