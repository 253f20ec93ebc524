#include "wording.h"

#include "planner/paths/decks.h"
#include "sim/elements.h"
#include "sim/missions.h"
#include "sim/outcome.h"
#include "sim/rovers.h"
#include "sim/sticking.h"

static const char *plural_s(int count) {
    return count == 1 ? "" : "s";
}

Phrase wording_summary(const Findings *findings) {
    const Sim *sim = findings->sim;
    return phrase("%d prop%s of %d kind%s; the ball can grow from %.4g m to %.4g m",
                  sim->props.count, plural_s(sim->props.count), sim->ladder.count,
                  plural_s(sim->ladder.count), sim->balls[0].diameter_m,
                  findings->proof.max_diameter_m);
}

Phrase wording_verdict(const Findings *findings) {
    const Proof *proof = &findings->proof;
    if (proof->winnable)
        return phrase("can be won%s", proof->needs_care ? ", but only in the right order" : "");
    if (findings_winnable(findings))
        return phrase("can be won: the bot did it, though the proof found no way");
    if (!findings_has_goal(findings))
        return phrase("cannot be won: it has no goal");
    return phrase("%s", proof->ascent.cut_short
                            ? "is undecided: the proof ran out of work before it found a way to win"
                            : "cannot be won");
}

Phrase wording_rung(const Findings *findings, int kind) {
    return kind < 0 ? phrase("the goal") : phrase_noun(findings_kind(findings, kind), 2);
}

Phrase wording_tightest(const Findings *findings) {
    const Proof *proof = &findings->proof;
    if (!proof->winnable)
        return (Phrase){""};
    if (proof->tightest < 0)
        return phrase("none; the ball starts big enough for the goal");
    const ProofRung *rung = &proof->rungs.items[proof->tightest];
    const char *at_least = proof->ascent.saw_all ? "" : "at least ";
    return phrase(
        "%s at %.4g m, with a margin of %s%.2f (%.4g m³ of props needed, %s%.4g on offer)",
        wording_rung(findings, rung->kind).text, rung->diameter_m, at_least, proof_margin(rung),
        rung->needed_m3, at_least, rung->offered_m3);
}

static Phrase name_prop(const Findings *findings, int prop) {
    return phrase("prop %d (%s at %s)", prop, phrase_noun(sim_kind_of(findings->sim, prop), 1).text,
                  phrase_place(findings_place_of(findings, prop)).text);
}

static double sticks_from_m(const Findings *findings, int kind) {
    return sticking_diameter_for(findings->sim->rules, findings_kind(findings, kind)->volume_m3);
}

static bool is_outgrown(const Findings *findings, int prop) {
    return proof_fate(&findings->proof, findings->sim, prop) == FATE_OUTGROWN;
}

Phrase wording_dead_end(const Findings *findings) {
    const DeadEnd *end = &findings->proof.dead_end;
    if (end->cause == DEAD_END_NONE || findings_winnable(findings))
        return (Phrase){""};
    if (end->cause == DEAD_END_NO_WAY && end->kind < 0)
        return phrase("no way leads to the finish");
    if (end->cause == DEAD_END_NO_WAY)
        return phrase("no way leads to the finish: the ball cannot get to the %s as %s",
                      phrase_noun(findings_kind(findings, end->kind), 1).text,
                      element_name(findings_kind(findings, end->kind)->feature.element));
    if (end->cause == DEAD_END_TOO_FEW)
        return phrase("the largest %d things that the ball can take make it %.4g m, and the goal "
                      "needs %.4g m",
                      findings->sim->level->mission.count, findings->proof.max_diameter_m,
                      sim_goal_diameter(findings->sim));
    if (end->cause == DEAD_END_OUT_OF_REACH)
        return phrase("the goal needs %s, which %s", name_prop(findings, end->prop).text,
                      is_outgrown(findings, end->prop)
                          ? "the ball cannot have together with the rest"
                          : "the ball cannot reach once it is big enough to take it");
    Phrase said = phrase(
        "the ball stops at %.4g m, and %s need%s %.4g m", findings->proof.max_diameter_m,
        wording_rung(findings, end->kind).text, end->kind < 0 ? "s" : "",
        end->kind < 0 ? findings->sim->rules.goal_diameter_m : sticks_from_m(findings, end->kind));
    phrase_join(&said, ": ",
                isfinite(end->missing_m3) ? phrase("%.4g m³ of props is missing", end->missing_m3)
                                          : phrase("growth is 0"));
    return said;
}

