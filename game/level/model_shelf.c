#include "level/model_shelf.h"

#include "base/hash.h"

#include <string.h>

static Path locate(Node name, const char *typed) {
    Path relative = paths_format("%s", typed);
    for (char *slash = relative.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return paths_beside(name.document->path, relative.text);
}

static bool read_file(Level *level, ShelvedModel *model, Node name, Path path) {
    ModelFile *file = &model->file;
    Error reason;
    bool opened =
        model_file_open(file, path.text, paths_beside(name.document->path, ".").text, &reason);
    LIST_PUSH(level->sources, arena_text(&level->arena, path.text));
    for (int i = 0; i < file->source_count; i++) {
        if (strcmp(file->sources[i], path.text) != 0)
            LIST_PUSH(level->sources, arena_text(&level->arena, file->sources[i]));
    }
    if (!opened && strcmp(name.document->path, path.text) == 0) {
        name.document->failed = true; // the model stands for the level, so it is named once
        return error_set(name.document->error, "%s", reason.text);
    }
    if (!opened)
        return node_fail(name, "%s", reason.text);
    level->fingerprint =
        hash_bytes(level->fingerprint, &file->fingerprint, sizeof file->fingerprint);
    model->textures = memory_zeroed((size_t)file->image_count, sizeof *model->textures);
    for (int i = 0; i < file->image_count; i++)
        model->textures[i] = TEXTURE_NONE;
    return true;
}

ShelvedModel *model_shelf_open(ModelShelf *shelf, Node name) {
    const char *typed = node_text(name, "");
    if (!*typed)
        node_fail(name, "should be a model file's path, such as \"mascot.glb\"");
    if (!node_ok(name))
        return NULL;
    Path path = locate(name, typed), real;
    if (!realpath(path.text, real.text))
        real = path;
    LIST_EACH (known, shelf->models) {
        if ((*known)->textures && strcmp((*known)->real_path.text, real.text) == 0)
            return *known;
    }
    ShelvedModel *model = memory_zeroed(1, sizeof *model);
    model->real_path = real;
    LIST_PUSH(shelf->models, model);
    return read_file(shelf->level, model, name, path) ? model : NULL;
}

int model_shelf_texture(ModelShelf *shelf, ShelvedModel *model, int image) {
    if (image == MODEL_NO_IMAGE)
        return TEXTURE_NONE;
    if (model->textures[image] == TEXTURE_NONE) {
        Level *level = shelf->level;
        Image copy = model->file.images[image];
        copy.rgba =
            arena_copy(&level->arena, copy.rgba, (size_t)copy.width * (size_t)copy.height, 4);
        model->textures[image] = level->textures.count;
        LIST_PUSH(level->textures, (Texture){.image = copy, .repeats = true});
    }
    return model->textures[image];
}

void model_shelf_close(ModelShelf *shelf) {
    LIST_EACH (model, shelf->models) {
        model_file_close(&(*model)->file);
        free((*model)->textures);
        free(*model);
    }
    LIST_FREE(shelf->models);
    LIST_FREE(shelf->unsized);
}
