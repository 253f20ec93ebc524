#include "level/json/catalog.h"

#include "core/hash.h"
#include "platform/disk.h"
#include "platform/paths.h"

#include <string.h>

enum { MOST_VARIANTS = 2000 };

static int build_kind(Catalog *catalog, NameEntry *entry) {
    for (int i = 0; entry->built < 0 && catalog->inner.count > 0 && i < catalog->built.count; i++) {
        const BuiltKind *built = &catalog->built.items[i];
        if (built->definition == entry->node.value && built->scale == catalog->parts.scale)
            entry->built = built->kind;
    }
    Kind kind;
    if (entry->built < 0 && kind_read(&catalog->parts, entry->node, &kind)) {
        entry->built = catalog->level->kinds.count;
        LIST_PUSH(catalog->level->kinds, kind);
        if (catalog->scope.names_shipped) // a level's own kinds are built before those are named
            LIST_PUSH(catalog->built,
                      (BuiltKind){entry->node.value, catalog->parts.scale, entry->built});
    }
    return entry->built;
}

static bool build_own_kind(Node definition, void *context) {
    Catalog *catalog = context;
    return build_kind(catalog, name_table_find(&catalog->scope.names, definition.key)) >= 0;
}

static bool open_scope(Catalog *catalog, const BaseChain *base_chain, double outer_scale) {
    Level *level = catalog->level;
    double scale = 1;
    BASE_CHAIN_EACH (root, base_chain) {
        if (strcmp(root->document->path, level->path) != 0)
            LIST_PUSH(level->base_paths, arena_text(&level->arena, root->document->path));
        const char *json = node_json(*root);
        level->fingerprint = hash_bytes(level->fingerprint, json, strlen(json));
        scale = node_number(node_get(*root, "scale"), (Range){0.001, 1000}, scale);
    }
    catalog->parts.scale = outer_scale * scale;
    catalog->scope = (CatalogScope){.ground.level = level, .scale = catalog->parts.scale};
    for (int i = 0; i < base_chain->count && base_chain_ok(base_chain); i++) {
        name_table_add(&catalog->scope.names, node_get(base_chain->roots[i], "kinds"));
        if (base_chain->scenes[i])
            model_cache_borrow(&catalog->models, &base_chain->scenes[i]->file);
    }
    BASE_CHAIN_EACH (root, base_chain) {
        if (!catalog->is_excerpt)
            node_each_member(node_get(*root, "kinds"), build_own_kind, catalog);
    }
    return base_chain_ok(base_chain);
}

static void close_scope(CatalogScope *scope) {
    ground_destroy(&scope->ground);
    name_table_destroy(&scope->names);
    name_table_destroy(&scope->paths);
}

bool catalog_open(Catalog *catalog, Level *level, const BaseChain *base_chain,
                  const ShippedKinds *lent) {
    *catalog = (Catalog){.level = level,
                         .models.level = level,
                         .shipped = lent ? *lent : (ShippedKinds){0},
                         .is_excerpt = lent};
    catalog->parts = (PartReader){.arena = &level->arena,
                                  .palette = &catalog->palette,
                                  .textures = &level->textures,
                                  .sources = &level->sources,
                                  .models = &catalog->models};
    Document *document = base_chain->roots[0].document;
    document->failed |= !palette_open(&catalog->palette, document->error);
    return open_scope(catalog, base_chain, 1);
}

bool catalog_enter(Catalog *catalog, const BaseChain *base_chain, CatalogScope *outer) {
    *outer = catalog->scope;
    return open_scope(catalog, base_chain, outer->scale);
}

void catalog_leave(Catalog *catalog, const CatalogScope *outer) {
    close_scope(&catalog->scope);
    catalog->scope = *outer;
    catalog->parts.scale = outer->scale;
}