static Phrase remedies_for_reach(const Findings *findings) {
    const DeadEnd *end = &findings->proof.dead_end;
    double ball_m = is_outgrown(findings, end->prop) ? findings->proof.max_diameter_m
                                                     : sticks_from_m(findings, end->kind);
    return phrase(
        "move it to open floor, or give it a ramp or a gap that a ball of %.3g m can use, "
        "or set a goal that leaves it out",
        fmax(ball_m, findings->sim->balls[0].diameter_m));
}

static Phrase remedies_for_size(const Findings *findings) {
    const Remedies *remedies = &findings->remedies;
    const Proof *proof = &findings->proof;
    Phrase said = {""};
    if (remedies->add_count > 0)
        said = phrase(
            "add %d %s", remedies->add_count,
            phrase_noun(findings_kind(findings, remedies->add_kind), remedies->add_count).text);
    if (remedies->stick_ratio > 0)
        phrase_join(&said, ", or ", phrase("raise stick_ratio to %g", remedies->stick_ratio));
    if (remedies->growth > 0)
        phrase_join(&said, ", or ", phrase("raise growth to %g", remedies->growth));
    if (remedies->goal_diameter_m > 0)
        phrase_join(&said, ", or ", phrase("lower goal_diameter to %g", remedies->goal_diameter_m));
    // No change of size alone is a remedy while the goal needs a prop that is out of reach.
    LIST_EACH (group, findings->groups) {
        if (!*said.text && group->flaw == FLAW_OUT_OF_REACH &&
            findings->sim->kinds[group->kind].is_goal)
            return phrase("first bring %s within reach, since the goal needs it; then check again",
                          name_prop(findings, group->examples[0]).text);
    }
    Phrase hunches = {""};
    if (proof->dead_end.prop != NO_PROP)
        hunches = phrase("open a way to %s", name_prop(findings, proof->dead_end.prop).text);
    if (!*said.text)
        phrase_join(&hunches, ", or ",
                    phrase("add props of at most %.3g m³ each, in reach of the start",
                           sticking_limit_m3(findings->sim->rules, proof->ascent.volume_m3)));
    if (*hunches.text)
        phrase_join(&said, "; ",
                    phrase("it may %shelp to %s", *said.text ? "also " : "", hunches.text));
    return said;
}

Phrase wording_remedies(const Findings *findings) {
    DeadEndCause cause = findings->proof.dead_end.cause;
    if (!findings_has_goal(findings))
        return phrase(
            "add props under \"props\" or \"scatter\"; picking up all of them is then the "
            "goal, unless \"rules\" sets another");
    if (cause == DEAD_END_NONE || findings_winnable(findings))
        return (Phrase){""};
    if (cause == DEAD_END_TOO_FEW)
        return phrase("allow more pickups, add larger props, raise growth, or lower the goal");
    int barrier = findings->proof.dead_end.kind;
    if (cause == DEAD_END_NO_WAY)
        return barrier < 0
                   ? phrase("open a way to it that the ball fits through")
                   : phrase("put an altar of %s before it, with no other altar between",
                            element_name(findings_kind(findings, barrier)->feature.element));
    return cause == DEAD_END_TOO_SMALL ? remedies_for_size(findings) : remedies_for_reach(findings);
}

static Phrase describe_run(const Run *run) {
    const char *how = run->end == RUN_LOST      ? "failed the mission after"
                      : run->end == RUN_GAVE_UP ? "gave up after"
                                                : "was stopped after";
    return phrase("%s %s, at %.4g m with %d pickup%s", run->end == RUN_WON ? "finished in" : how,
                  phrase_time(run->seconds).text, run->diameter_m, run->picked_count,
                  plural_s(run->picked_count));
}

