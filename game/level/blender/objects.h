// The objects of a scene that is being read as a level: where each is, and what it is for.
#pragma once

#include "core/json/builder.h"
#include "level/model/model_file.h"
#include "physics/vector.h"

typedef enum {
    ROLE_NONE,
    ROLE_PROP,
    ROLE_SCENERY,
    ROLE_TEMPLATE, // makes a kind, and is not placed
    ROLE_START,
    ROLE_RULES,
    ROLE_SCATTER,
    ROLE_PATH,     // its children are its points
    ROLE_KEEP_OUT, // an area that all scatter avoids
    ROLE_IGNORE,
    ROLE_COUNT
} Role;

enum { SCENE_NO_PIECE = -1 };

typedef struct {
    const char *name;
    const char *family; // its name without Blender's ".001"
    const char *label;  // for messages
    Node properties;    // those that mean something, by their proper names, as JSON would give them
    Role role;

    mat4s to_world;
    Pose pose;
    vec3s stretch;
    bool sheared; // so pose and stretch only come near to_world
    Bounds own, with_children;
    bool has_mesh, holds_mesh; // itself; itself or below

    // A piece is one thing in the level, made of an object's mesh and perhaps all below it.
    int piece;        // the object whose piece it is in
    bool alone;       // its piece leaves its children out
    const char *kind; // its piece's key among the kinds
} SceneObject;

typedef struct {
    ModelFile file;
    Arena arena;
    Document *level;
    Document notebook; // holds the objects' properties
    SceneObject *objects;
    int object_count;
    bool has_properties;
} LevelScene;

#define SCENE_EACH(object, scene)                                                                  \
    for (SceneObject * (object) = (scene)->objects;                                                \
         (object) && (object) < (scene)->objects + (scene)->object_count; (object)++)

// Makes an object of each node of the file.
void scene_objects_measure(LevelScene *scene);

// NULL for the root.
SceneObject *scene_parent(const LevelScene *scene, const SceneObject *object);
bool scene_is_piece(const LevelScene *scene, const SceneObject *object);
Bounds scene_piece_bounds(const SceneObject *piece);

// Equal for linked copies of one size.
uint64_t scene_link_hash(const LevelScene *scene, const SceneObject *object);

// For finding the objects that have something in common: sorted by hash, then in the file's order.
typedef struct {
    uint64_t hash;
    SceneObject *object;
} SceneMatch;
typedef LIST(SceneMatch) SceneMatches;
void scene_matches_sort(SceneMatches *matches);

// `name` without Blender's ".001", in the scene's arena.
char *scene_family(LevelScene *scene, const char *name);

void scene_warn(const LevelScene *scene, const SceneObject *object, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
bool scene_fail(const LevelScene *scene, const SceneObject *object, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
