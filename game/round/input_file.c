#include "round/input_file.h"

#include "core/json/node.h"

static void read_entry(Node node, double at_s, void *context) {
    static const uint8_t BUTTONS[] = {0, INPUT_DASH, INPUT_QUICK_TURN, INPUT_VIEW};
    Script *script = context;
    ScriptEntry entry =
        script->entries.count ? script->entries.items[script->entries.count - 1] : (ScriptEntry){0};
    entry.tick = (int)llround(at_s * SIM_TICK_HZ);
    node_numbers(node_get(node, "move"), (Range){-1, 1}, 2, entry.move.raw);
    node_numbers(node_get(node, "look"), (Range){-1, 1}, 2, entry.look.raw);
    entry.presses = BUTTONS[node_choice(node_get(node, "press"), "dash turn view", -1) + 1];
    LIST_PUSH(script->entries, entry);
}

bool script_read(Script *script, Node timeline) {
    return timeline_read(timeline, "at move look press", read_entry, script);
}

bool script_load(Script *script, const char *path, Error *error) {
    Document document;
    bool ok = document_open(&document, path, error) && script_read(script, node_root(&document));
    document_close(&document);
    return ok;
}

void script_destroy(Script *script) {
    LIST_FREE(script->entries);
}

Input script_input(Script *script, int tick) {
    Input input = {0};
    while (script->next < script->entries.count && script->entries.items[script->next].tick <= tick)
        input.buttons |= script->entries.items[script->next++].presses;
    if (script->next == 0)
        return input;
    const ScriptEntry *held = &script->entries.items[script->next - 1];
    input_set_move(&input, held->move);
    script->look_owed_deg =
        input_set_look(&input, glms_vec2_add(script->look_owed_deg, input_look_step(held->look)));
    input.buttons |= glms_vec2_norm(held->look) > 0 ? INPUT_LOOKING : 0;
    return input;
}

void script_continue_with(Script *script, ScriptEntry entry) {
    for (; script->next < script->entries.count; script->next++)
        entry.presses |= script->entries.items[script->next].presses;
    script->next = script->entries.count = 0;
    LIST_PUSH(script->entries, entry);
}

void script_rewind(Script *script) {
    script->next = 0;
    script->look_owed_deg = GLMS_VEC2_ZERO;
}
