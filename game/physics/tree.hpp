// A tree of bounding boxes (Bullet's btDbvt) that is built in one go when many leaves arrive
// together. Inserting them one by one would be slower, and lopsided for a row or a grid.
#pragma once

#include <BulletCollision/BroadphaseCollision/btDbvt.h>

#include <vector>

class Tree {
public:
    ~Tree();

    btDbvtNode *insert(const btDbvtVolume &box, int item);
    void remove(btDbvtNode *leaf);
    void move(btDbvtNode *leaf, btDbvtVolume box);
    const btDbvtNode *root();

private:
    void link_pending();

    btDbvt linked;
    std::vector<btDbvtNode *> pending;
};

// Calls `visit(item)` for each leaf whose box, and every box above it, passes `wanted(box)`.
template <typename Wanted, typename Visit>
void tree_walk(const btDbvtNode *node, const Wanted &wanted, const Visit &visit) {
    for (; node && wanted(node->volume); node = node->childs[1]) {
        if (node->isleaf()) {
            visit(node->dataAsInt);
            return;
        }
        tree_walk(node->childs[0], wanted, visit);
    }
}

// The same, with the child that is nearer to `point` first.
template <typename Wanted, typename Visit>
void tree_walk_from(const btVector3 &point, const btDbvtNode *node, const Wanted &wanted,
                    const Visit &visit) {
    while (node && wanted(node->volume)) {
        if (node->isleaf()) {
            visit(node->dataAsInt);
            return;
        }
        int nearer = node->childs[1]->volume.Center().distance2(point) <
                     node->childs[0]->volume.Center().distance2(point);
        tree_walk_from(point, node->childs[nearer], wanted, visit);
        node = node->childs[!nearer];
    }
}
