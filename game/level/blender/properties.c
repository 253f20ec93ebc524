#include "level/blender/properties.h"

#include "core/suggest.h"
#include "level/blender/values.h"
#include "platform/libc.h"

#include <ctype.h>
#include <string.h>

// The objects that may have a property. A mesh makes a kind; a placer is an Empty that names one.
enum {
    ON_MESH = 1,
    ON_PLACER = 2,
    ON_START = 4,
    ON_RULES = 8,
    ON_SCATTER = 16,
    ON_PATH = 32,
    ON_KEEP_OUT = 64,
    ON_PLACED = ON_MESH | ON_PLACER,
    ON_ANY = 127,
};

static const char *const OWNER_NAMES[] = {"a prop's or scenery's mesh",
                                          "an Empty that places a kind",
                                          "the start",
                                          "the rules",
                                          "a scatter area",
                                          "a path",
                                          "an area to keep out of"};

typedef struct {
    const char *name;
    ValueType type;
    int owners;
    PropertyTarget target;
    const char *group, *key; // it becomes group.key; by default its own name
    Role suggests;           // for an object that is given no role
} Property;

static const Property PROPERTIES[] = {
    {"prop", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_PROP},
    {"scenery", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_SCENERY},
    {"template", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_TEMPLATE},
    {"start", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_START},
    {"rules", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_RULES},
    {"scatter", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_SCATTER},
    {"path", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_PATH},
    {"keep_out", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_KEEP_OUT},
    {"ignore", VALUE_SWITCH, ON_ANY, TARGET_ROLE, .suggests = ROLE_IGNORE},
    {"role", VALUE_TEXT, ON_ANY, .target = TARGET_ROLE},

    {"name", VALUE_TEXT, ON_MESH, .target = TARGET_KIND},
    {"plural", VALUE_TEXT, ON_MESH, .target = TARGET_KIND},
    {"name_ja", VALUE_TEXT, ON_MESH, .target = TARGET_KIND},
    {"volume", VALUE_NUMBER, ON_MESH, TARGET_KIND, .suggests = ROLE_PROP},
    {"mass", VALUE_NUMBER, ON_MESH, TARGET_KIND, .suggests = ROLE_PROP},
    {"solid", VALUE_SWITCH, ON_MESH, .target = TARGET_KIND},
    {"clip", VALUE_TEXT, ON_MESH, .target = TARGET_KIND},
    {"voice", VALUE_TEXT, ON_MESH, TARGET_KIND, "creature", .suggests = ROLE_PROP},
    {"playful", VALUE_SWITCH, ON_MESH, TARGET_KIND, "creature", .suggests = ROLE_PROP},
    {"altar", VALUE_TEXT, ON_MESH, TARGET_KIND, .suggests = ROLE_SCENERY},
    {"barrier", VALUE_TEXT, ON_MESH, TARGET_KIND, .suggests = ROLE_SCENERY},
    {"finish", VALUE_SWITCH, ON_MESH, TARGET_KIND, .suggests = ROLE_SCENERY},
    {"opens_at", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_SCENERY},
    {"friction", VALUE_NUMBER, ON_PLACED, .target = TARGET_ENTRY},
    {"bounce", VALUE_NUMBER, ON_PLACED, .target = TARGET_ENTRY},
    {"bumper", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_SCENERY},
    {"conveyor", VALUE_VECTOR, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_SCENERY},
    {"kind_json", VALUE_JSON, ON_MESH, .target = TARGET_KIND},

    {"count", VALUE_NUMBER, ON_SCATTER, TARGET_ENTRY, .suggests = ROLE_SCATTER},
    {"image", VALUE_TEXT, ON_SCATTER, .target = TARGET_ENTRY},
    {"round", VALUE_SWITCH, ON_SCATTER | ON_KEEP_OUT, .target = TARGET_SHAPE},
    {"rotate", VALUE_TURN, ON_SCATTER, .target = TARGET_ENTRY},

    {"kind", VALUE_NAMES, ON_PLACER | ON_SCATTER, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"group", VALUE_TEXT, ON_PLACER, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"color", VALUE_COLORS, ON_PLACER, .target = TARGET_ENTRY},
    {"fixed", VALUE_SWITCH, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"wander", VALUE_NUMBER, ON_PLACED | ON_SCATTER, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"speed", VALUE_NUMBER, ON_PLACED | ON_SCATTER, .target = TARGET_ENTRY},
    {"follow", VALUE_TEXT, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"platform", VALUE_SWITCH, ON_PLACED, TARGET_ENTRY, .suggests = ROLE_PROP},
    {"hinge_at", VALUE_VECTOR, ON_PLACED, TARGET_ENTRY, "hinge", "at", ROLE_PROP},
    {"hinge_axis", VALUE_DIRECTION, ON_PLACED, TARGET_ENTRY, "hinge", "axis", ROLE_PROP},
    {"on_ground", VALUE_SWITCH, ON_PLACED | ON_START | ON_PATH, .target = TARGET_ENTRY},
    {"scale", VALUE_NUMBER, ON_PLACER | ON_SCATTER, .target = TARGET_ENTRY},
    {"spin", VALUE_NUMBER, ON_PLACED, .target = TARGET_ENTRY},
    {"row_count", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, "row", .key = "count"},
    {"row_step", VALUE_VECTOR, ON_PLACED, TARGET_ENTRY, "row", .key = "step"},
    {"ring_count", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, "ring", .key = "count"},
    {"ring_radius", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, "ring", .key = "radius"},
    {"ring_arc", VALUE_NUMBER, ON_PLACED, TARGET_ENTRY, "ring", .key = "arc"},
    {"ring_axis", VALUE_AXIS, ON_PLACED, TARGET_ENTRY, "ring", .key = "axis"},
    {"grid_count", VALUE_SIZES, ON_PLACED, TARGET_ENTRY, "grid", .key = "count"},
    {"grid_step", VALUE_SIZES, ON_PLACED, TARGET_ENTRY, "grid", .key = "step"},

    {"loop", VALUE_SWITCH, ON_PATH, TARGET_ENTRY, .suggests = ROLE_PATH},
    {"corner", VALUE_NUMBER, ON_PATH, TARGET_ENTRY, .suggests = ROLE_PATH},

    {"wait", VALUE_NUMBER, ON_PATH, TARGET_ENTRY, .suggests = ROLE_PATH},
    {"diameter", VALUE_NUMBER, ON_START, TARGET_ENTRY, .suggests = ROLE_START},

    {"name", VALUE_TEXT, ON_RULES, .target = TARGET_ENTRY},
    {"format", VALUE_NUMBER, ON_RULES, .target = TARGET_ENTRY},
    {"base", VALUE_TEXT, ON_RULES, .target = TARGET_ENTRY},
    {"scale", VALUE_NUMBER, ON_RULES, .target = TARGET_ENTRY},
    {"sky", VALUE_COLORS, ON_RULES, .target = TARGET_ENTRY},
    {"haze", VALUE_SWITCH, ON_RULES, .target = TARGET_ENTRY},
    {"terrain", VALUE_JSON, ON_RULES, TARGET_ENTRY, .key = "terrain", .suggests = ROLE_RULES},
    {"stick_ratio", VALUE_NUMBER, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},
    {"growth", VALUE_NUMBER, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},
    {"goal_diameter", VALUE_NUMBER, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},
    {"goal_kinds", VALUE_NAMES, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},
    {"seconds", VALUE_NUMBER, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},

    {"keep_rolling", VALUE_SWITCH, ON_RULES, TARGET_ENTRY, "rules", .suggests = ROLE_RULES},

    // Last, so that it has the last word.
    {"json", VALUE_JSON, ON_ANY, .target = TARGET_ENTRY},
};

