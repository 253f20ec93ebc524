#include "level/model/details.h"

#include "level/model/disk_cache.h"
#include "platform/libc.h"

#include <assert.h>
#include <meshoptimizer.h>
#include <string.h>

// A level may stray by a pixel where the kind's radius covers `drawn_px`. One that is still over
// its triangles, as seams in a texture can leave it, is cut down with no regard for seams. The
// finest is the model itself unless that is over.
static const struct {
    float drawn_px;
    int triangles;
} DETAILS[FIGURINE_DETAIL_LEVELS] = {
    {2000, 150000}, {160, 20000}, {60, 4000}, {24, 800}, {10, 200}};

static const float ROUGH_PX = 3, WORTH_KEEPING = 0.85f;

// Vertices that differ only in their normals are twins. The simplifier sees one of each, or it
// would take every edge of a faceted model for a seam.
typedef struct {
    const Baking *baking;
    uint32_t *first_twin, *next_twin; // the second leads round a ring
    IndexList indices;                // of every level so far
    IndexList welded, simpler;
    LIST(vec3s) positions;
    IndexList originals; // of `positions`
    uint32_t *local;     // for each vertex: its place in `positions` plus one, or 0
} Reducer;

static void find_twins(Reducer *reducer) {
    const Baking *baking = reducer->baking;
    const ModelVertex *vertices = baking->vertices;
    size_t count = (size_t)baking->vertex_count;
    struct meshopt_Stream streams[] = {
        {&vertices->position, sizeof(vec3s), sizeof *vertices},
        {&vertices->uv, sizeof(vec2s), sizeof *vertices},
        {&vertices->color, sizeof(Color), sizeof *vertices},
        {baking->skinning, sizeof(Skinning), sizeof(Skinning)},
    };
    uint32_t *groups = memory_zeroed(count, sizeof *groups);
    size_t group_count = meshopt_generateVertexRemapMulti(groups, baking->indices.items,
                                                          (size_t)baking->indices.count, count,
                                                          streams, baking->skinning ? 4 : 3);
    uint32_t *firsts = memory_zeroed(group_count, sizeof *firsts); // each plus one
    reducer->next_twin = memory_zeroed(count, sizeof(uint32_t));
    for (uint32_t i = 0; i < count; i++) {
        if (groups[i] >= group_count)
            continue; // no triangle uses it
        uint32_t *first = &firsts[groups[i]];
        *first = *first ? *first : i + 1;
        reducer->next_twin[i] = i;
        groups[i] = *first - 1;
        reducer->next_twin[i] = reducer->next_twin[groups[i]];
        reducer->next_twin[groups[i]] = i;
    }
    reducer->first_twin = groups;
    free(firsts);
}

// Numbers the section's vertices from 0, so that the work goes with its size and not the model's.
static void isolate(Reducer *reducer, const uint32_t *indices, int count) {
    reducer->welded.count = reducer->positions.count = reducer->originals.count = 0;
    LIST_RESERVE(reducer->welded, count);
    LIST_RESERVE(reducer->simpler, count);
    for (int i = 0; i < count; i++) {
        uint32_t vertex = reducer->first_twin[indices[i]];
        if (!reducer->local[vertex]) {
            LIST_PUSH(reducer->positions, reducer->baking->vertices[vertex].position);
            LIST_PUSH(reducer->originals, vertex);
            reducer->local[vertex] = (uint32_t)reducer->originals.count;
        }
        reducer->welded.items[reducer->welded.count++] = reducer->local[vertex] - 1;
    }
    LIST_EACH (vertex, reducer->originals)
        reducer->local[*vertex] = 0;
}

static uint32_t twin_facing(const Reducer *reducer, uint32_t first, vec3s normal) {
    enum { MOST_TRIED = 32 };
    const ModelVertex *vertices = reducer->baking->vertices;
    uint32_t best = first, twin = reducer->next_twin[first];
    for (int tried = 0; twin != first && tried < MOST_TRIED; tried++) {
        if (glms_vec3_dot(glms_vec3_sub(vertices[twin].normal, vertices[best].normal), normal) > 0)
            best = twin;
        twin = reducer->next_twin[twin];
    }
    return best;
}

