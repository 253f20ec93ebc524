#include "level/json/mission_rules.h"

#include "level/json/family.h"

#include <math.h>
#include <string.h>

static const double USUAL_GAIN = 1.25, USUAL_WITHIN = 0.1;
enum { USUAL_PICKUPS = 50, USUAL_ONE_IN = 4 };

static const struct {
    const char *name, *keys;
} TYPES[] = {[MISSION_SIZE] = {"size", "type"},
             [MISSION_RACE] = {"race", "type rival"},
             [MISSION_MOST] = {"most", "type family called count"},
             [MISSION_BIGGEST] = {"biggest", "type family called at_least"},
             [MISSION_EXACT] = {"exact", "type within"},
             [MISSION_FEW] = {"few", "type pickups"},
             [MISSION_AVOID] = {"avoid", "type family called"}};

const char *mission_name(MissionType type) {
    return TYPES[type].name;
}

static int *count_by_kind(const Level *level) {
    int *counts = memory_zeroed((size_t)level->kinds.count, sizeof *counts);
    LIST_EACH (prop, level->props)
        counts[prop->kind]++;
    LIST_EACH (scatter, level->scatters)
        counts[scatter->kind] += scatter->count;
    return counts;
}

// With none named, it is every prop. Returns how many props it has.
static int read_family(Catalog *catalog, Node node) {
    Level *level = catalog->level;
    Mission *mission = &level->mission;
    Node named = node_get(node, "family");
    Family family = node_present(named) ? family_read(catalog, named) : (Family){0};
    if (!node_ok(node))
        return 0;
    int *counts = count_by_kind(level), total = 0;
    for (int kind = 0; kind < level->kinds.count; kind++) {
        const Kind *its = &level->kinds.items[kind];
        if (counts[kind] == 0 || its->power || (node_present(named) && !family_holds(&family, its)))
            continue;
        LIST_PUSH(mission->kinds, kind);
        total += counts[kind];
    }
    free(counts);
    if (total == 0)
        node_fail(node_present(named) ? named : node,
                  "the level has no prop of this family: place some");
    const char *usual = family.name ? family.name
                        : family.count == 1 && total
                            ? level->kinds.items[mission->kinds.items[0]].plural
                            : "things";
    mission->family = arena_text(&level->arena, node_text(node_get(node, "called"), usual));
    return total;
}

// Of the family's smallest prop of that name.
static double volume_named(Catalog *catalog, Node name) {
    int named = catalog_find(catalog, name);
    const Level *level = catalog->level;
    double least_m3 = INFINITY;
    LIST_EACH (kind, level->mission.kinds) {
        if (named >= 0 && strcmp(level->kinds.items[*kind].id, level->kinds.items[named].id) == 0)
            least_m3 = fmin(least_m3, level->kinds.items[*kind].volume_m3);
    }
    if (isinf(least_m3))
        node_fail(name, "no prop of the family is a \"%s\": place one, or name another",
                  node_text(name, ""));
    return least_m3;
}

bool mission_rules_set_goal(Node rules) {
    Node mission = node_get(rules, "mission");
    MissionType type =
        node_is_object(mission)
            ? (MissionType)(1 + node_choice(node_get(mission, "type"), MISSION_NAMES, 0))
            : MISSION_NONE;
    return type == MISSION_MOST || type == MISSION_BIGGEST;
}

