#include "level/blender/pieces.h"

#include "core/log.h"
#include "platform/libc.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

// Sizes are shares of the scene's width.
static const struct {
    float largest_prop, largest_thin_prop;
    float thin, flat;   // its thickness as a share of its breadth
    float ground_share; // of the scene's footprint
    float ground_over_prop;
    float floor_over_scene, floor_over_prop, floor_thickness;
} GUESS = {.largest_prop = 0.25f,
           .largest_thin_prop = 0.1f,
           .thin = 0.12f,
           .flat = 0.001f,
           .ground_share = 0.25f,
           .ground_over_prop = 9,
           .floor_over_scene = 2.5f,
           .floor_over_prop = 24,
           .floor_thickness = 0.02f};

enum { NAMES_SHOWN = 4, MOST_SAMPLES = 64, FEW_THINGS = 3 };

static const char *const SCENERY_WORDS[] = {"floor",   "ground", "terrain", "landscape", "wall",
                                            "ceiling", "roof",   "ramp",    "stair",     "road"};

// As a word of its own, so that a walnut or a wallet is no wall.
static bool is_named_as_scenery(const SceneObject *object) {
    for (const char *c = object->family; *c; c++) {
        if (c > object->family && isalpha((unsigned char)c[-1]) && !isupper((unsigned char)*c))
            continue;
        for (int i = 0; i < COUNT_OF(SCENERY_WORDS); i++) {
            size_t length = strlen(SCENERY_WORDS[i]);
            if (strncasecmp(c, SCENERY_WORDS[i], length) == 0 &&
                !islower((unsigned char)c[length + (c[length] == 's')]))
                return true;
        }
    }
    return false;
}

static float footprint(Bounds bounds) {
    return bounds_size(bounds).x * bounds_size(bounds).z;
}

static float width_of(Bounds bounds) {
    return glms_vec3_max(bounds_size(bounds));
}

static bool is_thinner_than(Bounds bounds, float share) {
    vec3s size = bounds_size(bounds);
    float least = glms_vec3_min(size);
    return least <= share * (size.x + size.y + size.z - least - glms_vec3_max(size));
}

static bool is_seen(const SceneObject *object) {
    return object->has_mesh && object->role <= ROLE_SCENERY;
}

typedef struct {
    LevelScene *scene;
    struct {
        bool splits; // something below it has a role of its own
        bool moves;  // its children are skinned or animated, so they stay with it
    } * notes;
    bool marks_props;
    float width_m;
    const SceneObject *ground; // NULL where things stand on nothing
    float largest_prop_m;
} Sorting;

static void take_notes(Sorting *sorting) {
    const LevelScene *scene = sorting->scene;
    const Rig *rig = &scene->file.rig;
    for (const Clip *clip = rig->clips; clip && clip < rig->clips + rig->clip_count; clip++) {
        for (int i = 0; i < clip->channel_count; i++) {
            int parent = rig->bones[clip->channels[i].bone].parent;
            if (parent != RIG_NO_BONE && scene->objects[parent].has_mesh)
                sorting->notes[parent].moves = true;
        }
    }
    for (int i = scene->object_count - 1; i >= 0; i--) {
        const SceneObject *object = &scene->objects[i];
        const ModelNode *node = &scene->file.nodes[i];
        int parent = rig->bones[i].parent;
        sorting->marks_props |= object->role == ROLE_PROP && object->holds_mesh;
        if (parent == RIG_NO_BONE || !object->holds_mesh)
            continue;
        sorting->notes[parent].splits |= object->role || sorting->notes[i].splits;
        sorting->notes[parent].moves |=
            parent > 0 && object->has_mesh && scene->file.meshes[node->meshes[0]].skinning;
    }
}