static void add_triangles(Reducer *reducer, const uint32_t *corners, size_t count) {
    const vec3s *at = reducer->positions.items;
    for (const uint32_t *end = corners + count; corners < end; corners += 3) {
        vec3s normal = glms_vec3_cross(glms_vec3_sub(at[corners[1]], at[corners[0]]),
                                       glms_vec3_sub(at[corners[2]], at[corners[0]]));
        for (int i = 0; i < 3; i++)
            LIST_PUSH(reducer->indices,
                      twin_facing(reducer, reducer->originals.items[corners[i]], normal));
    }
}

// Adds a simpler copy of what was isolated, stopping early at `enough` indices.
static void add_simplified(Reducer *reducer, float error_m, size_t enough, size_t most) {
    const float *positions = reducer->positions.items->raw;
    size_t vertex_count = (size_t)reducer->positions.count;
    float error =
        error_m / fmaxf(meshopt_simplifyScale(positions, vertex_count, sizeof(vec3s)), error_m);
    uint32_t *result = reducer->simpler.items;
    size_t count = meshopt_simplify(result, reducer->welded.items, (size_t)reducer->welded.count,
                                    positions, vertex_count, sizeof(vec3s), enough, error, 0, NULL);
    if (count > most) {
#if MESHOPTIMIZER_VERSION >= 250 // which added `vertex_lock`
        count =
            meshopt_simplifySloppy(reducer->welded.items, result, count, positions, vertex_count,
                                   sizeof(vec3s), NULL, most, ROUGH_PX * error, NULL);
#else
        count = meshopt_simplifySloppy(reducer->welded.items, result, count, positions,
                                       vertex_count, sizeof(vec3s), most, ROUGH_PX * error, NULL);
#endif
        result = reducer->welded.items;
    }
    add_triangles(reducer, result, count);
}

static int index_count_of(FigurineDetail detail) {
    int count = 0;
    for (int i = 0; i < detail.section_count; i++)
        count += detail.sections[i].index_count;
    return count;
}

// Gives `finer` itself where little would be saved, or nothing left.
static FigurineDetail reduce(Reducer *reducer, FigurineDetail finer, int level, float radius_m,
                             Arena *arena) {
    FigurineSection *sections = arena_alloc(arena, (size_t)finer.section_count, sizeof *sections);
    FigurineDetail detail = {sections, 0};
    int start = reducer->indices.count, finer_count = index_count_of(finer);
    double share = fmin(3.0 * DETAILS[level].triangles / finer_count, 1);
    for (int i = 0; i < finer.section_count; i++) {
        FigurineSection section = finer.sections[i];
        isolate(reducer, reducer->indices.items + section.first_index, section.index_count);
        size_t most = (size_t)ceil(share * section.index_count);
        section.first_index = reducer->indices.count;
        add_simplified(reducer, radius_m / DETAILS[level].drawn_px, level == 0 ? most : 0, most);
        section.index_count = reducer->indices.count - section.first_index;
        if (section.index_count > 0)
            sections[detail.section_count++] = section;
    }
    int count = reducer->indices.count - start;
    if (count > 0 && (float)count < WORTH_KEEPING * (float)finer_count)
        return detail;
    reducer->indices.count = start;
    return finer;
}

static void *kept_of(Arena *arena, const void *items, size_t size, const IndexList *kept) {
    char *copy = items ? arena_alloc(arena, (size_t)kept->count, size) : NULL;
    for (int i = 0; items && i < kept->count; i++)
        memcpy(copy + (size_t)i * size, (const char *)items + kept->items[i] * size, size);
    return copy;
}

// Indices before the finest level's are of a model that was too fine to draw.
static void pack(Reducer *reducer, Arena *arena, Figurine *figurine) {
    int dropped = figurine->details[0].sections[0].first_index;
    figurine->index_count = reducer->indices.count - dropped;
    uint32_t *indices = arena_alloc(arena, (size_t)figurine->index_count, sizeof *indices);
    IndexList *kept = &reducer->originals;
    kept->count = 0;
    for (int i = 0; i < figurine->index_count; i++) {
        uint32_t vertex = reducer->indices.items[dropped + i];
        if (!reducer->local[vertex]) {
            LIST_PUSH(*kept, vertex);
            reducer->local[vertex] = (uint32_t)kept->count;
        }
        indices[i] = reducer->local[vertex] - 1;
    }
    for (int level = 0; level < FIGURINE_DETAIL_LEVELS; level++) {
        FigurineDetail *detail = &figurine->details[level];
        FigurineSection *sections =
            arena_copy(arena, detail->sections, (size_t)detail->section_count, sizeof *sections);
        for (int i = 0; i < detail->section_count; i++)
            sections[i].first_index -= dropped;
        detail->sections = sections;
    }
    const Baking *baking = reducer->baking;
    figurine->indices = indices;
    figurine->vertex_count = kept->count;
    figurine->vertices = kept_of(arena, baking->vertices, sizeof(ModelVertex), kept);
    figurine->bound = kept_of(arena, baking->bound, sizeof(ModelVertex), kept);
    figurine->skinning = kept_of(arena, baking->skinning, sizeof(Skinning), kept);
}