void catalog_close(Catalog *catalog) {
    if (!catalog->is_excerpt)
        level_close_shipped_kinds(&catalog->shipped);
    LIST_FREE(catalog->variants);
    LIST_FREE(catalog->built);
    close_scope(&catalog->scope);
    model_cache_close(&catalog->models);
    // An inner level that is written in place belongs to the files of the one before it.
    for (int i = catalog->inner.count - 1; i >= 0; i--) {
        InnerFiles *files = catalog->inner.items[i];
        base_chain_close(&files->base_chain);
        if (files->base_chain.roots[0].document == &files->document)
            document_close(&files->document);
        free(files);
    }
    LIST_FREE(catalog->inner);
    palette_close(&catalog->palette);
}

bool level_open_shipped_kinds(ShippedKinds *shipped, Error *error) {
    Path folder = paths_shared("assets/kinds");
    FolderListing files;
    disk_list(folder.text, &files);
    bool ok = true;
    for (int i = 0; i < files.count && ok; i++) {
        if (!paths_has_extension(files.names[i], ".json"))
            continue;
        Document *document = memory_zeroed(1, sizeof *document);
        LIST_PUSH(*shipped, document);
        ok = document_open(document, paths_join(folder.text, files.names[i]).text, error) &&
             node_expect_format(node_root(document), LEVEL_FORMAT);
    }
    disk_list_free(&files);
    return ok;
}

void level_close_shipped_kinds(ShippedKinds *shipped) {
    LIST_EACH (document, *shipped) {
        document_close(*document);
        free(*document);
    }
    LIST_FREE(*shipped);
}

static bool open_shipped(Catalog *catalog, Error *error) {
    catalog->scope.names_shipped = true;
    bool ok = catalog->shipped.count > 0 || level_open_shipped_kinds(&catalog->shipped, error);
    LIST_EACH (document, catalog->shipped)
        ok = ok && name_table_add(&catalog->scope.names, node_get(node_root(*document), "kinds"));
    return ok;
}

int catalog_find(Catalog *catalog, Node name) {
    const char *id = node_text(name, "");
    if (!node_ok(name))
        return -1;
    NameEntry *entry = name_table_find(&catalog->scope.names, id);
    if (!entry && !catalog->scope.names_shipped) {
        name.document->failed = !open_shipped(catalog, name.document->error);
        entry = name_table_find(&catalog->scope.names, id);
    }
    if (!entry)
        name_table_refuse(&catalog->scope.names, name, "kind", ": define it under \"kinds\"");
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
                          name_table_find(&catalog->scope.names, node_text(name, ""))->node, &kind);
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

// The kind at `index`, or a copy of it that has the surface and the feature of `model`.
static int find_acting_like(Catalog *catalog, Node cause, int index, const Kind *model) {
    const Kind *kinds = catalog->level->kinds.items;
    if (acts_alike(model, &kinds[index]))
        return index;
    LIST_EACH (variant, catalog->variants) {
        if (variant->original == index && variant->scale == 1 &&
            acts_alike(model, &kinds[variant->kind]))
            return variant->kind;
    }
    Kind kind = kinds[index];
    kind.surface = model->surface;
    kind.feature = model->feature;
    return add_variant(catalog, cause, (Variant){index, .scale = 1}, &kind);
}

int catalog_rescale(Catalog *catalog, Node name, int kind, double factor) {
    int index = catalog_find(catalog, name);
    Kind old = catalog->level->kinds.items[kind];
    if (index >= 0)
        index = find_scaled(catalog, name, index,
                            factor * old.radius_m / catalog->level->kinds.items[index].radius_m);
    return index < 0 ? -1 : find_acting_like(catalog, name, index, &old);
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
    Kind kind = catalog->level->kinds.items[index];
    kind.surface = surface_read(entry, catalog->parts.scale, kind.surface);
    kind.feature = feature_read_gate(entry, catalog->parts.scale, kind.feature);
    return find_acting_like(catalog, entry, index, &kind);
}

bool catalog_build_shipped(Catalog *catalog, Error *error) {
    bool built = open_shipped(catalog, error);
    LIST_EACH (entry, catalog->scope.names.entries)
        built = built && build_kind(catalog, entry) >= 0;
    return built;
}