Phrase wording_runs(const Runs *runs, Skill skill, double clock_s) {
    if (runs->count == 0)
        return (Phrase){""};
    Tally tally = runs_tally(runs);
    Phrase said = phrase("the %s bot", bot_skill_name(skill));
    if (runs->count == 1) {
        phrase_join(&said, " ", describe_run(runs->items));
        if (clock_s > 0 && tally.ends[RUN_WON] > 0)
            phrase_join(&said, ", ",
                        phrase("%s the clock's %s", tally.in_time ? "within" : "too late for",
                               phrase_time(clock_s).text));
        return said;
    }
    phrase_join(&said, " ", phrase("finished %d of %d runs", tally.ends[RUN_WON], tally.count));
    if (tally.ends[RUN_WON] > 0)
        phrase_join(&said, ", ",
                    phrase("in %s to %s", phrase_time(tally.fastest_s).text,
                           phrase_time(tally.slowest_s).text));
    if (isfinite(tally.median_s))
        phrase_join(&said, " ", phrase("(median %s)", phrase_time(tally.median_s).text));
    if (clock_s > 0)
        phrase_join(&said, "; ",
                    phrase("%d within the clock's %s", tally.in_time, phrase_time(clock_s).text));
    if (tally.ends[RUN_GAVE_UP] > 0)
        phrase_join(&said, "; ", phrase("%d gave up", tally.ends[RUN_GAVE_UP]));
    if (tally.ends[RUN_LOST] > 0)
        phrase_join(&said, "; ", phrase("%d failed the mission", tally.ends[RUN_LOST]));
    if (tally.ends[RUN_TOO_SLOW] > 0)
        phrase_join(&said, "; ", phrase("%d stopped as too slow", tally.ends[RUN_TOO_SLOW]));
    return said;
}

static Phrase describe_score(const Sim *sim, double score) {
    static const char *const UNITS[] = {
        [MISSION_SIZE] = " m",     [MISSION_RACE] = " s",    [MISSION_MOST] = "",
        [MISSION_BIGGEST] = " m³", [MISSION_EXACT] = " out", [MISSION_FEW] = " m",
        [MISSION_AVOID] = " s"};
    return phrase("%.4g%s", score, UNITS[missions_scored_as(sim)]);
}

Phrase wording_stars(const Findings *findings) {
    const Sim *sim = findings->sim;
    if (!missions_are_scored(sim) || findings->runs.count == 0)
        return (Phrase){""};
    Tally tally = runs_tally(&findings->runs);
    double least = INFINITY, most = 0;
    LIST_EACH (run, findings->runs) {
        least = fmin(least, run->score);
        most = fmax(most, run->score);
    }
    Phrase opening = phrase("two need %s and three %s; the %s bot scored %s",
                            describe_score(sim, missions_score_for(sim, 2)).text,
                            describe_score(sim, missions_score_for(sim, 3)).text,
                            bot_skill_name(findings->skill), describe_score(sim, least).text);
    if (findings->runs.count == 1)
        return phrase("%s, and earned %d", opening.text, findings->runs.items[0].stars);
    return phrase("%s to %s, with three in %d run%s, two in %d and one in %d", opening.text,
                  describe_score(sim, most).text, tally.stars[3], plural_s(tally.stars[3]),
                  tally.stars[2], tally.stars[1]);
}

static Phrase warn_of_losses(const Findings *findings) {
    double clock_s = findings->sim->rules.seconds;
    const Run *first = NULL;
    int lost = 0, by_clock = 0;
    LIST_EACH (run, findings->runs) {
        first = first || run->in_time ? first : run;
        lost += !run->in_time;
        by_clock += !run->in_time && clock_s > 0 && run->end != RUN_GAVE_UP && run->end != RUN_LOST;
    }
    if (!first || !findings->proof.winnable)
        return (Phrase){""};
    const char *skill = bot_skill_name(findings->skill);
    if (by_clock == lost)
        return phrase("the clock beats the %s bot in %d of %d run%s: raise \"seconds\" from %g, or "
                      "raise growth (korokoro-level tune finds one)",
                      skill, lost, findings->runs.count, plural_s(findings->runs.count), clock_s);
    return phrase(
        "the level can be won on paper, but the %s bot lost %d of %d run%s: watch it with "
        "korokoro LEVEL --skill %s --seed %llu",
        skill, lost, findings->runs.count, plural_s(findings->runs.count), skill,
        (unsigned long long)first->seed);
}

