#include "level/json/assembly.h"

#include "level/mesh/collider.h"

enum { MOST_PARTS = 240, MOST_SOLID_PARTS = 16, MOST_PARTS_MEASURED = 200000, TERRAIN_BLOCKS = 2 };

typedef struct {
    Part part;
    float size_m;
    int order;
} SizedPart;
typedef LIST(SizedPart) SizedParts;

static float size_of(const Part *part) {
    Arena scratch = {0};
    ConvexList convexes = {0};
    collider_add_part(part, &scratch, &convexes);
    vec3s size = bounds_size(collider_bounds(convexes.items, convexes.count));
    LIST_FREE(convexes);
    arena_destroy(&scratch);
    return sqrtf(size.x * size.y + size.y * size.z + size.z * size.x);
}

static void add_part(SizedParts *parts, Part part, Pose pose) {
    part.pose = pose_combine(pose, part.pose);
    LIST_PUSH(*parts, (SizedPart){part, size_of(&part), parts->count});
}

// A few blocks stand for a patch of terrain, each as high as its middle.
static void add_patch(SizedParts *parts, const Kind *kind, Pose pose) {
    const TerrainPatch *patch = kind->patch;
    const int cells = TERRAIN_PATCH_CELLS / TERRAIN_BLOCKS;
    vec2s width = glms_vec2_scale(patch->terrain->cell_m, (float)cells);
    float base_y = patch->terrain->bounds.min.y - width.x / 4;
    for (int i = 0; i < TERRAIN_BLOCKS * TERRAIN_BLOCKS; i++) {
        vec3s top =
            terrain_point(patch->terrain, patch->column + i % TERRAIN_BLOCKS * cells + cells / 2,
                          patch->row + i / TERRAIN_BLOCKS * cells + cells / 2);
        add_part(
            parts,
            (Part){pose_at(glms_vec3_sub(v3(top.x, (top.y + base_y) / 2, top.z), kind->centre)),
                   {SHAPE_BOX, .size = v3(width.x, top.y - base_y, width.y)},
                   GLMS_VEC3_ONE,
                   patch->terrain->colors[0],
                   TEXTURE_NONE,
                   .solid = true},
            pose);
    }
}

static void add_piece(SizedParts *parts, const Kind *kind, Color tint, Pose pose) {
    if (kind->patch)
        add_patch(parts, kind, pose);
    for (int i = 0; i < kind->part_count && parts->count < MOST_PARTS_MEASURED; i++) {
        Part part = kind->parts[i];
        part.color = !part.tinted ? part.color : tint.a ? tint : kind_tint(kind, 0);
        part.texture = part.is_live ? TEXTURE_NONE : part.texture;
        part.tinted = part.is_live = part.is_water = false;
        part.bones[0] = part.bones[1] = 0;
        add_part(parts, part, pose);
    }
}

static int largest_first(const void *left, const void *right) {
    const SizedPart *a = left, *b = right;
    return a->size_m != b->size_m ? (a->size_m < b->size_m ? 1 : -1) : a->order - b->order;
}

static Kind kind_of_largest(const Assembler *assembler, SizedParts sized) {
    qsort(sized.items, (size_t)sized.count, sizeof *sized.items, largest_first);
    PartList parts = {0};
    int solid_count = 0;
    for (int i = 0; i < sized.count && i < MOST_PARTS; i++) {
        Part *part = &sized.items[i].part;
        part->solid = part->solid && solid_count++ < MOST_SOLID_PARTS;
        LIST_PUSH(parts, *part);
    }
    Kind kind = kind_of_bare_parts(&assembler->catalog->parts, assembler->becomes, parts);
    LIST_FREE(parts);
    return kind;
}

// Returns the pose of its centre. Parts and a model cannot be one kind, so the larger stands for
// all.
static Pose make_kind(Assembler *assembler, int first_piece, Pose frame) {
    Level *level = assembler->catalog->level;
    SizedParts parts = {0};
    const Placement *model = NULL;
    float model_m = 0;
    for (int i = first_piece; i < level->scenery.count; i++) {
        const Placement *piece = &level->scenery.items[i];
        const Kind *kind = &level->kinds.items[piece->kind];
        if (piece->assembly != level->assembly_count)
            continue;
        add_piece(&parts, kind, piece->tint, pose_combine(pose_inverse(frame), piece->pose));
        if (kind->figurine && kind->radius_m > model_m) {
            model = piece;
            model_m = kind->radius_m;
        }
    }
    Kind kind = parts.count > 0 ? kind_of_largest(assembler, parts) : (Kind){0};
    Pose pose = pose_combine(frame, pose_at(kind.centre));
    if (model && model_m > kind.radius_m) {
        kind = level->kinds.items[model->kind];
        kind.surface = SURFACE_USUAL;
        pose = model->pose;
    }
    LIST_FREE(parts);
    if (kind.radius_m == 0)
        node_fail(assembler->becomes, "there is no scenery here to become a prop: add some");
    vec3s size = bounds_size(kind.bounds);
    kind.volume_m3 = (double)size.x * size.y * size.z;
    kind_read_identity(&assembler->catalog->parts, assembler->becomes, &kind);
    assembler->kind = level->kinds.count;
    if (node_ok(assembler->becomes))
        LIST_PUSH(level->kinds, kind);
    return pose;
}

void assembly_make(Assembler *assembler, int first_piece, Pose frame) {
    Level *level = assembler->catalog->level;
    if (!node_present(assembler->becomes) ||
        !node_expect_keys(assembler->becomes, "name plural name_ja volume"))
        return;
    int number = ++level->assembly_count;
    for (int i = first_piece; i < level->scenery.count; i++) {
        Placement *piece = &level->scenery.items[i];
        piece->assembly = piece->assembly ? piece->assembly : number;
    }
    Pose first =
        first_piece < level->scenery.count ? level->scenery.items[first_piece].pose : frame;
    if (assembler->kind < 0)
        assembler->offset =
            pose_combine(pose_inverse(first), make_kind(assembler, first_piece, frame));
    if (node_ok(assembler->becomes))
        LIST_PUSH(level->props, (Placement){pose_combine(first, assembler->offset), assembler->kind,
                                            .fixed = true, .assembly = number});
}
