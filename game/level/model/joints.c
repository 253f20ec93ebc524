#include "level/model/joints.h"

enum { NO_JOINT = -1 };

typedef struct {
    Joint *joints;
    int count;
} JointPalette;

// A rigid piece is skinned wholly to its node.
static Skinning skinning_of(const BakedPiece *piece, int vertex) {
    return piece->mesh->skinning ? piece->mesh->skinning[vertex] : (Skinning){.weights = {1}};
}

static Joint joint_of(const BakedPiece *piece, int joint) {
    return piece->mesh->skinning ? piece->mesh->joints[joint]
                                 : (Joint){piece->node, glms_mat4_identity()};
}

static bool is_same(const Joint *a, const Joint *b) {
    bool same = a->bone == b->bone;
    for (int column = 0; column < 4 && same; column++)
        same = glms_vec4_eqv(a->inverse_bind.col[column], b->inverse_bind.col[column]);
    return same;
}

static int find_or_add(JointPalette *palette, Joint joint) {
    for (int i = 0; i < palette->count; i++) {
        if (is_same(&palette->joints[i], &joint))
            return i;
    }
    if (palette->count == FIGURINE_MOST_JOINTS)
        return NO_JOINT;
    palette->joints[palette->count] = joint;
    return palette->count++;
}

// The joint that takes a vertex as it rests in the kind's frame.
static Joint joint_from_rest(const Baking *baking, int bone) {
    mat4s rest = glms_mat4_mul(baking->root, baking->rests[bone]);
    return (Joint){bone,
                   isnormal(glms_mat4_det(rest)) ? glms_mat4_inv(rest) : glms_mat4_identity()};
}

// `leaders` says which bone each one follows; with NULL, the joints are the file's own. Fails where
// the palette overflows.
static bool weigh_piece(Baking *baking, const BakedPiece *piece, const int *leaders,
                        JointPalette *palette) {
    const ModelMesh *mesh = piece->mesh;
    int *places = memory_zeroed((size_t)mesh->joint_count + 1, sizeof *places); // each plus one
    bool fits = true;
    for (int i = 0; i < mesh->vertex_count && fits; i++) {
        Skinning skinning = skinning_of(piece, i);
        for (int j = 0; j < RIG_MOST_WEIGHTS && fits; j++) {
            if (skinning.weights[j] == 0) {
                skinning.joints[j] = 0;
                continue;
            }
            int *place = &places[skinning.joints[j]];
            if (*place == 0) {
                Joint joint = joint_of(piece, skinning.joints[j]);
                *place =
                    1 + find_or_add(palette,
                                    leaders ? joint_from_rest(baking, leaders[joint.bone]) : joint);
            }
            fits = *place > 0;
            skinning.joints[j] = (uint16_t)(*place - 1);
        }
        int vertex = piece->first_vertex + i;
        baking->skinning[vertex] = skinning;
        baking->bound[vertex] = leaders ? baking->vertices[vertex] : mesh->vertices[i];
    }
    free(places);
    return fits;
}

static bool weigh(Baking *baking, const int *leaders, JointPalette *palette) {
    palette->count = 0;
    LIST_EACH (piece, baking->pieces) {
        if (!weigh_piece(baking, piece, leaders, palette))
            return false;
    }
    return true;
}

typedef struct {
    int bone;
    bool animated;
    double weight; // of all the vertices on it and below it
} Candidate;

static int by_importance(const void *first, const void *second) {
    const Candidate *a = first, *b = second;
    if (a->animated != b->animated)
        return a->animated - b->animated;
    return a->weight != b->weight ? (a->weight > b->weight) - (a->weight < b->weight)
                                  : b->bone - a->bone;
}

// Least important first. Marks the bones that vertices are weighted to.
static Candidate *rank_bones(const Baking *baking, const bool *animated, bool *used) {
    const Rig *rig = &baking->file->rig;
    Candidate *ranked = memory_zeroed((size_t)rig->bone_count, sizeof *ranked);
    LIST_EACH (piece, baking->pieces) {
        for (int i = 0; i < piece->mesh->vertex_count; i++) {
            Skinning skinning = skinning_of(piece, i);
            for (int j = 0; j < RIG_MOST_WEIGHTS; j++) {
                if (skinning.weights[j] > 0)
                    ranked[joint_of(piece, skinning.joints[j]).bone].weight += skinning.weights[j];
            }
        }
    }
    for (int i = 0; i < rig->bone_count; i++)
        used[i] = ranked[i].weight > 0;
    for (int i = rig->bone_count - 1; i >= 0; i--) {
        ranked[i] = (Candidate){i, animated[i], ranked[i].weight};
        if (rig->bones[i].parent >= 0)
            ranked[rig->bones[i].parent].weight += ranked[i].weight;
    }
    qsort(ranked, (size_t)rig->bone_count, sizeof *ranked, by_importance);
    return ranked;
}

static int leader_of(int *leaders, int bone) {
    while (leaders[bone] != bone)
        bone = leaders[bone] = leaders[leaders[bone]];
    return bone;
}

static int *choose_leaders(const Baking *baking, const bool *animated, int *stilled_count) {
    const Rig *rig = &baking->file->rig;
    bool *used = memory_zeroed((size_t)rig->bone_count, sizeof *used);
    Candidate *ranked = rank_bones(baking, animated, used);
    int *leaders = memory_zeroed((size_t)rig->bone_count, sizeof *leaders), used_count = 0;
    for (int i = 0; i < rig->bone_count; i++) {
        leaders[i] = i;
        used_count += used[i];
    }
    for (int i = 0; i < rig->bone_count && used_count > FIGURINE_MOST_JOINTS; i++) {
        int bone = ranked[i].bone, parent = rig->bones[bone].parent;
        if (parent < 0)
            continue;
        int leader = leaders[bone] = leader_of(leaders, parent);
        used_count -= used[bone] && used[leader];
        used[leader] |= used[bone];
        *stilled_count += used[bone] && animated[bone];
    }
    for (int i = 0; i < rig->bone_count; i++)
        leaders[i] = leader_of(leaders, i);
    free(ranked);
    free(used);
    return leaders;
}

int joints_bind(Baking *baking, const bool *animated, Joint joints[FIGURINE_MOST_JOINTS],
                int *stilled_count) {
    baking->bound = memory_zeroed((size_t)baking->vertex_count, sizeof *baking->bound);
    baking->skinning = memory_zeroed((size_t)baking->vertex_count, sizeof *baking->skinning);
    JointPalette palette = {joints, 0};
    *stilled_count = 0;
    if (!weigh(baking, NULL, &palette)) {
        int *leaders = choose_leaders(baking, animated, stilled_count);
        weigh(baking, leaders, &palette);
        free(leaders);
    }
    return palette.count;
}
