#include "play/autosave.h"

#include "core/saved_file.h"
#include "round/saved_round.h"

static bool resume(void *round, Node saved) {
    return round_resume(round, saved);
}

void autosave_begin(Autosave *autosave, Round *round, const char *data_folder) {
    double limit_s = round->sim->rules.seconds;
    *autosave = (Autosave){0};
    if (!data_folder || !saved_round_can_hold(round->sim) ||
        (limit_s > 0 && limit_s < AUTOSAVE_LEAST_LIMIT_S))
        return;
    Path path = paths_format("%s/rounds/%s%s.json", data_folder,
                             round_file_name_for(round_level_source(round).text).text,
                             limit_s > 0 ? "-timed" : "");
    saves_try_now(); // it may have been left a moment ago
    if (saves_load(path.text, SAVED_ROUND_FORMAT, resume, round, &(Error){""}) != SAVED_LEFT_ALONE)
        *autosave = (Autosave){path, round->resumed_at};
}

bool autosave_keeps(const Autosave *autosave, const Sim *sim) {
    return autosave->path.text[0] && sim->outcome == OUTCOME_PLAYING &&
           sim->tick >= AUTOSAVE_FROM_S * SIM_TICK_HZ;
}

void autosave_follow(Autosave *autosave, const Sim *sim) {
    if (sim->outcome != OUTCOME_PLAYING)
        autosave_discard(autosave);
    else if (sim->tick >= autosave->saved_tick + AUTOSAVE_EVERY_S * SIM_TICK_HZ)
        autosave_save(autosave, sim);
}

void autosave_save(Autosave *autosave, const Sim *sim) {
    if (!autosave_keeps(autosave, sim) || sim->tick == autosave->saved_tick)
        return;
    FileData data = saved_round_write(sim);
    saves_write_later(autosave->path.text, data.bytes, data.size);
    free(data.bytes);
    autosave->saved_tick = sim->tick;
}

void autosave_discard(Autosave *autosave) {
    if (autosave->saved_tick)
        saves_remove(autosave->path.text);
    autosave->saved_tick = 0;
}