static void reduce_all(Reducer *reducer, float radius_m, Arena *arena, Figurine *figurine) {
    find_twins(reducer);
    FigurineDetail detail = {reducer->baking->sections.items, reducer->baking->sections.count};
    assert(detail.sections);
    for (int level = 0; level < FIGURINE_DETAIL_LEVELS; level++) {
        if (level > 0 || index_count_of(detail) > 3 * DETAILS[0].triangles)
            detail = reduce(reducer, detail, level, radius_m, arena);
        figurine->details[level] = detail;
    }
}

// An entry is each level's count of sections, those sections, and the indices that were added.
static void keep_in_cache(uint64_t key, const Reducer *reducer, const Figurine *figurine) {
    char *bytes = NULL;
    size_t size = 0;
    FILE *entry = key ? open_memstream(&bytes, &size) : NULL;
    if (!entry)
        return;
    for (const FigurineDetail *detail = figurine->details;
         detail < figurine->details + FIGURINE_DETAIL_LEVELS; detail++) {
        fwrite(&detail->section_count, sizeof(int), 1, entry);
        fwrite(detail->sections, sizeof *detail->sections, (size_t)detail->section_count, entry);
    }
    int own_count = reducer->baking->indices.count;
    fwrite(reducer->indices.items + own_count, sizeof(uint32_t),
           (size_t)(reducer->indices.count - own_count), entry);
    fclose(entry);
    disk_cache_keep(key, bytes, size);
    free(bytes);
}

static bool find_in_cache(uint64_t key, Reducer *reducer, Arena *arena, Figurine *figurine) {
    FileData entry = disk_cache_find(key);
    if (!entry.bytes)
        return false;
    const char *next = entry.bytes;
    for (FigurineDetail *detail = figurine->details;
         detail < figurine->details + FIGURINE_DETAIL_LEVELS; detail++) {
        memcpy(&detail->section_count, next, sizeof(int));
        detail->sections = arena_copy(arena, next + sizeof(int), (size_t)detail->section_count,
                                      sizeof *detail->sections);
        next += sizeof(int) + (size_t)detail->section_count * sizeof *detail->sections;
    }
    size_t size = (size_t)(entry.bytes + entry.size - next);
    LIST_RESERVE(reducer->indices, reducer->indices.count + (int)(size / sizeof(uint32_t)));
    memcpy(reducer->indices.items + reducer->indices.count, next, size);
    reducer->indices.count += (int)(size / sizeof(uint32_t));
    free(entry.bytes);
    return true;
}

void details_build(Baking *baking, float radius_m, Arena *arena, Figurine *figurine) {
    Reducer reducer = {.baking = baking,
                       .indices = baking->indices,
                       .local = memory_zeroed((size_t)baking->vertex_count, sizeof(uint32_t))};
    // Sections hold the numbers of the level's textures.
    uint64_t key = baking_cache_key(baking, "details");
    LIST_EACH (section, baking->sections)
        key = disk_cache_key(key, &section->texture, sizeof section->texture);
    if (!find_in_cache(key, &reducer, arena, figurine)) {
        reduce_all(&reducer, radius_m, arena, figurine);
        keep_in_cache(key, &reducer, figurine);
    }
    pack(&reducer, arena, figurine);
    baking->indices = reducer.indices;
    free(reducer.first_twin);
    free(reducer.next_twin);
    free(reducer.local);
    LIST_FREE(reducer.welded);
    LIST_FREE(reducer.simpler);
    LIST_FREE(reducer.positions);
    LIST_FREE(reducer.originals);
}
