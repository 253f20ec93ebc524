#include "physics/tree.hpp"

#include <algorithm>
#include <cstdint>

namespace {

constexpr size_t REBUILD_FROM = 64;
constexpr int BITS_PER_AXIS = 21;

struct Keyed {
    uint64_t key;
    btDbvtNode *leaf;
};

// Allocated as btDbvt does it, since btDbvt frees them.
btDbvtNode *new_node() {
    return new (btAlignedAlloc(sizeof(btDbvtNode), 16)) btDbvtNode();
}

uint64_t spread_to_every_third_bit(uint64_t bits) {
    bits = (bits | bits << 32) & 0x001f00000000ffff;
    bits = (bits | bits << 16) & 0x001f0000ff0000ff;
    bits = (bits | bits << 8) & 0x100f00f00f00f00f;
    bits = (bits | bits << 4) & 0x10c30c30c30c30c3;
    return (bits | bits << 2) & 0x1249249249249249;
}

// Morton order: leaves that are close in space end up close in the list.
void sort_by_place(std::vector<Keyed> &leaves) {
    btDbvtVolume all = leaves[0].leaf->volume;
    for (const Keyed &keyed : leaves)
        Merge(all, keyed.leaf->volume, all);
    btVector3 lengths = all.Lengths();
    btScalar cells_per_unit =
        ((1 << BITS_PER_AXIS) - 2) / (lengths[lengths.maxAxis()] + SIMD_EPSILON);
    for (Keyed &keyed : leaves) {
        btVector3 cell = (keyed.leaf->volume.Center() - all.Mins()) * cells_per_unit;
        for (int axis = 0; axis < 3; axis++)
            keyed.key |= spread_to_every_third_bit(uint64_t(btMax(cell[axis], btScalar(0))))
                         << axis;
    }
    std::stable_sort(leaves.begin(), leaves.end(),
                     [](const Keyed &a, const Keyed &b) { return a.key < b.key; });
}

// Splits where the highest differing bit of the keys changes, which halves the space.
btDbvtNode *build(const Keyed *first, const Keyed *end) {
    if (end - first == 1)
        return first->leaf;
    const Keyed *middle = first + (end - first) / 2;
    if (uint64_t differing = first->key ^ end[-1].key) {
        uint64_t bit = uint64_t(1) << (63 - __builtin_clzll(differing));
        middle = std::partition_point(first, end, [bit](const Keyed &k) { return !(k.key & bit); });
    }
    btDbvtNode *node = new_node();
    node->childs[0] = build(first, middle);
    node->childs[1] = build(middle, end);
    node->childs[0]->parent = node->childs[1]->parent = node;
    Merge(node->childs[0]->volume, node->childs[1]->volume, node->volume);
    return node;
}

void take_leaves(btDbvtNode *node, std::vector<Keyed> &leaves) {
    if (node->isleaf()) {
        leaves.push_back({0, node});
        return;
    }
    take_leaves(node->childs[0], leaves);
    take_leaves(node->childs[1], leaves);
    btAlignedFree(node);
}

btScalar girth(const btDbvtVolume &box) {
    btVector3 lengths = box.Lengths();
    return lengths.x() + lengths.y() + lengths.z();
}

// btDbvt::insert would make a leaf of its own, and callers already hold this one.
void link_one(btDbvt &tree, btDbvtNode *leaf) {
    tree.m_leaves++;
    btDbvtNode **slot = &tree.m_root;
    while (*slot && (*slot)->isinternal()) {
        btDbvtNode *node = *slot;
        Merge(node->volume, leaf->volume, node->volume);
        btScalar growth[2];
        for (int i = 0; i < 2; i++) {
            btDbvtVolume merged;
            Merge(node->childs[i]->volume, leaf->volume, merged);
            growth[i] = girth(merged) - girth(node->childs[i]->volume);
        }
        slot = &node->childs[growth[1] < growth[0]];
    }
    btDbvtNode *sibling = *slot;
    *slot = sibling ? new_node() : leaf;
    if (!sibling)
        return;
    btDbvtNode *pair = *slot;
    pair->parent = sibling->parent;
    pair->childs[0] = sibling;
    pair->childs[1] = leaf;
    sibling->parent = leaf->parent = pair;
    Merge(sibling->volume, leaf->volume, pair->volume);
}

} // namespace

Tree::~Tree() {
    for (btDbvtNode *leaf : pending)
        btAlignedFree(leaf);
}

btDbvtNode *Tree::insert(const btDbvtVolume &box, int item) {
    btDbvtNode *leaf = new_node();
    leaf->volume = box;
    leaf->dataAsInt = item;
    pending.push_back(leaf);
    return leaf;
}

void Tree::remove(btDbvtNode *leaf) {
    link_pending();
    linked.remove(leaf);
}

void Tree::move(btDbvtNode *leaf, btDbvtVolume box) {
    link_pending();
    linked.update(leaf, box);
}

const btDbvtNode *Tree::root() {
    link_pending();
    return linked.m_root;
}

void Tree::link_pending() {
    if (pending.size() < REBUILD_FROM || pending.size() < size_t(linked.m_leaves) / 8) {
        for (btDbvtNode *leaf : pending)
            link_one(linked, leaf);
        pending.clear();
        return;
    }
    std::vector<Keyed> leaves;
    leaves.reserve(pending.size() + size_t(linked.m_leaves));
    if (linked.m_root)
        take_leaves(linked.m_root, leaves);
    for (btDbvtNode *leaf : pending)
        leaves.push_back({0, leaf});
    pending.clear();
    sort_by_place(leaves);
    linked.m_root = build(leaves.data(), leaves.data() + leaves.size());
    linked.m_root->parent = nullptr;
    linked.m_leaves = int(leaves.size());
}
