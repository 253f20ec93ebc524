#include "scenario.h"

#include "core/json/node.h"
#include "round/settings.h"

#include <limits.h>
#include <string.h>

static const Range BALL_NUMBER = {0, SIM_MAX_BALLS - 1};

static bool read_level(Scenario *scenario, Node level) {
    if (!node_is_text(level)) {
        scenario->level = node_ok(level) ? level_read(level) : NULL;
        return scenario->level != NULL;
    }
    Path name = node_path(level);
    scenario->level_source =
        strpbrk(name.text, "/.") ? paths_beside(level.document->path, name.text) : name;
    Error reason;
    scenario->level = level_load(scenario->level_source.text, &reason);
    return scenario->level || node_fail(level, "%s", reason.text);
}

static bool read_setting(Node member, void *context) {
    Error reason;
    double value = node_number(member, (Range){-1e15, 1e15}, NAN);
    return node_ok(member) && (settings_set(context, member.key, value, &reason) ||
                               node_fail(member, "%s", reason.text));
}

static void read_command(Node entry, double at_s, void *context) {
    Scenario *scenario = context;
    Range props = {0, level_prop_count(scenario->level) - 1};
    int type = node_choice(node_require(entry, "do", "\"join\""),
                           "join leave put_back bind_camera free_camera", 0);
    Command command = {(CommandType)type, node_integer(node_get(entry, "ball"), BALL_NUMBER, 0),
                       node_integer(node_get(entry, "prop"), props, NO_PROP), V3_ZERO, NULL};
    node_numbers(node_get(entry, "offset"), (Range){-1e4, 1e4}, 3, command.offset.raw);
    if (command.type == COMMAND_PUT_BACK)
        node_require(entry, "prop", "0");
    LIST_PUSH(scenario->commands, (TimedCommand){(int)llround(at_s * SIM_TICK_HZ), command});
}

static void read_players(Scenario *scenario, Node root) {
    if (node_present(node_get(root, "inputs")))
        script_read(&scenario->scripts[0], node_get(root, "inputs"));
    Node others = node_get(root, "other_inputs");
    if (node_count(others) >= SIM_MAX_BALLS)
        node_fail(others, "there are only %d other balls: give fewer lists", SIM_MAX_BALLS - 1);
    NODE_EACH (inputs, others)
        script_read(&scenario->scripts[1 + inputs.index], inputs);
    if (node_present(node_get(root, "commands")))
        timeline_read(node_get(root, "commands"), "at do ball prop offset", read_command, scenario);
}

static void read_diameters(Scenario *scenario, Node diameters) {
    NODE_EACH (diameter, diameters)
        LIST_PUSH(scenario->diameters, node_number(diameter, (Range){0.005, 1000}, 1));
    Node level = node_get(node_root(&scenario->document), "level");
    if (scenario->diameters.count > 0 && (node_is_text(level) || node_has(level, "scale")))
        node_fail(
            diameters,
            "this scales the level: write that here in the scenario, with no \"scale\" of its own");
}

static void read_expectations(Scenario *scenario, Node root) {
    Node expect = node_get(root, "expect");
    NODE_EACH (entry, expect)
        expectation_read(entry, scenario->level, &scenario->expectations);
    if (scenario->expectations.count == 0)
        node_fail(
            root,
            "this scenario expects nothing: add \"expect\": [{\"at\": 2, \"ball.picked\": 1}]");

    Node seconds = node_require(root, "seconds", "5");
    scenario->tick_count =
        (int)llround(node_number(seconds, (Range){0.005, 36000}, 1) * SIM_TICK_HZ);
    LIST_EACH (expectation, scenario->expectations) {
        int last =
            expectation->until_tick == INT_MAX ? expectation->from_tick : expectation->until_tick;
        if (last > scenario->tick_count)
            node_fail(node_at(expect, expectation->entry),
                      "this is after the scenario ends: raise \"seconds\"");
    }
}

bool scenario_load(Scenario *scenario, const char *path, const char *text, Error *error) {
    *scenario = (Scenario){0};
    if (!(text ? document_parse(&scenario->document, path, text, error)
               : document_open(&scenario->document, path, error)))
        return false;
    Node root = node_root(&scenario->document);
    if (!node_is_object(root) || node_has(root, "ball"))
        return node_fail(root,
                         "this is not a scenario: one has \"level\", \"seconds\" and \"expect\"");
    node_expect_format(root, SCENARIO_FORMAT);
    node_expect_keys(root,
                     "format level diameters seed set seconds inputs other_inputs commands expect");
    if (!read_level(scenario, node_require(root, "level", "\"room\"")))
        return false;
    scenario->settings = sim_settings(scenario->level);
    scenario->settings.seed =
        (uint64_t)node_integer(node_get(root, "seed"), (Range){0, INT_MAX}, 1);
    node_each_member(node_get(root, "set"), read_setting, &scenario->settings);
    read_diameters(scenario, node_get(root, "diameters"));
    read_players(scenario, root);
    read_expectations(scenario, root);
    if (scenario->document.warning_count > 0)
        node_fail(root, "a scenario may have no warnings: mend those above");
    return node_ok(root);
}

void scenario_destroy(Scenario *scenario) {
    for (int i = 0; i < SIM_MAX_BALLS; i++)
        script_destroy(&scenario->scripts[i]);
    LIST_FREE(scenario->diameters);
    LIST_FREE(scenario->commands);
    LIST_FREE(scenario->expectations);
    level_destroy(scenario->level);
    document_close(&scenario->document);
}

char *scenario_level_text(Scenario *scenario, double scale) {
    if (scenario->level_source.text[0])
        return NULL;
    const char *json = node_json(node_get(node_root(&scenario->document), "level"));
    size_t size = strlen(json) + 64;
    char *text = memory_zeroed(size, 1);
    if (scale == 1)
        snprintf(text, size, "%s\n", json);
    else
        snprintf(text, size, "{\"scale\":%.17g,%s\n", scale, json + 1);
    return text;
}