static void find_ground(Sorting *sorting) {
    Bounds all = bounds_empty();
    const SceneObject *widest = NULL;
    float least_m2 = INFINITY;
    bool has_named = false;
    SCENE_EACH (object, sorting->scene) {
        if (!is_seen(object))
            continue;
        all = bounds_merged(all, object->own);
        if (!widest || footprint(object->own) > footprint(widest->own))
            widest = object;
        least_m2 = fminf(least_m2, footprint(object->own));
        has_named |= object->role == ROLE_SCENERY || is_named_as_scenery(object);
    }
    if (!widest)
        return;
    sorting->width_m = width_of(all);
    sorting->largest_prop_m = GUESS.largest_prop * sorting->width_m;
    bool bears = is_thinner_than(widest->own, GUESS.thin) ||
                 footprint(widest->own) >= GUESS.ground_over_prop * least_m2;
    if (has_named || (bears && footprint(widest->own) >= GUESS.ground_share * footprint(all)))
        sorting->ground = widest;
}

static bool looks_like_a_prop(const Sorting *sorting, const SceneObject *object, Bounds bounds) {
    if (sorting->marks_props || is_named_as_scenery(object) || object == sorting->ground ||
        is_thinner_than(bounds, GUESS.flat))
        return false;
    if (!object->has_mesh)
        return width_of(bounds) <= GUESS.largest_prop * sorting->width_m;
    if (!sorting->ground)
        return true;
    return width_of(bounds) <= (is_thinner_than(bounds, GUESS.thin)
                                    ? GUESS.largest_thin_prop * sorting->width_m
                                    : sorting->largest_prop_m);
}

// `roles` receives each object's, and the objects keep those that they were given.
static int sort_objects(const Sorting *sorting, Role *roles) {
    LevelScene *scene = sorting->scene;
    int prop_count = 0;
    for (int i = 0; i < scene->object_count; i++) {
        SceneObject *object = &scene->objects[i], *parent = scene_parent(scene, object);
        bool is_part = parent && parent->piece != SCENE_NO_PIECE && !parent->alone;
        object->piece = is_part && object->holds_mesh ? parent->piece : SCENE_NO_PIECE;
        object->alone = false;
        roles[i] = object->role;
        if (is_part && !object->role)
            roles[i] = object->holds_mesh ? roles[parent - scene->objects] : ROLE_NONE;
        if (is_part || !object->holds_mesh || object->role > ROLE_TEMPLATE)
            continue;
        bool can_be_whole = !sorting->notes[i].splits;
        if (!roles[i] && can_be_whole && looks_like_a_prop(sorting, object, object->with_children))
            roles[i] = ROLE_PROP;
        bool whole = can_be_whole && (roles[i] == ROLE_PROP || roles[i] == ROLE_TEMPLATE ||
                                      sorting->notes[i].moves);
        if (!whole && !object->has_mesh)
            continue;
        if (!roles[i])
            roles[i] = (whole ? !sorting->ground && !sorting->marks_props
                              : looks_like_a_prop(sorting, object, object->own))
                           ? ROLE_PROP
                           : ROLE_SCENERY;
        object->piece = i;
        object->alone = !whole;
        prop_count += roles[i] == ROLE_PROP;
    }
    return prop_count;
}

// A child has its parent's role, but for a prop's: that child is a part of it.
static void hand_roles_down(const Sorting *sorting) {
    const LevelScene *scene = sorting->scene;
    SCENE_EACH (object, scene) {
        const SceneObject *parent = scene_parent(scene, object);
        if (parent && parent->role == ROLE_IGNORE)
            object->role = ROLE_IGNORE;
        else if (parent && !object->role && object->holds_mesh && parent->role <= ROLE_TEMPLATE &&
                 (parent->role == ROLE_SCENERY || sorting->notes[parent - scene->objects].splits))
            object->role = parent->role;
    }
}

static void note_guesses(const LevelScene *scene, const Role *roles, Role role, const char *as) {
    Path names = {{0}};
    int count = 0;
    SCENE_EACH (object, scene) {
        if (scene_is_piece(scene, object) && !object->role &&
            roles[object - scene->objects] == role && count++ < NAMES_SHOWN)
            names = paths_format("%s%s\"%.60s\"", names.text, count > 1 ? ", " : "", object->name);
    }
    if (count > NAMES_SHOWN)
        names = paths_format("%s and %d more", names.text, count - NAMES_SHOWN);
    if (count > 0)
        log_line("note: %s: guessed as %s: %s", scene->level->path, as, names.text);
}