static Phrase warn_of_start(const Findings *findings) {
    const Fault *fault = findings_ball_fault(findings);
    if (!fault)
        return (Phrase){""};
    Phrase said =
        fault->type == FAULT_FLOATS
            ? phrase("the ball starts with nothing below it: move ball.at over the floor")
            : phrase("the ball starts %.3g m inside %s: move ball.at, which is its lowest point",
                     fault->amount_m, fault->type == FAULT_IN_SCENERY ? "scenery" : "a prop");
    const Sim *sim = findings->sim;
    if (!glms_vec3_eqv(sim->start, sim->level->ball.at))
        phrase_join(&said, "; ",
                    phrase("meanwhile the game starts it at %s", phrase_place(sim->start).text));
    return said;
}

Phrase wording_trap(const Trap *trap) {
    Phrase sizes = trap->to_m > 1.01f * trap->from_m
                       ? phrase("%.3g to %.3g m", trap->from_m, trap->to_m)
                       : phrase("%.3g m", trap->from_m);
    return phrase("a %s at %s, for a ball of %s: %s", trap->is_pen ? "pen" : "pit",
                  phrase_place(trap->at).text, sizes.text,
                  trap->is_pen ? "widen its way out" : "give it a ramp or steps, or fence it off");
}

static Phrase warn_of_gates(const Findings *findings) {
    const Sim *sim = findings->sim;
    for (int i = 0; i < sim->landmarks.count && !findings->proof.ascent.cut_short; i++) {
        Feature feature = sim->landmarks.items[i].feature;
        if (feature.role == FEATURE_GATE && feature.opens_at_m > findings->proof.max_diameter_m)
            return phrase("the gate at %s opens at %.4g m, and the ball stops at %.4g m: lower its "
                          "opens_at, or add props before it",
                          phrase_place(bounds_centre(elements_bounds(sim, i))).text,
                          feature.opens_at_m, findings->proof.max_diameter_m);
    }
    return (Phrase){""};
}

Phrase wording_not_understood(const Findings *findings) {
    const Sim *sim = findings->sim;
    enum { CONVEYOR, SLIPPERY, SPRINGY, HINGED, PLATFORM, SORT_COUNT };
    static const char *const WORDS[SORT_COUNT] = {
        "conveyors as still floor", "slippery ground as ordinary",
        "bumpers and springy surfaces as plain ones",
        "hinged props as loose ones that stand where they start", "only the first 32 platforms"};
    bool has[SORT_COUNT] = {false};
    LIST_EACH (kind, sim->level->kinds) {
        has[CONVEYOR] |= surface_is_conveyor(kind->surface);
        has[SLIPPERY] |= kind->surface.friction < 1;
        has[SPRINGY] |= kind->surface.bounce + kind->surface.bumper > 0;
    }
    LIST_EACH (habit, sim->level->habits)
        has[HINGED] |= habit->is_hinged;
    int platforms = 0;
    LIST_EACH (rover, sim->rovers)
        platforms += rovers_is_platform(sim, rover->prop);
    has[PLATFORM] = platforms > DECKS_MOST;
    Phrase list = {""};
    for (int sort = 0; sort < SORT_COUNT; sort++)
        phrase_join(&list, "; ", phrase("%s", has[sort] ? WORDS[sort] : ""));
    return *list.text
               ? phrase(
                     "the proof, the bot and the hints take %s. Play any way that depends on them",
                     list.text)
               : list;
}

static void warn(Warnings *warnings, bool applies, Phrase warning) {
    if (applies && *warning.text && warnings->count < COUNT_OF(warnings->items))
        warnings->items[warnings->count++] = warning;
}

Warnings wording_warnings(const Findings *findings) {
    Warnings warnings = {0};
    warn(&warnings, true, warn_of_losses(findings));
    warn(&warnings, true, warn_of_start(findings));
    warn(&warnings, true, warn_of_gates(findings));
    warn(&warnings, findings->proof.needs_care,
         phrase("a player who takes things as they come is shut out of what the goal needs: widen "
                "the gaps that the ball outgrows"));
    warn(
        &warnings, findings->proof.ascent.cut_short,
        phrase("the level is too large for the proof, which stopped at %.4g m: props that it lists "
               "as never had may be fine",
               findings->proof.max_diameter_m));
    warn(&warnings, findings->faults.unchecked > 0,
         phrase("so many props overlap that the last %d were not looked at: mend those listed",
                findings->faults.unchecked));
    return warnings;
}