#define PROPERTY_EACH(row)                                                                         \
    for (const Property *(row) = PROPERTIES; (row) < PROPERTIES + COUNT_OF(PROPERTIES); (row)++)

static const Property *find_property(const char *name) {
    PROPERTY_EACH (row) {
        if (strcasecmp(row->name, name) == 0)
            return row;
    }
    return NULL;
}

typedef struct {
    LevelScene *scene;
    SceneObject *object;
    Node warned; // the unknown names, as keys
} PropertyReader;

// An add-on keeps its settings in a group, or under a name with a prefix or inner capitals.
static bool is_from_an_addon(Node typed) {
    const char *key = typed.key;
    bool has_small = false, has_inner_capital = false;
    for (const char *c = key; *c; c++) {
        has_inner_capital |= c > key && isupper((unsigned char)*c) && c[-1] != ' ';
        has_small |= islower((unsigned char)*c) != 0;
    }
    return strpbrk(key, "_:.") || (has_inner_capital && has_small);
}

static void warn_of_unknown(PropertyReader *reading, Node typed, const char *name) {
    Suggestion suggestion = {.typed = name};
    PROPERTY_EACH (row)
        suggest_consider(&suggestion, row->name);
    if (node_is_object(typed) || typed.key[0] == '_' ||
        (!suggestion.best && is_from_an_addon(typed)) || node_has(reading->warned, name))
        return;
    draft_boolean(node_get(reading->warned, name), true);
    reading->scene->has_properties = true;
    scene_warn(reading->scene, reading->object, "%.60s: unknown property, ignored%s", typed.key,
               suggest_phrase(&suggestion, " (docs/blender.md lists those that are known)"));
}

