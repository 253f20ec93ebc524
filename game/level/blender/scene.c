#include "level/blender/scene.h"

#include "core/log.h"
#include "level/blender/kinds.h"
#include "level/blender/paint.h"
#include "level/blender/pieces.h"
#include "level/blender/properties.h"
#include "level/blender/values.h"
#include "platform/libc.h"

#include <string.h>

static const float LEAST_TILT = 1e-5f, SQUARE_ON = 0.9999f;

typedef struct {
    LevelScene *scene;
    SceneKinds kinds;
    Node root;
    const SceneObject *only[ROLE_COUNT]; // of the roles that one object may have
} Translation;

bool scene_is_named(const char *path) {
    const char *dot = strrchr(path, '.');
    return dot && (strcasecmp(dot, ".glb") == 0 || strcasecmp(dot, ".gltf") == 0);
}

static Node add_entry(const Translation *translation, const char *list, const SceneObject *object) {
    Node entry = draft_object(draft_next(draft_list(node_get(translation->root, list))));
    draft_label(entry, object->label);
    return entry;
}

static void resolve_kinds(Translation *translation, Node entry) {
    Node names = node_get(entry, "kind");
    for (int i = 0; node_is_list(names) && i < node_count(names); i++)
        scene_kinds_resolve(translation->scene, &translation->kinds, node_at(names, i));
    scene_kinds_resolve(translation->scene, &translation->kinds, names);
}

// The turn about the vertical is the heading, so that a pattern turns with its object.
static void write_pose(Node entry, Pose pose) {
    float heading_rad = 2 * atan2f(pose.rotation.y, pose.rotation.w);
    versors tilt = glms_quat_mul(heading_rotation(-heading_rad), pose.rotation);
    draft_numbers(node_get(entry, "at"), pose.position.raw, 3);
    draft_number(node_get(entry, "heading"), glm_deg(heading_rad));
    if (hypotf(tilt.x, tilt.z) > LEAST_TILT)
        scene_value_rotation(node_get(entry, "rotate"), tilt);
}

static void write_placement(Translation *translation, const SceneObject *object) {
    const LevelScene *scene = translation->scene;
    bool is_piece = scene_is_piece(scene, object);
    if (!is_piece && object->holds_mesh)
        return;
    if (!is_piece && !node_has(object->properties, "kind") &&
        !node_has(object->properties, "group") && !node_has(object->properties, "json")) {
        scene_warn(scene, object, "there is nothing here to place: give it a mesh or a \"kind\"");
        return;
    }
    if (is_piece && object->sheared)
        scene_warn(scene, object,
                   "its parent's scale skews it, which is left out: apply the parent's scale");
    Node entry = add_entry(translation, object->role == ROLE_PROP ? "props" : "scenery", object);
    write_pose(entry, object->pose);
    scene_properties_write(object, TARGET_ENTRY, entry);
    resolve_kinds(translation, entry);
    if (is_piece) {
        draft_text(node_get(entry, "kind"), object->kind);
        draft_boolean(node_get(entry, "by_origin"), true);
    }
}

// Shorter names first, so that "Point 10" comes after "Point 9".
static int by_name(const void *first, const void *second) {
    const char *a = (*(const SceneObject *const *)first)->name;
    const char *b = (*(const SceneObject *const *)second)->name;
    return strlen(a) != strlen(b) ? (int)strlen(a) - (int)strlen(b) : strcmp(a, b);
}

typedef LIST(const SceneObject *) SceneObjects;

// The Empties that are parented to it, in the order of their names.
static SceneObjects points_of(const LevelScene *scene, const SceneObject *object) {
    SceneObjects points = {0};
    SCENE_EACH (child, scene) {
        if (scene_parent(scene, child) == object && !child->role && !child->holds_mesh)
            LIST_PUSH(points, child);
    }
    if (points.count > 1)
        qsort(points.items, (size_t)points.count, sizeof(const SceneObject *), by_name);
    return points;
}

