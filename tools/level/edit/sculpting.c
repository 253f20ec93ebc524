// Brushes for the ground. Each dab is a hill of the file's "terrain".
#include "edit/adding.h"

// In radii of the brush. One hill alone is never too steep to climb.
static const struct {
    float spacing, first_height, rise_per_s, most_height;
} TUNING = {.spacing = 0.45f, .first_height = 0.08f, .rise_per_s = 0.3f, .most_height = 0.38f};
static const float LEAST_RADIUS_CELLS = 2.1f, SMOOTH_EVERY_S = 0.25f;
static const float UNDER_FLOOR_D = 0.05f, RESTING_D = 0.05f;
enum { NEW_TERRAIN_CELLS = 192 };

// It comes first among the scenery, before any of an inner level's.
const Terrain *sculpting_terrain(const Editing *editing) {
    const Level *level = editing->build->level;
    const Placement *first = level->scenery.items;
    return level->terrains.count > 0 && first->source.list == SOURCE_TERRAIN && !first->inner_level
               ? level->terrains.items[0].terrain
               : NULL;
}

float sculpting_least_radius_m(const Editing *editing) {
    const Terrain *terrain = sculpting_terrain(editing);
    return terrain ? LEAST_RADIUS_CELLS * glms_vec2_max(terrain->cell_m) : 0;
}

// Just under the floor that was pointed at, so that only its hills show.
static vec2s lay_terrain(Editing *editing, Pointed pointed) {
    LengthStyle style = editing_style(editing);
    Bounds floor = thing_bounds(&editing->things.list.items[pointed.thing]);
    vec2s middle = xz_of(bounds_centre(floor)), size = xz_of(bounds_size(floor));
    vec3s at = at_height(middle, pointed.point.y - UNDER_FLOOR_D * editing_ball_m(editing));
    json_text_set(&editing->json, json_text_root(&editing->json), "terrain",
                  snippet("{ \"size\": %.80s, \"at\": %.100s, \"cell\": %.30s, \"lifts\": true }",
                          snippet_xz(style, size).text, snippet_point(style, at).text,
                          snippet_length(style, glms_vec2_max(size) / NEW_TERRAIN_CELLS).text)
                      .text);
    return middle;
}

// Which hills are measured from.
static vec2s middle_of_terrain(Editing *editing, Pointed pointed) {
    Node written = node_get(editing_root(editing), "terrain");
    const Terrain *terrain = sculpting_terrain(editing);
    if (node_present(node_get(written, "size")))
        return xz_of(editing_point(editing, node_get(written, "at")));
    return terrain ? xz_of(bounds_centre(terrain->bounds)) : lay_terrain(editing, pointed);
}

static bool rests(const Editing *editing, vec3s foot) {
    return fabsf(foot.y - things_ground_y(&editing->things, foot)) <=
           RESTING_D * editing_ball_m(editing);
}

static bool reaches_terrain(const Editing *editing, vec3s at, float radius_m) {
    const Terrain *terrain = sculpting_terrain(editing);
    Bounds within = bounds_grown(terrain ? terrain->bounds : (Bounds){at, at}, radius_m);
    return at.x > within.min.x && at.x < within.max.x && at.z > within.min.z && at.z < within.max.z;
}

// What the file has put on the ground by its height alone is now dropped onto it. A base's things
// are lifted by the terrain itself.
static void keep_on_ground(Editing *editing, vec3s at, float radius_m) {
    vec3s ball = editing_ball_at(editing);
    if (glms_vec2_distance(xz_of(ball), xz_of(at)) < radius_m && rests(editing, ball))
        json_text_set(&editing->json, editing_list(editing, SOURCE_BALL), "on_ground", "true");
    Item last = {SOURCE_BASE, 0};
    LIST_EACH (thing, editing->things.list) {
        Item item = thing->item;
        if ((item.list != SOURCE_PROPS && item.list != SOURCE_SCENERY) || !thing_is_shown(thing) ||
            (item.list == last.list && item.index == last.index) || thing->placement.source.drops ||
            !thing_kind(thing)->id || thing->placement.habit ||
            glms_vec2_distance(xz_of(thing->placement.pose.position), xz_of(at)) > radius_m)
            continue;
        if (!rests(editing, thing_foot(thing)))
            continue;
        json_text_set(&editing->json, editing_entry(editing, item), "on_ground", "true");
        last = item;
    }
}

bool sculpting_dab(Editing *editing, BrushStroke *stroke, Pointed pointed, float seconds) {
    JsonText *json = &editing->json;
    LengthStyle style = editing_style(editing);
    float radius_m = fmaxf(stroke->radius_m, sculpting_least_radius_m(editing));
    if (!reaches_terrain(editing, pointed.point, radius_m))
        return editing_refuse(editing, "The terrain does not reach there");
    bool stays =
        stroke->dab_count > 0 &&
        glms_vec2_distance(xz_of(pointed.point), xz_of(stroke->last)) < TUNING.spacing * radius_m;
    bool smooths = stroke->mode == BRUSH_SMOOTH;
    // While it smooths, the height counts the time to the next dab.
    stroke->last_height_m =
        !stays    ? (smooths ? 0 : TUNING.first_height * radius_m)
        : smooths ? stroke->last_height_m + seconds
                  : fminf(stroke->last_height_m + TUNING.rise_per_s * radius_m * seconds,
                          TUNING.most_height * radius_m);
    if (smooths && stays && stroke->last_height_m < SMOOTH_EVERY_S)
        return true;
    if (smooths) {
        stays = false;
        stroke->last_height_m = 0;
    }
    stroke->last = stays ? stroke->last : pointed.point;
    vec2s at = glms_vec2_sub(xz_of(stroke->last), middle_of_terrain(editing, pointed));
    Snippet hill = snippet("{ \"at\": %.80s, \"radius\": %.30s, ", snippet_xz(style, at).text,
                           snippet_length(style, radius_m).text);
    if (smooths)
        snippet_add(&hill, "\"smooth\": true }");
    else
        snippet_add(
            &hill, "\"height\": %s }",
            snippet_length(style, stroke->last_height_m * (stroke->mode == BRUSH_LOWER ? -1 : 1))
                .text);
    if (!stays)
        keep_on_ground(editing, stroke->last, radius_m);
    int count = node_count(node_get(node_get(editing_root(editing), "terrain"), "hills"));
    int hills = json_text_ensure(
        json, json_text_ensure(json, json_text_root(json), "terrain", "{}"), "hills", "[]");
    if (stays && count > 0)
        json_text_replace(json, json_text_item(json, hills, count - 1), hill.text);
    else
        json_text_append(json, hills, hill.text);
    return editing_commit(editing, stroke->dab_count++ > 0);
}
