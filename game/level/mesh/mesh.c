#include "level/mesh/mesh.h"

#include "level/mesh/terrain_mesh.h"
#include "level/mesh/trim.h"

// Each level is used while the kind's radius is at least `from_px`, and is made as if it were
// `drawn_px`.
static const struct {
    float from_px, drawn_px;
} DETAILS[MESH_DETAIL_LEVELS] = {{135, 220}, {54, 72}, {24, 27}, {11, 12}, {0, 5}};

// The finest level has to bear a close look at the corner of a large thing: one pixel is at most
// this share of the starting ball.
static const float FINEST_PIXEL_D = 1.0f / 45;

// Trimming only saves drawing time, so a crowded level gives it up before it is slow to open.
enum { MOST_HIDING_PARTS = 4000, MOST_TESTS_A_MESH = 10000000, MOST_TESTS_A_LEVEL = 60000000 };

int mesh_detail_for(float radius_px) {
    int detail = 0;
    while (radius_px < DETAILS[detail].from_px)
        detail++;
    return detail;
}

typedef struct {
    MeshSet *set;
    const Rig *rig; // of the kind that is being packed, or NULL
    FaceSet faces;
    LIST(int) vertex_of; // each shared corner's, or -1
    LIST(uint32_t) face_vertices;
    int tests_left;
} MeshPacker;

static uint32_t add_vertex(const MeshPacker *packer, const Part *part, const Corner *corner) {
    MeshSet *set = packer->set;
    float bend = packer->rig ? skeleton_bend(packer->rig, part->bones, corner->position) : 0;
    LIST_PUSH(set->vertices, (MeshVertex){.position = corner->position,
                                          .uv = corner->uv,
                                          .bones = {part->bones[0], part->bones[1]},
                                          .bend = (uint8_t)roundf(255 * bend)});
    return (uint32_t)set->vertices.count - 1;
}

// A face is led by a corner that leads no other yet; failing that, by a copy of one.
static void pack_face(MeshPacker *packer, const Face *face) {
    MeshSet *set = packer->set;
    const Corner *corners = packer->faces.corners.items + face->first;
    LIST_RESERVE(packer->face_vertices, face->count);
    uint32_t *vertices = packer->face_vertices.items;
    int lead = -1;
    for (int i = face->count - 1; i >= 0; i--) {
        int *shared = corners[i].shared == FACE_OWN_CORNER
                          ? &(int){-1}
                          : &packer->vertex_of.items[corners[i].shared];
        *shared = *shared < 0 ? (int)add_vertex(packer, face->part, &corners[i]) : *shared;
        vertices[i] = (uint32_t)*shared;
        lead = set->vertices.items[vertices[i]].leads ? lead : i;
    }
    if (lead < 0)
        vertices[lead = 0] = add_vertex(packer, face->part, &corners[0]);

    MeshVertex *leader = &set->vertices.items[vertices[lead]];
    for (int axis = 0; axis < 3; axis++)
        leader->normal[axis] = (int8_t)roundf(face->normal.raw[axis] * 127);
    leader->leads = true;
    leader->color = face->part->color;
    leader->color.a =
        (face->part->tinted ? MESH_TINTED : 0) | (face->part->glows ? MESH_GLOWS : 0) |
        (face->part->shines ? MESH_SHINES : 0) | (face->part->is_lamp ? MESH_IS_LAMP : 0);
    for (int i = 2; i < face->count; i++) {
        LIST_PUSH(set->indices, vertices[lead]);
        LIST_PUSH(set->indices, vertices[(lead + i - 1) % face->count]);
        LIST_PUSH(set->indices, vertices[(lead + i) % face->count]);
    }
}

static Mesh pack_faces(MeshPacker *packer) {
    MeshSet *set = packer->set;
    Mesh mesh = {.first_section = set->sections.count, .first_vertex = set->vertices.count};
    for (packer->vertex_of.count = 0; packer->vertex_of.count < packer->faces.shared_count;)
        LIST_PUSH(packer->vertex_of, -1);
    LIST_EACH (first, packer->faces.faces) {
        if (first->count == 0)
            continue;
        MeshSection section = {first->part->texture, set->indices.count, 0};
        for (Face *face = first; face < packer->faces.faces.items + packer->faces.faces.count;
             face++) {
            if (face->count > 0 && face->part->texture == section.texture) {
                pack_face(packer, face);
                face->count = 0;
            }
        }
        section.index_count = set->indices.count - section.first_index;
        LIST_PUSH(set->sections, section);
        mesh.section_count++;
    }
    mesh.vertex_count = set->vertices.count - mesh.first_vertex;
    return mesh;
}

