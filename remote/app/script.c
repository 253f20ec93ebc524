#include "script.h"

#include "finger.h"
#include "json/timeline.h"

#include <math.h>
#include <string.h>

// In the order of WireButton.
static const char BUTTON_NAMES[] = "dash turn recentre confirm pause view";

static Setting read_setting(Node entry, const char *key, Range range, int count) {
    Setting setting = {node_has(entry, key) ? SETTING_CLEARED : SETTING_KEPT, {0}};
    if (node_numbers(node_get(entry, key), range, count, setting.values))
        setting.change = SETTING_GIVEN;
    return setting;
}

static void read_step(Node entry, double at_s, void *context) {
    Script *script = context;
    ScriptStep step = {.at_s = at_s};
    step.accel = read_setting(entry, "accel", (Range){-1000, 1000}, 3);
    step.stick = read_setting(entry, "stick", (Range){-1, 1}, 2);
    step.touch = read_setting(entry, "touch", (Range){0, 1}, 2);
    step.press = node_choice(node_get(entry, "press"), BUTTON_NAMES, -1);
    LIST_PUSH(script->steps, step);
}

bool script_load(Script *script, const char *path, Error *error) {
    Document document = {0};
    bool loaded =
        document_open(&document, path, error) &&
        timeline_read(node_root(&document), "at accel stick touch press", read_step, script);
    document_close(&document);
    return loaded;
}

void script_destroy(Script *script) {
    LIST_FREE(script->steps);
}

double script_next_s(const Script *script) {
    return script->next < script->steps.count ? script->steps.items[script->next].at_s : INFINITY;
}

static void apply_setting(const Setting *setting, bool *present, float *values, size_t size) {
    if (setting->change == SETTING_KEPT)
        return;
    *present = setting->change == SETTING_GIVEN;
    memcpy(values, setting->values, size);
}

void script_apply_next(Script *script, WireInput *input) {
    const ScriptStep *step = &script->steps.items[script->next++];
    apply_setting(&step->accel, &input->has_accel, input->accel, sizeof input->accel);
    apply_setting(&step->stick, &input->has_stick, input->stick, sizeof input->stick);
    if (step->touch.change == SETTING_GIVEN)
        finger_touch(input, step->touch.values[0], step->touch.values[1]);
    else if (step->touch.change == SETTING_CLEARED)
        finger_lift(input);
    if (step->press >= 0)
        input->presses[step->press]++;
}
