#include "view/world/place_tree.h"

enum {
    LEAF_SIZE = 16,
    PLACE_BITS = 13,
    SIZE_CLASSES = 32,
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS
};

// Its bits, each followed by a zero.
static uint32_t spread(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

// By size, in steps of four times, and then along a curve that keeps neighbours together.
static uint32_t key_of(PlaceSphere sphere, Bounds all) {
    vec3s size = bounds_size(all);
    vec3s place = glms_vec3_scale(glms_vec3_sub(sphere.centre, all.min),
                                  ((1 << PLACE_BITS) - 1) / fmaxf(fmaxf(size.x, size.z), FLT_MIN));
    int exponent;
    frexpf(sphere.radius_m, &exponent);
    return (uint32_t)((exponent + SIZE_CLASSES) / 2 % SIZE_CLASSES) << 2 * PLACE_BITS |
           spread((uint32_t)place.x) << 1 | spread((uint32_t)place.z);
}

// By their top halves. A radix sort takes a tenth of qsort's time over a million.
static uint64_t *sorted(uint64_t *entries, int count) {
    uint64_t *other = memory_resize(NULL, (size_t)count + 1, sizeof *other);
    for (int shift = 32; shift < 64; shift += DIGIT_BITS) {
        int starts[DIGITS + 1] = {0};
        for (int i = 0; i < count; i++)
            starts[(entries[i] >> shift & (DIGITS - 1)) + 1]++;
        for (int digit = 1; digit < DIGITS; digit++)
            starts[digit] += starts[digit - 1];
        for (int i = 0; i < count; i++)
            other[starts[entries[i] >> shift & (DIGITS - 1)]++] = entries[i];
        uint64_t *spare = entries;
        entries = other;
        other = spare;
    }
    free(other);
    return entries;
}

static PlaceNode joined(PlaceNode a, PlaceNode b) {
    return (PlaceNode){{glms_vec3_minv(a.centres.min, b.centres.min),
                        glms_vec3_maxv(a.centres.max, b.centres.max)},
                       glm_max(a.largest_m, b.largest_m)};
}

void place_tree_build(PlaceTree *tree, int count,
                      PlaceSphere (*sphere_of)(const void *context, int number),
                      const void *context) {
    PlaceSphere *spheres = memory_resize(NULL, (size_t)count + 1, sizeof *spheres);
    uint64_t *entries = memory_resize(NULL, (size_t)count + 1, sizeof *entries);
    Bounds all = bounds_empty();
    for (int i = 0; i < count; i++)
        all = bounds_including(all, (spheres[i] = sphere_of(context, i)).centre);
    for (int i = 0; i < count; i++)
        entries[i] = (uint64_t)key_of(spheres[i], all) << 32 | (uint32_t)i;
    entries = sorted(entries, count);

    int leaves = 1;
    while (leaves * LEAF_SIZE < count)
        leaves *= 2;
    LIST_RESERVE(tree->order, count);
    LIST_RESERVE(tree->nodes, 2 * leaves);
    tree->order.count = count;
    tree->nodes.count = 2 * leaves;
    PlaceNode *nodes = tree->nodes.items;
    for (int leaf = leaves; leaf < 2 * leaves; leaf++)
        nodes[leaf] = (PlaceNode){bounds_empty(), -1};
    for (int i = 0; i < count; i++) {
        PlaceSphere sphere = spheres[tree->order.items[i] = (int)(uint32_t)entries[i]];
        PlaceNode *leaf = &nodes[leaves + i / LEAF_SIZE];
        *leaf = joined(*leaf, (PlaceNode){{sphere.centre, sphere.centre}, sphere.radius_m});
    }
    for (size_t node = (size_t)leaves - 1; node > 0; node--)
        nodes[node] = joined(nodes[2 * node], nodes[2 * node + 1]);
    free(spheres);
    free(entries);
}

static void search(PlaceTree *tree, const Scene *scene, int index) {
    const PlaceNode *node = &tree->nodes.items[index];
    int leaf = index - tree->nodes.count / 2;
    if (node->largest_m < 0 || !scene_may_show(scene, node->centres, node->largest_m))
        return;
    for (int child = 0; child < 2 && leaf < 0; child++)
        search(tree, scene, 2 * index + child);
    for (int i = leaf * LEAF_SIZE; leaf >= 0 && i < (leaf + 1) * LEAF_SIZE && i < tree->order.count;
         i++)
        LIST_PUSH(tree->found, tree->order.items[i]);
}

void place_tree_search(PlaceTree *tree, const Scene *scene) {
    tree->found.count = 0;
    search(tree, scene, 1);
}

void place_tree_destroy(PlaceTree *tree) {
    LIST_FREE(tree->order);
    LIST_FREE(tree->nodes);
    LIST_FREE(tree->found);
}
