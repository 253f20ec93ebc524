#include "level/json/rules.h"

#include "level/json/fields.h"
#include "level/json/mission_rules.h"

#include <string.h>

enum { MOST_RATIO_STEPS = 32 };

static const Range STICK_RATIO = {1e-9, 1000};
static const Rules USUAL_RULES = {.stick_ratio = 0.0064, .growth = 1};

// A name stands for its kind at every scale.
static void read_goal_kinds(Catalog *catalog, Node names) {
    Level *level = catalog->level;
    int placed_kind_count = level->kinds.count; // a kind that is first named here has no props
    enum {
        UNPLACED,
        PLACED,
        IN_GOAL
    } *uses = memory_zeroed((size_t)placed_kind_count, sizeof *uses);
    LIST_EACH (prop, level->props)
        uses[prop->kind] = PLACED;
    LIST_EACH (scatter, level->scatters) {
        if (scatter->kind >= 0 && scatter->count > 0)
            uses[scatter->kind] = PLACED;
    }
    LIST(int) alike = {0};
    NODE_EACH (name, names) {
        alike.count = 0;
        LIST_PUSH(alike, catalog_find(catalog, name));
        LIST_EACH (variant, catalog->variants) {
            if (alike.items[0] >= 0 && strcmp(level->kinds.items[variant->kind].id,
                                              level->kinds.items[alike.items[0]].id) == 0)
                LIST_PUSH(alike, variant->kind);
        }
        bool is_placed = false;
        LIST_EACH (kind, alike) {
            if (*kind < 0 || *kind >= placed_kind_count || uses[*kind] == UNPLACED)
                continue;
            if (uses[*kind] == PLACED)
                LIST_PUSH(level->goal_kinds, *kind);
            uses[*kind] = IN_GOAL;
            is_placed = true;
        }
        if (!is_placed)
            node_fail(name, "no prop is a \"%s\": place one, or remove it from the goal",
                      node_text(name, ""));
    }
    LIST_FREE(alike);
    free(uses);
}

// By a file that is based on this one, which may also have removed the goal's props.
static bool goal_is_replaced(const BaseChain *base_chain, const Node *root) {
    for (const Node *later = base_chain->roots; later < root; later++) {
        Node rules = node_get(*later, "rules");
        if (node_present(node_get(rules, "goal_diameter")) ||
            node_present(node_get(rules, "goal_kinds")) || mission_rules_set_goal(rules))
            return true;
    }
    return false;
}

// A ball that grows must never lose the power to take something.
static void read_ratio_steps(Catalog *catalog, Node pairs) {
    Rules *rules = &catalog->level->rules;
    if (node_count(pairs) > MOST_RATIO_STEPS)
        node_fail(pairs, "goes over the limit of %d sizes: use fewer", MOST_RATIO_STEPS);
    RatioStep *steps = arena_alloc(&catalog->level->arena, MOST_RATIO_STEPS, sizeof *steps);
    rules->ratio_steps = steps;
    rules->ratio_step_count = 0;
    double last_m = 0, last_ratio = rules->stick_ratio;
    NODE_EACH (pair, pairs) {
        if (!node_is_list(pair) || node_count(pair) != 2)
            node_fail(pair, "should be a diameter and a ratio, such as [50, 0.2]");
        double from_m = node_number(node_at(pair, 0), FIELD_SIZE, 1),
               ratio = node_number(node_at(pair, 1), STICK_RATIO, 1);
        if (from_m < 2 * last_m)
            node_fail(pair, "comes too soon: make each size at least twice the one before");
        if (ratio <= last_ratio / 8)
            node_fail(pair, "falls too fast: keep each ratio over an eighth of the one before");
        steps[rules->ratio_step_count++] =
            (RatioStep){sphere_volume(from_m * catalog->parts.scale), ratio / rules->stick_ratio};
        last_m = from_m;
        last_ratio = ratio;
    }
}

// It keeps what a base has set, unless the file gives its own.
static void read_rules(Catalog *catalog, Node root, bool is_replaced) {
    Node rules = node_get(root, "rules");
    node_expect_keys(rules, "stick_ratio stick_ratio_from ignore_ratio growth goal_diameter "
                            "goal_kinds seconds keep_rolling mission stars");
    Node diameter = node_get(rules, "goal_diameter"), kinds = node_get(rules, "goal_kinds");
    Node seconds = node_get(rules, "seconds");
    Level *level = catalog->level;
    Rules old = level->rules;
    if (node_present(diameter) || node_present(kinds))
        old.goal_diameter_m = level->goal_kinds.count = 0;
    old.keep_rolling &= !node_present(kinds); // a hunt ends with its last find
    bool drops_clock = node_present(node_get(root, "base")) && node_is_number(seconds) &&
                       node_number(seconds, (Range){0, 1e7}, 0) == 0;
    level->rules = (Rules){
        .stick_ratio = node_number(node_get(rules, "stick_ratio"), STICK_RATIO, old.stick_ratio),
        .growth = node_number(node_get(rules, "growth"), (Range){0, 1e6}, old.growth),
        .goal_diameter_m = node_number(diameter, FIELD_SIZE, old.goal_diameter_m),
        .seconds = drops_clock ? 0 : node_number(seconds, (Range){0.01, 1e7}, old.seconds),
        .keep_rolling = node_boolean(node_get(rules, "keep_rolling"), old.keep_rolling),
        .ignore_ratio =
            node_number(node_get(rules, "ignore_ratio"), (Range){0, 0.001}, old.ignore_ratio),
        .ratio_steps = old.ratio_steps,
        .ratio_step_count = node_present(node_get(rules, "stick_ratio")) ? 0 : old.ratio_step_count,
    };
    if (node_present(node_get(rules, "stick_ratio_from")))
        read_ratio_steps(catalog, node_get(rules, "stick_ratio_from"));
    if (!is_replaced)
        read_goal_kinds(catalog, kinds);
    if (level->goal_kinds.count > 0 && level->rules.goal_diameter_m > 0)
        node_fail(rules, "has both goal_diameter and goal_kinds: keep one");
    if (level->has_finish && (level->goal_kinds.count > 0 || level->rules.goal_diameter_m > 0))
        node_fail(rules, "the level has a finish, which is its goal: remove the other goal");
}

void rules_read(Catalog *catalog, const BaseChain *base_chain) {
    catalog->level->rules = USUAL_RULES;
    BASE_CHAIN_EACH (root, base_chain)
        read_rules(catalog, *root, goal_is_replaced(base_chain, root));
    catalog->level->rules.goal_diameter_m *= catalog->parts.scale;
}
