#include "level/json/catalog.h"

#include "platform/disk.h"
#include "platform/paths.h"

#include <string.h>

enum { MOST_VARIANTS = 2000 };

static int build_kind(Catalog *catalog, NameEntry *entry) {
    Kind kind;
    if (entry->built < 0 && kind_read(&catalog->parts, entry->node, &kind)) {
        entry->built = catalog->level->kinds.count;
        LIST_PUSH(catalog->level->kinds, kind);
    }
    return entry->built;
}

static bool build_own_kind(Node definition, void *context) {
    Catalog *catalog = context;
    return build_kind(catalog, name_table_find(&catalog->names, definition.key)) >= 0;
}

bool catalog_open(Catalog *catalog, Level *level, const BaseChain *base_chain, double scale) {
    *catalog = (Catalog){.level = level, .models.level = level, .ground.level = level};
    catalog->parts = (PartReader){&level->arena,
                                  &catalog->palette,
                                  &level->textures,
                                  scale,
                                  0,
                                  0,
                                  &level->sources,
                                  &catalog->models,
                                  NULL};
    Document *document = base_chain->roots[0].document;
    document->failed |= !palette_open(&catalog->palette, document->error);
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++) {
        name_table_add(&catalog->names, node_get(base_chain->roots[i], "kinds"));
        if (base_chain->scenes[i])
            model_cache_borrow(&catalog->models, &base_chain->scenes[i]->file);
    }
    BASE_CHAIN_EACH(root, base_chain)
    node_each_member(node_get(*root, "kinds"), build_own_kind, catalog);
    return base_chain_ok(base_chain);
}

void catalog_close(Catalog *catalog) {
    LIST_EACH (document, catalog->shipped) {
        document_close(*document);
        free(*document);
    }
    LIST_FREE(catalog->shipped);
    LIST_FREE(catalog->variants);
    ground_destroy(&catalog->ground);
    name_table_destroy(&catalog->names);
    name_table_destroy(&catalog->paths);
    model_cache_close(&catalog->models);
    palette_close(&catalog->palette);
}

static bool open_shipped_file(Catalog *catalog, const char *path, Error *error) {
    Document *document = memory_zeroed(1, sizeof *document);
    LIST_PUSH(catalog->shipped, document);
    return document_open(document, path, error) &&
           node_expect_format(node_root(document), LEVEL_FORMAT) &&
           name_table_add(&catalog->names, node_get(node_root(document), "kinds"));
}

static bool open_shipped(Catalog *catalog, Error *error) {
    catalog->shipped_opened = true;
    Path folder = paths_shared("assets/kinds");
    FolderListing files;
    disk_list(folder.text, &files);
    bool ok = true;
    for (int i = 0; i < files.count && ok; i++) {
        if (paths_has_extension(files.names[i], ".json"))
            ok = open_shipped_file(catalog, paths_join(folder.text, files.names[i]).text, error);
    }
    disk_list_free(&files);
    return ok;
}

int catalog_find(Catalog *catalog, Node name) {
    const char *id = node_text(name, "");
    if (!node_ok(name))
        return -1;
    NameEntry *entry = name_table_find(&catalog->names, id);
    if (!entry && !catalog->shipped_opened) {
        name.document->failed = !open_shipped(catalog, name.document->error);
        entry = name_table_find(&catalog->names, id);
    }
    if (!entry)
        name_table_refuse(&catalog->names, name, "kind", ": define it under \"kinds\"");
    // A fault in a shipped file has already been put into words, at its own place.
    int index = entry && node_ok(name) ? build_kind(catalog, entry) : -1;
    name.document->failed |= index < 0;
    return index;
}

static int add_variant(Catalog *catalog, Node cause, Variant variant, const Kind *kind) {
    if (catalog->variants.count == MOST_VARIANTS) {
        node_fail(
            cause,
            "goes over the limit of 2,000 different scales and surfaces: let entries share them");
        return -1;
    }
    variant.kind = catalog->level->kinds.count;
    LIST_PUSH(catalog->level->kinds, *kind);
    LIST_PUSH(catalog->variants, variant);
    return variant.kind;
}

// It is built afresh, so that its collider, volume and meshes are those of a kind written that
// size.
static int find_scaled(Catalog *catalog, Node name, int original, double scale) {
    LIST_EACH (variant, catalog->variants) {
        if (variant->original == original && variant->scale == scale)
            return variant->kind;
    }
    double level_scale = catalog->parts.scale;
    int unsized_count = catalog->models.unsized.count;
    Kind kind;
    catalog->parts.scale *= scale;
    bool read = kind_read(&catalog->parts,
                          name_table_find(&catalog->names, node_text(name, ""))->node, &kind);
    catalog->parts.scale = level_scale;
    catalog->models.unsized.count = unsized_count; // its size is meant
    kind.feature = catalog->level->kinds.items[original].feature;
    kind.surface = catalog->level->kinds.items[original].surface;
    name.document->failed |= !read;
    return read ? add_variant(catalog, name, (Variant){original, .scale = scale}, &kind) : -1;
}

static bool acts_alike(const Kind *a, const Kind *b) {
    return surface_is_same(a->surface, b->surface) &&
           a->feature.opens_at_m == b->feature.opens_at_m;
}

int catalog_find_as(Catalog *catalog, Node name, Node entry) {
    int index = catalog_find(catalog, name);
    Node scale_node = node_get(entry, "scale");
    if (node_is_list(scale_node))
        node_fail(scale_node, "a kind is scaled by one number: to stretch it, scale its parts");
    double scale = node_number(scale_node, (Range){0.001, 1000}, 1);
    if (index >= 0 && scale != 1)
        index = find_scaled(catalog, name, index, scale);
    if (index < 0)
        return -1;
    const Kind *kinds = catalog->level->kinds.items;
    Kind kind = kinds[index];
    kind.surface = surface_read(entry, catalog->parts.scale, kind.surface);
    kind.feature = feature_read_gate(entry, catalog->parts.scale, kind.feature);
    if (acts_alike(&kind, &kinds[index]))
        return index;
    LIST_EACH (variant, catalog->variants) {
        if (variant->original == index && variant->scale == 1 &&
            acts_alike(&kind, &kinds[variant->kind]))
            return variant->kind;
    }
    return add_variant(catalog, entry, (Variant){index, .scale = 1}, &kind);
}

bool catalog_build_shipped(Catalog *catalog, Error *error) {
    bool built = open_shipped(catalog, error);
    LIST_EACH (entry, catalog->names.entries)
        built = built && build_kind(catalog, entry) >= 0;
    return built;
}
