#include "level/blender/kinds.h"

#include "core/hash.h"
#include "level/blender/properties.h"
#include "level/kind.h"
#include "platform/libc.h"

#include <ctype.h>
#include <string.h>

static uint64_t name_hash(const char *name) {
    uint64_t hash = HASH_START;
    for (; *name; name++)
        hash = hash_bytes(hash, &(char){(char)tolower((unsigned char)*name)}, 1);
    return hash;
}

static uint64_t mixed(uint64_t hash, uint64_t other) {
    return hash_bytes(hash, &other, sizeof other);
}

// What each object shows, with all below it. Copies of a rig may each have their own clips.
static uint64_t *hash_trees(LevelScene *scene) {
    const Rig *rig = &scene->file.rig;
    uint64_t *trees = arena_alloc(&scene->arena, (size_t)scene->object_count, sizeof *trees);
    for (const Clip *clip = rig->clips; clip && clip < rig->clips + rig->clip_count; clip++) {
        for (int i = 0; i < clip->channel_count; i++)
            trees[clip->channels[i].bone] = (uint64_t)clip->channels[i].bone + 1;
    }
    for (int i = scene->object_count - 1; i > 0; i--) {
        const ModelNode *node = &scene->file.nodes[i];
        const Bone *bone = &rig->bones[i];
        if (!scene->objects[i].holds_mesh && !trees[i])
            continue;
        uint64_t hash = hash_bytes(trees[i], node->meshes, (size_t)node->mesh_count * sizeof(int));
        hash = hash_bytes(hash, &bone->rest.rotation, sizeof bone->rest.rotation);
        hash = hash_bytes(hash, &bone->rest.translation, sizeof bone->rest.translation);
        trees[bone->parent] += hash_bytes(hash, &bone->rest.scale, sizeof bone->rest.scale);
    }
    return trees;
}

static SceneMatches match_pieces(LevelScene *scene) {
    const uint64_t *trees = hash_trees(scene);
    SceneMatches pieces = {0};
    SCENE_EACH (object, scene) {
        if (!scene_is_piece(scene, object))
            continue;
        Document told;
        draft_open(&told, "", scene->level->error);
        scene_properties_write(object, TARGET_KIND, node_root(&told));
        const char *json = node_json(node_root(&told));
        uint64_t hash = hash_bytes(scene_link_hash(scene, object), json, strlen(json));
        LIST_PUSH(
            pieces,
            (SceneMatch){mixed(hash, object->alone ? 0 : trees[object - scene->objects]), object});
        document_close(&told);
    }
    scene_matches_sort(&pieces);
    return pieces;
}

static const SceneMatch *first_called(const SceneMatches *matches, const char *name) {
    uint64_t hash = name_hash(name);
    int low = 0, high = matches->count;
    while (low < high) {
        int middle = low + (high - low) / 2;
        if (matches->items[middle].hash < hash)
            low = middle + 1;
        else
            high = middle;
    }
    return low < matches->count && matches->items[low].hash == hash ? &matches->items[low] : NULL;
}

static void index_names(const LevelScene *scene, SceneMatches *by_name) {
    SCENE_EACH (object, scene) {
        if (scene_is_piece(scene, object))
            LIST_PUSH(*by_name, (SceneMatch){name_hash(object->family), object});
        if (scene_is_piece(scene, object) && strcmp(object->family, object->name) != 0)
            LIST_PUSH(*by_name, (SceneMatch){name_hash(object->name), object});
    }
    scene_matches_sort(by_name);
}

// The first of a family takes its name, and the others their own. Other programs than Blender let
// objects share a name.
static const char *choose_key(LevelScene *scene, const SceneKinds *kinds,
                              const SceneObject *piece) {
    const char *names[] = {piece->family, piece->name};
    for (int i = 0; i < COUNT_OF(names); i++) {
        const SceneMatch *first = first_called(&kinds->by_name, names[i]);
        if (first && first->object == piece)
            return names[i];
    }
    Path numbered = paths_format("%.200s #%d", piece->family, (int)(piece - scene->objects));
    return arena_text(&scene->arena, numbered.text);
}

static void write_kind(LevelScene *scene, const SceneObject *piece, Node kinds) {
    Node kind = draft_object(draft_member(kinds, piece->kind));
    draft_label(kind, piece->label);
    draft_text(node_get(kind, "model"), paths_name(scene->level->path));
    draft_number(node_get(kind, "node"), (double)(piece - scene->objects));
    draft_boolean(node_get(kind, "alone"), piece->alone);
    draft_numbers(node_get(kind, "stretch"), piece->stretch.raw, 3);
    scene_properties_write(piece, TARGET_KIND, kind);
    if (node_present(node_get(kind, "name")))
        return;
    // An object's own name may be anything, so no plural is guessed for it.
    const char *name = kind_spelt_name(&scene->arena, piece->family);
    draft_text(node_get(kind, "name"), name);
    if (!node_present(node_get(kind, "plural")))
        draft_text(node_get(kind, "plural"), name);
}

void scene_kinds_write(LevelScene *scene, SceneKinds *kinds) {
    index_names(scene, &kinds->by_name);
    SceneMatches pieces = match_pieces(scene);
    bool *defines = arena_alloc(&scene->arena, (size_t)scene->object_count, sizeof *defines);
    LIST_EACH (piece, pieces) {
        bool is_first = piece == pieces.items || piece->hash != piece[-1].hash;
        piece->object->kind =
            is_first ? choose_key(scene, kinds, piece->object) : piece[-1].object->kind;
        defines[piece->object - scene->objects] = is_first;
    }
    LIST_FREE(pieces);
    Node definitions = draft_object(node_get(node_root(scene->level), "kinds"));
    SCENE_EACH (object, scene) {
        if (defines[object - scene->objects])
            write_kind(scene, object, definitions);
    }
}

void scene_kinds_resolve(LevelScene *scene, const SceneKinds *kinds, Node name) {
    if (!node_is_text(name))
        return;
    const char *typed = node_text(name, ""), *family = scene_family(scene, typed);
    const SceneMatch *found = first_called(&kinds->by_name, typed);
    found = found ? found : first_called(&kinds->by_name, family);
    draft_text(name, found ? found->object->kind : family);
}

bool scene_kinds_add_props_called(const SceneKinds *kinds, const char *name, Node list) {
    const SceneMatch *first = first_called(&kinds->by_name, name);
    const SceneMatch *end = kinds->by_name.items + kinds->by_name.count;
    int old_count = node_count(list);
    for (const SceneMatch *match = first; match && match < end && match->hash == first->hash;
         match++) {
        if (match->object->role == ROLE_PROP)
            draft_text(draft_next(list), match->object->kind);
    }
    return node_count(list) > old_count;
}