static void write_region(const LevelScene *scene, const SceneObject *object, Node entry) {
    SceneObjects points = points_of(scene, object);
    Bounds area = scene_marked_area(object);
    if (points.count >= 3) {
        Node corners = draft_list(node_get(entry, "polygon"));
        LIST_EACH (point, points)
            draft_numbers(draft_next(corners),
                          (float[]){(*point)->pose.position.x, (*point)->pose.position.z}, 2);
    } else if (node_boolean(node_get(object->properties, "round"), false)) {
        Node circle = draft_object(node_get(entry, "circle"));
        draft_numbers(node_get(circle, "at"),
                      (float[]){bounds_centre(area).x, bounds_centre(area).z}, 2);
        draft_number(node_get(circle, "radius"),
                     object->has_mesh ? bounds_size(area).x / 2 : fabsf(object->stretch.x));
    } else {
        vec3s right = glms_quat_rotatev(object->pose.rotation, v3(1, 0, 0));
        if (glms_vec3_max(glms_vec3_abs(right)) < SQUARE_ON)
            scene_warn(
                scene, object,
                "a scatter area lies along X and Y, so the box round it is used: do not turn it");
        Node corners = draft_list(node_get(entry, "area"));
        draft_numbers(draft_next(corners), (float[]){area.min.x, area.min.z}, 2);
        draft_numbers(draft_next(corners), (float[]){area.max.x, area.max.z}, 2);
    }
    LIST_FREE(points);
}

static void write_scatter(Translation *translation, const SceneObject *object) {
    Node entry = add_entry(translation, "scatter", object);
    write_region(translation->scene, object, entry);
    SCENE_EACH (other, translation->scene) {
        if (other->role != ROLE_KEEP_OUT)
            continue;
        Node region = draft_object(draft_next(draft_list(node_get(entry, "keep_out"))));
        draft_label(region, other->label);
        write_region(translation->scene, other, region);
    }
    draft_number(node_get(entry, "y"), bounds_centre(scene_marked_area(object)).y);
    scene_properties_write(object, TARGET_ENTRY, entry);
    resolve_kinds(translation, entry);
}

static void write_path(Translation *translation, const SceneObject *object) {
    SceneObjects points = points_of(translation->scene, object);
    if (points.count < 2)
        scene_fail(translation->scene, object,
                   "a path needs points: parent two or more Empties to it, named in order");
    Node path =
        draft_object(node_get(draft_object(node_get(translation->root, "paths")), object->name));
    draft_label(path, object->label);
    Node through = draft_list(node_get(path, "through"));
    LIST_EACH (point, points)
        draft_numbers(draft_next(through), (*point)->pose.position.raw, 3);
    scene_properties_write(object, TARGET_ENTRY, path);
    LIST_FREE(points);
}

static bool is_the_only(Translation *translation, const SceneObject *object, const char *role) {
    const SceneObject *other = translation->only[object->role];
    translation->only[object->role] = object;
    return !other ||
           scene_fail(translation->scene, object, "%s is %s as well: keep one", other->label, role);
}

// A mesh stands in for the ball itself.
static void write_start(Translation *translation, const SceneObject *object) {
    if (!is_the_only(translation, object, "the start"))
        return;
    Node ball = node_get(translation->root, "ball");
    draft_label(ball, object->label);
    vec3s at = object->pose.position;
    if (object->has_mesh) {
        at = v3(bounds_centre(object->own).x, object->own.min.y, bounds_centre(object->own).z);
        if (bounds_size(object->own).y > 0)
            draft_number(node_get(ball, "diameter"), bounds_size(object->own).y);
    }
    draft_numbers(node_get(ball, "at"), at.raw, 3);
    draft_number(node_get(ball, "heading"),
                 glm_deg(heading_of(glms_quat_rotatev(object->pose.rotation, v3(0, 0, -1)))));
    scene_properties_write(object, TARGET_ENTRY, ball);
}

// An object's name stands for all its copies, and "all" for every prop.
static void resolve_goal(Translation *translation, Node goal) {
    Node resolved = draft_list(node_get(node_root(&translation->scene->notebook), "goal"));
    bool is_all = false;
    NODE_EACH (name, goal) {
        const char *text = node_text(name, "");
        is_all |= strcasecmp(text, "all") == 0;
        if (!scene_kinds_add_props_called(&translation->kinds, text, resolved)) {
            scene_kinds_resolve(translation->scene, &translation->kinds, name);
            draft_copy(draft_next(resolved), node_at(goal, name.index));
        }
    }
    if (is_all)
        draft_numbers(goal, NULL, 0);
    else if (node_is_list(goal))
        draft_copy(goal, resolved);
}

static void write_rules(Translation *translation, const SceneObject *object) {
    if (!is_the_only(translation, object, "the rules"))
        return;
    scene_properties_write(object, TARGET_ENTRY, translation->root);
    Node rules = node_get(translation->root, "rules");
    draft_label(translation->root, object->label);
    draft_label(rules, object->label);
    resolve_goal(translation, node_get(rules, "goal_kinds"));
}

