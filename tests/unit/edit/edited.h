// What the tests of editing share: one open level, and ways to reach into it.
#pragma once

#include "edit/adding.h"
#include "edit/changing.h"
#include "scratch.h"
#include "testing.h"

static Editing editing;

static inline void open_level(const char *path) {
    Error error;
    require(editing_open(&editing, path, scratch_path("data").text, &error), "%s", error.text);
}

static inline void save_level(void) {
    Error error;
    require(level_file_save(&editing.file, editing.history.text, false, &error), "%s", error.text);
}

static inline const Level *built_level(void) {
    editing_await_build(&editing);
    require(!*editing.fault.text, "%s", editing.fault.text);
    return editing.build->level;
}

// The nearest that is shown.
static inline const Thing *thing_near(vec3s at) {
    const Thing *nearest = NULL;
    LIST_EACH (thing, editing.things.list) {
        if (thing_is_shown(thing) && thing->item.list != SOURCE_TERRAIN &&
            (!nearest || glms_vec3_distance(thing->placement.pose.position, at) <
                             glms_vec3_distance(nearest->placement.pose.position, at)))
            nearest = thing;
    }
    require(nearest, "there is no thing");
    return nearest;
}

static inline ChosenKind chosen_kind(const Level *kinds) {
    ChosenKind chosen = {
        .model = kinds->kinds.items, .size_m = bounds_size(kinds->kinds.items->bounds), .scale = 1};
    snprintf(chosen.id, sizeof chosen.id, "%s", chosen.model->id);
    return chosen;
}

static inline bool raise_ground(BrushMode mode, vec3s at, float radius_m, float seconds) {
    BrushStroke stroke = {.mode = mode, .radius_m = radius_m};
    Pointed pointed;
    return things_surface(&editing.things, (Ray){v3(at.x, 5, at.z), v3(0, -1, 0)}, false, false,
                          &pointed) &&
           sculpting_dab(&editing, &stroke, pointed, 0) &&
           sculpting_dab(&editing, &stroke, pointed, seconds);
}