static void read_mission(Catalog *catalog, Node node) {
    Level *level = catalog->level;
    Mission *mission = &level->mission;
    Rules *rules = &level->rules;
    if (!node_is_object(node))
        node_fail(node,
                  "should be an object, such as {\"type\": \"most\", \"family\": \"sweets\"}");
    MissionType type = mission->type =
        (MissionType)(1 + node_choice(node_require(node, "type", "\"size\""), MISSION_NAMES, 0));
    if (!node_expect_keys(node, TYPES[type].keys))
        return;
    if (level->has_finish && type != MISSION_RACE && type != MISSION_AVOID)
        node_fail(node, "the level has a finish, so its mission can only be race or avoid");
    if (type == MISSION_AVOID)
        node_require(node, "family", "\"animals\"");
    bool is_of_family = type == MISSION_MOST || type == MISSION_BIGGEST;
    int total = is_of_family || type == MISSION_AVOID ? read_family(catalog, node) : 0;
    if (is_of_family)
        rules->goal_diameter_m = level->goal_kinds.count = 0;
    if (type == MISSION_MOST)
        mission->count = node_integer(node_get(node, "count"), (Range){1, total},
                                      1 + (total - 1) / USUAL_ONE_IN);
    if (node_present(node_get(node, "at_least")) && type == MISSION_BIGGEST)
        mission->least_m3 = volume_named(catalog, node_get(node, "at_least"));
    if (type == MISSION_FEW)
        mission->count =
            node_integer(node_get(node, "pickups"), (Range){1, LEVEL_MAX_PROPS}, USUAL_PICKUPS);
    mission->within = node_number(node_get(node, "within"), (Range){0.001, 0.9}, USUAL_WITHIN);
    if (type == MISSION_RACE && node_present(node_get(node, "rival"))) {
        mission->rival_pace = node_number(node_get(node, "rival"), (Range){0.1, 1}, 1);
        if (rules->goal_diameter_m == 0 || level->has_finish)
            node_fail(node_get(node, "rival"),
                      "a rival races to a size: add \"goal_diameter\", and have no finish");
    }
    if (type == MISSION_EXACT && rules->goal_diameter_m == 0)
        node_fail(node, "needs the size to stop at: add \"goal_diameter\" to the rules");
    if ((type == MISSION_SIZE || type == MISSION_FEW) && rules->goal_diameter_m == 0 &&
        level->goal_kinds.count == 0)
        rules->goal_diameter_m = USUAL_GAIN * level->ball.diameter_m;
}

static void read_stars(Catalog *catalog, Node stars) {
    Level *level = catalog->level;
    MissionType type = level->mission.type;
    if (!node_is_list(stars) || node_count(stars) != 2)
        node_fail(stars, "should be the scores for two stars and for three, such as [1.2, 1.5]");
    bool is_size =
        type == MISSION_SIZE || type == MISSION_FEW || (!type && level->rules.keep_rolling);
    double *scores = level->mission.stars;
    NODE_EACH (score, stars)
        scores[score.index] = type == MISSION_BIGGEST ? volume_named(catalog, score)
                                                      : node_number(score, (Range){1e-6, 1e7}, 0) *
                                                            (is_size ? catalog->parts.scale : 1);
    bool more_is_better = is_size || type == MISSION_MOST || type == MISSION_BIGGEST;
    if (more_is_better ? scores[0] > scores[1] : scores[0] < scores[1])
        node_fail(stars, "three stars would be easier than two: swap them");
}

// A base's stars were set for its own mission and goal, so they go when either is replaced.
void mission_rules_read(Catalog *catalog, const BaseChain *base_chain) {
    Node mission = node_get(node_get(base_chain->roots[0], "rules"), "mission"), stars = mission;
    bool has_stars = false;
    BASE_CHAIN_EACH (root, base_chain) {
        Node rules = node_get(*root, "rules");
        const char *const replacing[] = {"mission", "goal_diameter", "goal_kinds", "keep_rolling"};
        for (int i = 0; i < COUNT_OF(replacing); i++)
            has_stars &= !node_present(node_get(rules, replacing[i]));
        mission = node_present(node_get(rules, "mission")) ? node_get(rules, "mission") : mission;
        stars = node_present(node_get(rules, "stars")) ? node_get(rules, "stars") : stars;
        has_stars |= node_present(node_get(rules, "stars"));
    }
    if (node_present(mission) && base_chain_ok(base_chain))
        read_mission(catalog, mission);
    if (has_stars && base_chain_ok(base_chain))
        read_stars(catalog, stars);
}