static bool read_property(Node typed, void *context) {
    PropertyReader *reading = context;
    char *name = scene_family(reading->scene, typed.key + strspn(typed.key, " "));
    for (char *end = name + strlen(name); end > name && end[-1] == ' ';)
        *--end = '\0';
    for (char *c = name; (c = strpbrk(c, " -"));)
        *c = '_';
    const Property *row = find_property(name);
    if (!row) {
        if (reading->scene->level->warning_count <= DOCUMENT_MOST_WARNINGS)
            warn_of_unknown(reading, typed, name);
    } else if (node_has(reading->object->properties, row->name)) {
        scene_fail(reading->scene, reading->object, "%s is given twice: keep one", row->name);
    } else if (node_present(typed) && (row->type == VALUE_JSON || !node_is_object(typed))) {
        reading->scene->has_properties = true;
        scene_value_convert(reading->scene, reading->object, row->type, typed,
                            node_get(reading->object->properties, row->name));
    }
    return !reading->scene->level->failed;
}

static void read_object(PropertyReader *reading, const char *json) {
    Document *level = reading->scene->level, document;
    Path name = paths_format("%s: %s: its properties", level->path, reading->object->label);
    if (document_parse(&document, name.text, json, level->error))
        node_each_member(node_root(&document), read_property, reading);
    level->failed |= document.failed;
    document_close(&document);
}

static Role role_called(const char *name, size_t length) {
    PROPERTY_EACH (row) {
        if (row->target == TARGET_ROLE && strlen(row->name) == length &&
            strncasecmp(row->name, name, length) == 0)
            return row->suggests;
    }
    return ROLE_NONE;
}

// "prop" switched off means scenery, and the other way round.
static Role role_given(const LevelScene *scene, const SceneObject *object) {
    const char *word = node_text(node_get(object->properties, "role"), NULL);
    Role role = word ? role_called(word, strlen(word)) : ROLE_NONE, otherwise = ROLE_NONE;
    if (word && !role)
        scene_fail(scene, object,
                   "role: \"%.60s\" is not known: use one of: prop scenery template start rules "
                   "scatter keep_out path ignore",
                   word);
    PROPERTY_EACH (row) {
        Node value = node_get(object->properties, row->name);
        if (row->target != TARGET_ROLE || !row->suggests || !node_present(value))
            continue;
        if (!node_boolean(value, false))
            otherwise = row->suggests == ROLE_PROP      ? ROLE_SCENERY
                        : row->suggests == ROLE_SCENERY ? ROLE_PROP
                                                        : otherwise;
        else if (role == ROLE_PROP && row->suggests == ROLE_TEMPLATE)
            role = ROLE_TEMPLATE;
        else if (role && role != row->suggests && row->suggests != ROLE_IGNORE)
            scene_fail(scene, object, "%s: the object has another role as well: keep one",
                       row->name);
        else
            role = row->suggests;
    }
    return role ? role : otherwise;
}

static Role role_implied(const SceneObject *object) {
    size_t first_word = 0;
    while (isalpha((unsigned char)object->family[first_word]))
        first_word++;
    Role named = role_called(object->family, first_word);
    if (!object->holds_mesh && named >= ROLE_START && named <= ROLE_SCATTER)
        return named;
    PROPERTY_EACH (row) {
        bool fits = !object->holds_mesh || (row->owners & (ON_MESH | ON_SCATTER));
        if (row->target != TARGET_ROLE && row->suggests && fits &&
            node_has(object->properties, row->name))
            return row->suggests;
    }
    return ROLE_NONE;
}

static void fill_gaps(Node properties, Node from) {
    PROPERTY_EACH (row) {
        if (row->target == TARGET_KIND && !node_has(properties, row->name))
            draft_copy(node_get(properties, row->name), node_get(from, row->name));
    }
}

