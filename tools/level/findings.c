#include "findings.h"

static void note(FlawGroup *group, int prop, float amount_m) {
    if (group->count < GROUP_EXAMPLES) {
        group->examples[group->count] = prop;
        group->amounts_m[group->count] = amount_m;
    }
    group->count++;
}

static void gather_groups(Findings *findings, Flaw flaw) {
    const Sim *sim = findings->sim;
    FlawGroup *by_kind = memory_zeroed((size_t)sim->level->kinds.count, sizeof *by_kind);
    for (int prop = 0; flaw < FLAW_FLOATS && prop < sim->props.count; prop++) {
        Flaw why;
        if (findings_never_had(findings, prop, &why) && why == flaw)
            note(&by_kind[sim->props.items[prop].placement.kind], prop, 0);
    }
    LIST_EACH (fault, findings->faults.list) {
        if (fault->prop != NO_PROP && flaw_of_fault(fault) == flaw)
            note(&by_kind[sim->props.items[fault->prop].placement.kind], fault->prop,
                 fault->amount_m);
    }
    LIST_EACH (kind, sim->ladder) {
        FlawGroup *group = &by_kind[*kind];
        group->flaw = flaw;
        group->kind = *kind;
        findings->flawed[flaw] += group->count;
        if (group->count > 0)
            LIST_PUSH(findings->groups, *group);
    }
    free(by_kind);
}

void findings_gather(Findings *findings, const Sim *sim) {
    findings->sim = sim;
    proof_run(&findings->proof, sim);
    findings->remedies = remedies_find(&findings->proof, sim);
    faults_find(&findings->faults, sim);
    double goal_m = sim->rules.goal_diameter_m > 0 ? sim->rules.goal_diameter_m : INFINITY;
    traps_find(&findings->traps, sim, fmin(findings->proof.max_diameter_m, goal_m));
    for (Flaw flaw = 0; flaw < FLAW_COUNT; flaw++)
        gather_groups(findings, flaw);
}

void findings_destroy(Findings *findings) {
    proof_destroy(&findings->proof);
    faults_destroy(&findings->faults);
    traps_destroy(&findings->traps);
    LIST_FREE(findings->groups);
    LIST_FREE(findings->runs);
}

bool findings_has_goal(const Findings *findings) {
    return findings->sim->goal_count > 0 || findings->sim->rules.goal_diameter_m > 0 ||
           findings->sim->level->has_finish;
}

bool findings_winnable(const Findings *findings) {
    return findings->proof.winnable || runs_tally(&findings->runs).in_time > 0;
}

bool findings_never_had(const Findings *findings, int prop, Flaw *why) {
    Fate fate = proof_fate(&findings->proof, findings->sim, prop);
    *why = fate == FATE_TOO_BIG    ? FLAW_TOO_BIG
           : fate == FATE_OUTGROWN ? FLAW_OUTGROWN
                                   : FLAW_OUT_OF_REACH;
    return fate > FATE_IGNORED;
}

const Fault *findings_ball_fault(const Findings *findings) {
    const Fault *first = findings->faults.list.items;
    return findings->faults.list.count > 0 && first->prop == NO_PROP ? first : NULL;
}

vec3s findings_place_of(const Findings *findings, int prop) {
    Pose pose = findings->sim->props.items[prop].pose;
    vec3s down = rotate_back(pose.rotation, v3(0, -1, 0));
    const Kind *kind = sim_kind_of(findings->sim, prop);
    vec3s origin = pose_apply(pose, glms_vec3_negate(kind->centre));
    return v3(origin.x, pose.position.y - kind_reach(kind, down), origin.z);
}