void scene_pieces_find(LevelScene *scene) {
    size_t count = (size_t)scene->object_count;
    Sorting sorting = {scene, .notes = arena_alloc(&scene->arena, count, sizeof *sorting.notes)};
    Role *roles = arena_alloc(&scene->arena, count, sizeof *roles);
    take_notes(&sorting);
    hand_roles_down(&sorting);
    find_ground(&sorting);
    bool has_other_props = false;
    SCENE_EACH (object, scene)
        has_other_props |= object->role == ROLE_SCATTER || object->role == ROLE_PROP;
    if (sort_objects(&sorting, roles) == 0 && !has_other_props) {
        sorting.largest_prop_m = sorting.width_m;
        sort_objects(&sorting, roles);
    }
    if (!sorting.marks_props) {
        note_guesses(scene, roles, ROLE_SCENERY, "scenery");
        note_guesses(scene, roles, ROLE_PROP, "props");
    }
    SCENE_EACH (object, scene)
        object->role = roles[object - scene->objects];
}

bool scene_pieces_make_a_place(LevelScene *scene) {
    Sorting sorting = {.scene = scene};
    find_ground(&sorting);
    if (!sorting.ground)
        return false;
    Bounds ground = sorting.ground->own;
    int standing = 0;
    SCENE_EACH (object, scene) {
        standing += is_seen(object) && looks_like_a_prop(&sorting, object, object->own) &&
                    bounds_centre(object->own).y > ground.min.y;
    }
    return standing >= FEW_THINGS && bounds_size(ground).y <= GUESS.thin * width_of(ground);
}

Bounds scene_marked_area(const SceneObject *object) {
    if (object->has_mesh)
        return object->own;
    return bounds_posed(bounds_around(V3_ZERO, glms_vec3_abs(object->stretch)), object->pose);
}

static bool is_over_scenery(const LevelScene *scene, Bounds thing) {
    vec3s middle = bounds_centre(thing);
    SCENE_EACH (object, scene) {
        Bounds under = object->own;
        if (object->role == ROLE_SCENERY &&
            (!object->holds_mesh ||
             (middle.x >= under.min.x && middle.x <= under.max.x && middle.z >= under.min.z &&
              middle.z <= under.max.z && thing.max.y >= under.min.y)))
            return true;
    }
    return false;
}

Bounds scene_pieces_missing_floor(const LevelScene *scene) {
    Bounds all = bounds_empty();
    float widest_prop_m = 0;
    int samples = 0, supported = 0, scenery_count = 0;
    SCENE_EACH (object, scene) {
        bool is_piece = scene_is_piece(scene, object);
        if (!object->role || object->role == ROLE_TEMPLATE || object->role == ROLE_RULES ||
            object->role >= ROLE_PATH || (object->piece != SCENE_NO_PIECE && !is_piece))
            continue;
        Bounds bounds = object->role == ROLE_SCATTER ? scene_marked_area(object)
                        : object->holds_mesh         ? scene_piece_bounds(object)
                                             : bounds_around(object->pose.position, V3_ZERO);
        if (object->role == ROLE_SCATTER)
            bounds.min.y = object->pose.position.y;
        all = bounds_merged(all, bounds);
        scenery_count += object->role == ROLE_SCENERY;
        if (object->role == ROLE_PROP)
            widest_prop_m = fmaxf(widest_prop_m, width_of(bounds));
        if (object->role != ROLE_SCENERY && samples < MOST_SAMPLES) {
            samples++;
            supported += is_over_scenery(scene, bounds_grown(bounds, 0.01f));
        }
    }
    if (scenery_count + samples == 0 || (scenery_count > 0 && 2 * supported >= samples))
        return bounds_empty();
    float side_m =
        fmaxf(GUESS.floor_over_scene * width_of(all), GUESS.floor_over_prop * widest_prop_m);
    side_m = widest_prop_m > 0 ? side_m : fmaxf(side_m, GUESS.floor_over_prop / 4);
    vec3s half = glms_vec3_scale(v3(1, GUESS.floor_thickness, 1), side_m / 2);
    vec3s middle = bounds_centre(all);
    return bounds_around(v3(middle.x, all.min.y - half.y, middle.z), half);
}