static float pixel_for(const Level *level, const Kind *kind, int detail) {
    float pixel_m = kind->radius_m / DETAILS[detail].drawn_px;
    bool has_ball = level->ball.diameter_m > 0;
    return detail == 0 && has_ball ? fminf(pixel_m, FINEST_PIXEL_D * (float)level->ball.diameter_m)
                                   : pixel_m;
}

// Takes faces that were made in the world's frame back to the kind's.
static void move_back(FaceSet *faces, Pose pose) {
    LIST_EACH (corner, faces->corners)
        corner->position =
            rotate_back(pose.rotation, glms_vec3_sub(corner->position, pose.position));
    LIST_EACH (face, faces->faces)
        face->normal = rotate_back(pose.rotation, face->normal);
}

// A bare part that is placed just once can also be trimmed by the bare parts round it: those of its
// own assembly, which never go without it. Returns each such kind's placement, and NULL for the
// others. `bare` is by assembly.
static const Placement **gather_bare_scenery(const Level *level, FaceSet *bare) {
    const Placement **only = memory_zeroed((size_t)level->kinds.count, sizeof *only);
    int *uses = memory_zeroed((size_t)level->kinds.count, sizeof *uses), part_count = 0;
    LIST_EACH (piece, level->scenery) {
        const Kind *kind = &level->kinds.items[piece->kind];
        only[piece->kind] = !kind->id && uses[piece->kind]++ == 0 ? piece : NULL;
        if (!kind->id && part_count + kind->part_count <= MOST_HIDING_PARTS) {
            faces_add_kind(&bare[piece->assembly], kind, piece->pose, pixel_for(level, kind, 0),
                           true);
            part_count += kind->part_count;
        }
    }
    free(uses);
    return only;
}

static void trim(MeshPacker *packer, const FaceSet *hiding, float pixel_m) {
    int allowed = packer->tests_left < MOST_TESTS_A_MESH ? packer->tests_left : MOST_TESTS_A_MESH;
    packer->tests_left -= allowed;
    trim_faces(&packer->faces, hiding, pixel_m, &allowed);
    packer->tests_left += allowed;
}

static void count_triangles(const MeshSet *set, Model *model) {
    const Figurine *figurine = model->kind->figurine;
    for (int detail = 0; detail < MESH_DETAIL_LEVELS; detail++) {
        Mesh *mesh = &model->meshes[detail];
        for (int i = 0; i < mesh->section_count; i++)
            mesh->triangles += set->sections.items[mesh->first_section + i].index_count / 3;
        for (int i = 0; figurine && i < figurine->details[detail].section_count; i++)
            mesh->triangles += figurine->details[detail].sections[i].index_count / 3;
    }
}

void mesh_add_level(MeshSet *set, const Level *level) {
    MeshPacker packer = {.set = set, .tests_left = MOST_TESTS_A_LEVEL};
    FaceSet *bare = memory_zeroed(1 + (size_t)level->assembly_count, sizeof *bare);
    const Placement **only = gather_bare_scenery(level, bare);
    for (int index = 0; index < level->kinds.count; index++) {
        const Kind *kind = &level->kinds.items[index];
        Model model = {.kind = kind};
        packer.rig = kind->rig;
        for (int i = 0; i < kind->part_count; i++) {
            model.is_live |= kind->parts[i].is_live;
            model.is_labelled |= kind->parts[i].texture != TEXTURE_NONE;
        }
        for (int detail = 0; detail < MESH_DETAIL_LEVELS; detail++) {
            bool in_place = only[index] && detail == 0;
            Pose pose = in_place ? only[index]->pose : pose_at(V3_ZERO);
            float pixel_m = pixel_for(level, kind, detail);
            if (kind->patch) {
                model.meshes[detail] = terrain_mesh_add(set, kind, detail, pixel_m);
                continue;
            }
            faces_clear(&packer.faces);
            faces_add_kind(&packer.faces, kind, pose, pixel_m, detail == 0);
            trim(&packer, in_place ? &bare[only[index]->assembly] : &packer.faces, pixel_m);
            move_back(&packer.faces, pose);
            model.meshes[detail] = pack_faces(&packer);
        }
        count_triangles(set, &model);
        LIST_PUSH(set->models, model);
    }
    free(only);
    for (int i = 0; i <= level->assembly_count; i++)
        faces_destroy(&bare[i]);
    free(bare);
    faces_destroy(&packer.faces);
    LIST_FREE(packer.vertex_of);
    LIST_FREE(packer.face_vertices);
}

void mesh_set_destroy(MeshSet *set) {
    LIST_FREE(set->vertices);
    LIST_FREE(set->indices);
    LIST_FREE(set->sections);
    LIST_FREE(set->models);
}
