#include "script.h"

#include "core/json/node.h"

#include <math.h>

// In the order of KorokoroButton.
static const char BUTTON_NAMES[] = "dash turn recentre confirm pause view hints restart menu row1 "
                                   "row2 row3 row4 row5 row6 row7 row8 row9 row10";

static ScriptValue read_setting(Node entry, const char *key, Range range, int count) {
    ScriptValue setting = {node_has(entry, key) ? SETTING_CLEARED : SETTING_KEPT, {0}};
    if (node_numbers(node_get(entry, key), range, count, setting.values))
        setting.change = SETTING_GIVEN;
    return setting;
}

static void read_step(Node entry, double at_s, void *context) {
    SensorScript *script = context;
    ScriptStep step = {.at_s = at_s};
    step.accel = read_setting(entry, "accel", (Range){-1000, 1000}, 3);
    step.stick = read_setting(entry, "stick", (Range){-1, 1}, 2);
    step.touch = read_setting(entry, "touch", (Range){0, 1}, 2);
    step.press = node_choice(node_get(entry, "press"), BUTTON_NAMES, -1);
    LIST_PUSH(script->steps, step);
}

bool script_load(SensorScript *script, const char *path, Error *error) {
    Document document = {0};
    bool loaded =
        document_open(&document, path, error) &&
        timeline_read(node_root(&document), "at accel stick touch press", read_step, script);
    document_close(&document);
    return loaded;
}

void script_destroy(SensorScript *script) {
    LIST_FREE(script->steps);
}

double script_next_s(const SensorScript *script) {
    return script->next < script->steps.count ? script->steps.items[script->next].at_s : INFINITY;
}

static void apply_setting(const ScriptValue *setting, KorokoroClient *client,
                          void (*set)(KorokoroClient *, const float *)) {
    if (setting->change != SETTING_KEPT)
        set(client, setting->change == SETTING_GIVEN ? setting->values : NULL);
}

void script_apply_next(SensorScript *script, KorokoroClient *client) {
    const ScriptStep *step = &script->steps.items[script->next++];
    apply_setting(&step->accel, client, korokoro_set_accel);
    apply_setting(&step->stick, client, korokoro_set_stick);
    apply_setting(&step->touch, client, korokoro_set_touch);
    // Out of turn at a stand no input is sent, so playing again takes a wish.
    const KorokoroTicket *ticket = korokoro_ticket(client);
    bool out_of_turn = ticket && ticket->stage != KOROKORO_STAGE_PLAYING;
    if (out_of_turn && step->press == KOROKORO_BUTTON_CONFIRM)
        korokoro_wish(client, KOROKORO_WISH_READY, NULL);
    else if (!out_of_turn && step->press >= 0)
        korokoro_press(client, (KorokoroButton)step->press);
}
