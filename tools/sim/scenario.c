#include "scenario.h"

#include "core/file.h"
#include "level/blender/scene.h"
#include "level/json/base_chain.h"
#include "round/settings.h"

#include <limits.h>
#include <string.h>

static const Range BALL_NUMBER = {0, SIM_MAX_BALLS - 1};

static bool read_level(Scenario *scenario, Node level) {
    if (!node_is_text(level)) {
        scenario->level = node_ok(level) ? level_read(level) : NULL;
        scenario->level_json = scenario->level ? node_json(level) : NULL;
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

static int read_prop(const Scenario *scenario, Node prop) {
    if (!node_is_text(prop))
        return node_integer(prop, (Range){0, level_prop_count(scenario->level) - 1}, NO_PROP);
    int index = NO_PROP;
    Error reason;
    if (!level_find_prop(scenario->level, node_text(prop, ""), &index, &reason))
        node_fail(prop, "%s", reason.text);
    return index;
}

static void read_command(Node entry, double at_s, void *context) {
    Scenario *scenario = context;
    CommandType type =
        command_type_at(node_choice(node_require(entry, "do", "\"join\""), COMMAND_NAMES, 0));
    Command command = {type, node_integer(node_get(entry, "ball"), BALL_NUMBER, 0),
                       read_prop(scenario, node_get(entry, "prop")), V3_ZERO, NULL};
    bool has_value = type >= COMMAND_LIFT_OUT;
    Node unused = node_get(entry, has_value ? "offset" : "value");
    if (node_present(unused))
        node_fail(unused, "this command takes %s", has_value ? "\"value\"" : "no value: remove it");
    node_numbers(has_value ? node_require(entry, "value", "[0, 0, -1]") : node_get(entry, "offset"),
                 (Range){-1e4, 1e4}, 3, command.offset.raw);
    if (type == COMMAND_PUT_BACK)
        node_require(entry, "prop", "0");
    if (type > COMMAND_LIFT_OUT && node_ok(entry) && command.prop != NO_PROP &&
        command.prop < scenario->level->props.count &&
        scenario->level->props.items[command.prop].fixed)
        node_fail(node_get(entry, "prop"), "this prop is fixed, and cannot be set moving");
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
        timeline_read(node_get(root, "commands"), "at do ball prop offset value", read_command,
                      scenario);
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

#define IS_A_LEVEL "this is a level, not a scenario: run it without the word \"test\""

// A shipped one, or one from Blender.
static bool names_a_level(const char *path) {
    Path found;
    return scene_is_named(path) || (!file_exists(path) && !strpbrk(path, "/.") &&
                                    base_chain_locate(path, (Path){""}, &found, &(Error){0}));
}

bool scenario_load(Scenario *scenario, const char *path, const char *text, Error *error) {
    *scenario = (Scenario){0};
    if (!text && names_a_level(path))
        return error_set(error, "%s: " IS_A_LEVEL, path);
    if (!(text ? document_parse(&scenario->document, path, text, error)
               : document_open(&scenario->document, path, error)))
        return false;
    Node root = node_root(&scenario->document);
    if (node_is_object(root) && !node_has(root, "level") &&
        (node_has(root, "ball") || node_has(root, "base") || node_has(root, "scenery")))
        return node_fail(root, IS_A_LEVEL ", or in a folder of scenarios name it *.level.json");
    if (!node_is_object(root))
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

char *scenario_level_text(const Scenario *scenario, double scale) {
    const char *json = scenario->level_json;
    if (!json)
        return NULL;
    size_t size = strlen(json) + 64;
    char *text = memory_zeroed(size, 1);
    if (scale == 1)
        snprintf(text, size, "%s\n", json);
    else
        snprintf(text, size, "{\"scale\":%.17g,%s\n", scale, json + 1);
    return text;
}