static void add_missing_floor(const Translation *translation) {
    LevelScene *scene = translation->scene;
    Bounds floor = scene_pieces_missing_floor(scene);
    if (floor.min.x > floor.max.x)
        return;
    Node entry = draft_object(draft_next(draft_list(node_get(translation->root, "scenery"))));
    draft_label(entry, "the floor that was added");
    draft_numbers(node_get(entry, "box"), bounds_size(floor).raw, 3);
    draft_numbers(node_get(entry, "at"), bounds_centre(floor).raw, 3);
    draft_text(node_get(entry, "color"), "mint");
    log_line("note: %s: added a floor %.3g m wide, as the props had none", scene->level->path,
             bounds_size(floor).x);
}

typedef void WriteObject(Translation *translation, const SceneObject *object);

static WriteObject *const WRITERS[ROLE_COUNT] = {
    [ROLE_PROP] = write_placement, [ROLE_SCENERY] = write_placement, [ROLE_START] = write_start,
    [ROLE_RULES] = write_rules,    [ROLE_SCATTER] = write_scatter,   [ROLE_PATH] = write_path,
};

static void write_objects(Translation *translation, bool rules) {
    SCENE_EACH (object, translation->scene) {
        if (WRITERS[object->role] && (object->role == ROLE_RULES) == rules &&
            node_ok(translation->root))
            WRITERS[object->role](translation, object);
    }
}

static void translate(LevelScene *scene, bool has_floor) {
    Translation translation = {scene, .root = node_root(scene->level)};
    Node root = translation.root;
    if (!scene->has_properties)
        log_line("note: %s: the scene has no custom properties, so what they would say is guessed. "
                 "If you set some, tick Include > Custom Properties: the exporter leaves them out "
                 "unless asked",
                 scene->level->path);
    scene_pieces_find(scene);
    scene_paint_if_bare(scene);
    scene_properties_warn_of_misplaced(scene);
    scene_kinds_write(scene, &translation.kinds);
    draft_object(node_get(root, "ball"));
    write_objects(&translation, false);
    int own_scenery = node_count(node_get(root, "scenery"));
    // The rules go last, as their "json" may change anything.
    write_objects(&translation, true);
    has_floor |= node_has(root, "base") || node_has(root, "terrain") ||
                 node_count(node_get(root, "scenery")) > own_scenery;
    if (!has_floor && node_ok(root))
        add_missing_floor(&translation);
    if (!has_floor && !node_has(root, "scenery"))
        node_fail(root, "the scene has nothing to play in: add a mesh, and export all objects");
    LIST_FREE(translation.kinds.by_name);
}

static LevelScene *open_objects(Document *document, const char *path, Error *error) {
    LevelScene *scene = memory_zeroed(1, sizeof *scene);
    scene->level = document;
    draft_open(document, path, error);
    document->failed = !model_file_open(&scene->file, path, NULL, error);
    if (document->failed)
        return scene;
    scene_objects_measure(scene);
    scene_properties_read(scene);
    return scene;
}

LevelScene *scene_open(Document *document, const char *path, bool has_floor, Error *error) {
    LevelScene *scene = open_objects(document, path, error);
    if (!document->failed)
        translate(scene, has_floor);
    return scene;
}

SceneSort scene_sort_of(const char *path) {
    if (!scene_is_named(path))
        return SCENE_OF_ONE_THING;
    Document document;
    log_hush(true);
    LevelScene *scene = open_objects(&document, path, &(Error){""});
    log_hush(false);
    bool is_marked = document.failed && scene->has_properties;
    SCENE_EACH (object, scene) {
        is_marked |= object->role == ROLE_PROP ? !object->holds_mesh
                                               : object->role && object->role != ROLE_IGNORE;
    }
    bool is_a_place = !document.failed && scene_pieces_make_a_place(scene);
    scene_close(scene);
    document_close(&document);
    return is_marked ? SCENE_MARKED : is_a_place ? SCENE_OF_A_PLACE : SCENE_OF_ONE_THING;
}

void scene_close(LevelScene *scene) {
    if (!scene)
        return;
    document_close(&scene->notebook);
    model_file_close(&scene->file);
    arena_destroy(&scene->arena);
    free(scene);
}
