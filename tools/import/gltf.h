// What assimp loses of a glTF file, read from the file's own JSON: lists in custom properties,
// nodes that share a name, mirrored and flattened nodes, and keys that step.
#pragma once

#include "core/file.h"
#include "level/animation/rig.h"

#include <json.h>

// Checks the file, and replaces it with one whose nodes and clips are named by their numbers.
// Returns its JSON as it was.
json_object *gltf_prepare(FileData *data);

// The entry of "nodes" or "animations" that assimp knows by this name; NULL for any other name.
json_object *gltf_entry(json_object *gltf, const char *list, const char *assimp_name);

const char *gltf_name(json_object *entry);

// NULL where there are none.
const char *gltf_properties(json_object *node);

// Leaves `transform` alone where the node has a matrix.
void gltf_transform(json_object *node, Transform *transform);

// `path` is "translation", "rotation" or "scale".
bool gltf_steps(json_object *animation, const char *assimp_node_name, const char *path);