// Blender links copies' meshes but not their properties, so what one copy is told goes for all.
static void share_among(LevelScene *scene, const SceneMatch *first, const SceneMatch *end,
                        Node common) {
    Role role = ROLE_NONE;
    for (const SceneMatch *copy = first; copy < end; copy++) {
        fill_gaps(common, copy->object->properties);
        Role own = copy->object->role == ROLE_TEMPLATE ? ROLE_PROP : copy->object->role;
        role = !role && own <= ROLE_SCENERY ? own : role;
    }
    for (const SceneMatch *copy = first; copy < end; copy++) {
        SceneObject *object = copy->object, *parent = scene_parent(scene, object);
        if (object->role <= ROLE_TEMPLATE)
            fill_gaps(object->properties, common);
        if (!object->role && !(parent && parent->role))
            object->role = role;
    }
}

static void share_among_linked_copies(LevelScene *scene, Node pages) {
    SceneMatches copies = {0};
    SCENE_EACH (object, scene) {
        if (object->has_mesh)
            LIST_PUSH(copies, (SceneMatch){scene_link_hash(scene, object), object});
    }
    scene_matches_sort(&copies);
    for (int first = 0, end = 0; first < copies.count; first = end) {
        while (end < copies.count && copies.items[end].hash == copies.items[first].hash)
            end++;
        if (end - first > 1)
            share_among(scene, copies.items + first, copies.items + end,
                        draft_object(draft_next(pages)));
    }
    LIST_FREE(copies);
}

void scene_properties_read(LevelScene *scene) {
    draft_open(&scene->notebook, scene->level->path, scene->level->error);
    Node pages = draft_list(node_get(node_root(&scene->notebook), "objects"));
    PropertyReader reading = {scene, .warned = draft_object(draft_next(pages))};
    SCENE_EACH (object, scene) {
        reading.object = object;
        object->properties = draft_object(draft_next(pages));
        draft_label(object->properties, object->label);
        const char *json = scene->file.nodes[object - scene->objects].properties;
        if (json)
            read_object(&reading, json);
        if (!scene->level->failed)
            object->role = role_given(scene, object);
        object->role = object->role ? object->role : role_implied(object);
        scene->level->failed |= scene->notebook.failed;
        if (scene->level->failed)
            return;
    }
    if (scene->has_properties)
        share_among_linked_copies(scene, pages);
}

static int owner_of(const SceneObject *object) {
    static const int BY_ROLE[ROLE_COUNT] = {[ROLE_START] = ON_START,
                                            [ROLE_RULES] = ON_RULES,
                                            [ROLE_SCATTER] = ON_SCATTER,
                                            [ROLE_PATH] = ON_PATH,
                                            [ROLE_KEEP_OUT] = ON_KEEP_OUT};
    if (object->role >= ROLE_START)
        return BY_ROLE[object->role];
    return object->holds_mesh ? ON_MESH : object->role ? ON_PLACER : 0;
}

static int owners_of(const char *name) {
    int owners = 0;
    PROPERTY_EACH (row)
        owners |= strcmp(row->name, name) == 0 ? row->owners : 0;
    return owners;
}

static bool warn_if_misplaced(Node property, void *context) {
    const PropertyReader *reading = context;
    const SceneObject *object = reading->object;
    int owners = owners_of(property.key);
    if (owners == ON_ANY)
        return true;
    if (!(owners & owner_of(object)))
        scene_warn(reading->scene, object, "%s: ignored here: it belongs on %s", property.key,
                   OWNER_NAMES[__builtin_ctz((unsigned)owners)]);
    else if (owner_of(object) == ON_MESH && !scene_is_piece(reading->scene, object))
        scene_warn(reading->scene, object, "%s: ignored here: mark this object as prop or scenery",
                   property.key);
    return true;
}

void scene_properties_warn_of_misplaced(const LevelScene *scene) {
    SCENE_EACH (object, scene) {
        if (object->role != ROLE_IGNORE)
            node_each_member(object->properties, warn_if_misplaced,
                             &(PropertyReader){(LevelScene *)scene, .object = object});
    }
}

void scene_properties_write(const SceneObject *object, PropertyTarget target, Node into) {
    PROPERTY_EACH (row) {
        if (row->target != target || !(row->owners & owner_of(object)))
            continue;
        Node value = node_get(object->properties, row->name);
        if (!node_present(value))
            continue;
        // Only the goal is always a list.
        if ((row->type == VALUE_COLORS || row->type == VALUE_NAMES) && !row->group &&
            node_is_list(value) && node_count(value) == 1)
            value = node_at(value, 0);
        Node parent = row->group ? draft_object(node_get(into, row->group)) : into;
        if (row->type == VALUE_JSON && !row->key)
            draft_merge(into, value);
        else
            draft_copy(node_get(parent, row->key ? row->key : row->name), value);
    }
}
