#include "level/model/model_cache.h"

#include "core/hash.h"

#include <string.h>

static CachedModel *make_room(ModelCache *cache, Path real_path) {
    CachedModel *model = memory_zeroed(1, sizeof *model);
    model->real_path = real_path;
    LIST_PUSH(cache->models, model);
    return model;
}

static void note_sources(Level *level, const ModelFile *file, const char *path) {
    LIST_PUSH(level->sources, arena_text(&level->arena, path));
    for (int i = 0; i < file->source_count; i++) {
        if (strcmp(file->sources[i], path) != 0)
            LIST_PUSH(level->sources, arena_text(&level->arena, file->sources[i]));
    }
}

static void take_in(Level *level, CachedModel *model) {
    const ModelFile *file = &model->file;
    level->fingerprint =
        hash_bytes(level->fingerprint, &file->fingerprint, sizeof file->fingerprint);
    model->textures = memory_zeroed((size_t)file->image_count, sizeof *model->textures);
    for (int i = 0; i < file->image_count; i++)
        model->textures[i] = TEXTURE_NONE;
}

static bool read_file(const ModelCache *cache, CachedModel *model, Node name, Path path) {
    Level *level = cache->level;
    ModelFile *file = &model->file;
    Error reason;
    bool opened =
        cache->exhibitor_picture_side
            ? model_file_open_cached(file, path.text, cache->exhibitor_picture_side, &reason)
            : model_file_open(file, path.text, paths_beside(name.document->path, ".").text,
                              &reason);
    note_sources(level, file, path.text);
    if (!opened && strcmp(name.document->path, path.text) == 0) {
        name.document->failed = true; // the model stands for the level, so it is named once
        return error_set(name.document->error, "%s", reason.text);
    }
    if (!opened)
        return node_fail(name, "%s", reason.text);
    take_in(level, model);
    return true;
}

void model_cache_borrow(ModelCache *cache, const ModelFile *file) {
    CachedModel *model = make_room(cache, paths_resolved(file->path));
    model->file = *file;
    model->file.arena = (Arena){0}; // so closing it frees nothing
    note_sources(cache->level, file, file->path);
    take_in(cache->level, model);
}

CachedModel *model_cache_open(ModelCache *cache, Node name) {
    const char *typed = node_text(name, "");
    if (!*typed)
        node_fail(name, "should be a model file's path, such as \"mascot.glb\"");
    if (!node_ok(name))
        return NULL;
    Path path = paths_beside(name.document->path, node_path(name).text),
         real = paths_resolved(path.text);
    LIST_EACH (known, cache->models) {
        if ((*known)->textures && strcmp((*known)->real_path.text, real.text) == 0)
            return *known;
    }
    CachedModel *model = make_room(cache, real);
    return read_file(cache, model, name, path) ? model : NULL;
}

int model_cache_texture(ModelCache *cache, CachedModel *model, const ModelMesh *mesh) {
    int image = mesh->image;
    if (image == MODEL_NO_IMAGE)
        return TEXTURE_NONE;
    if (model->textures[image] == TEXTURE_NONE) {
        Level *level = cache->level;
        Image copy = model->file.images[image];
        copy.rgba =
            arena_copy(&level->arena, copy.rgba, (size_t)copy.width * (size_t)copy.height, 4);
        model->textures[image] = level->textures.count;
        LIST_PUSH(level->textures, (Texture){.image = copy, .sampling = mesh->sampling});
    }
    return model->textures[image];
}

void model_cache_close(ModelCache *cache) {
    LIST_EACH (model, cache->models) {
        model_file_close(&(*model)->file);
        free((*model)->textures);
        free(*model);
    }
    LIST_FREE(cache->models);
    LIST_FREE(cache->unsized);
}
