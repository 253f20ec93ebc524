#include "level/json/family.h"

#include "level/json/name_table.h"
#include "platform/libc.h"
#include "platform/paths.h"

static Family of_names(Arena *arena, Node names) {
    Family family = {.ids = arena_alloc(arena, (size_t)node_count(names), sizeof *family.ids)};
    NODE_EACH (name, names)
        family.ids[family.count++] = arena_text(arena, node_text(name, ""));
    return family;
}

static Family read_shipped(Arena *arena, Node name) {
    Document document;
    NameTable families = {0};
    Family family = {0};
    if (document_open(&document, paths_shared("assets/families.json").text, name.document->error) &&
        node_expect_format(node_root(&document), LEVEL_FORMAT))
        name_table_add(&families, node_get(node_root(&document), "families"));
    name.document->failed |= document.failed;
    const NameEntry *entry = name_table_find(&families, node_text(name, ""));
    if (entry) {
        family = of_names(arena, entry->node);
        family.name = arena_text(arena, entry->node.key);
    } else {
        name_table_refuse(&families, name, "family",
                          ": or list its kinds, as [\"apple\", \"pear\"]");
    }
    name_table_destroy(&families);
    document_close(&document);
    return family;
}

Family family_read(Catalog *catalog, Node family) {
    if (!node_is_list(family))
        return read_shipped(&catalog->level->arena, family);
    NODE_EACH (name, family)
        catalog_find(catalog, name);
    return of_names(&catalog->level->arena, family);
}

bool family_holds(const Family *family, const Kind *kind) {
    for (int i = 0; i < family->count && kind->id; i++) {
        if (strcasecmp(family->ids[i], kind->id) == 0)
            return true;
    }
    return false;
}
