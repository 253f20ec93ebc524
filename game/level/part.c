#include "level/part.h"

#include "level/json/fields.h"
#include "level/json/pattern.h"
#include "level/surface.h"
#include "platform/libc.h"
#include "platform/paths.h"

#define LOOK_KEYS "color texture glow lamp shine water live"
#define PART_KEYS SHAPE_KEYS " " PATTERN_KEYS " scale mirror " LOOK_KEYS " solid bone"

static const Color PLAIN = {222, 208, 186, 255};

static void paint(const PartReader *reader, Node color, Node shine, Part *part) {
    const char *name = node_text(color, "");
    part->tinted = strcasecmp(name, "tint") == 0;
    part->shines =
        node_boolean(shine, strcasecmp(name, "silver") == 0 || strcasecmp(name, "gold") == 0 ||
                                strcasecmp(name, "glass") == 0);
    part->color = part->tinted ? PLAIN : palette_read(reader->palette, color, PLAIN);
}

static void add_mirror_images(const PartReader *reader, PartList *parts, int first, int axis) {
    for (int i = first, end = parts->count; i < end; i++) {
        Part image = parts->items[i];
        image.pose.position.raw[axis] *= -1;
        image.pose.rotation.raw[(axis + 1) % 3] *= -1;
        image.pose.rotation.raw[(axis + 2) % 3] *= -1;
        image.scale.raw[axis] *= -1;
        for (int j = 0; j < 2 && axis == 0; j++)
            image.bones[j] = (uint8_t)skeleton_opposite(reader->skeleton, image.bones[j]);
        LIST_PUSH(*parts, image);
    }
}

static void count_points(PartReader *reader, Node entry, const Shape *shape, int copies) {
    double total = reader->point_count + (double)copies * shape_mesh_points(shape);
    if (total > PART_MAX_POINTS_PER_LEVEL)
        node_fail(entry, "goes over the limit of 1,000,000 points in a level's parts: use fewer "
                         "copies, points or sides, or make it a kind and place that");
    else
        reader->point_count = (int)total;
}

// One that is missing or unreadable is still a source, so that mending it reloads the level.
static int read_texture(PartReader *reader, Node name) {
    int texture = texture_read(name, reader->arena, reader->textures);
    const char *typed = texture == TEXTURE_NONE ? node_text(name, NULL) : NULL;
    if (typed && reader->sources)
        LIST_PUSH(*reader->sources,
                  arena_text(reader->arena, paths_beside(name.document->path, typed).text));
    return texture;
}

static void read_bones(const PartReader *reader, Node names, Part *part) {
    if (fields_cycle_length(names) > 2)
        node_fail(names, "names over two bones: split the part");
    for (int i = 0; i < 2; i++)
        part->bones[i] = (uint8_t)skeleton_find(reader->skeleton, fields_cycle_at(names, i));
}

bool part_read(PartReader *reader, Node entry, PartList *parts) {
    node_expect_keys(entry,
                     reader->skeleton ? PART_KEYS : PART_KEYS " on_ground opens_at " SURFACE_KEYS);
    Part part = {
        .scale = fields_number_or_vector(node_get(entry, "scale"), (Range){0.001, 1000}, 1),
        .texture = read_texture(reader, node_get(entry, "texture")),
        .glows =
            node_boolean(node_get(entry, "glow"), node_boolean(node_get(entry, "lamp"), false)),
        .is_lamp = node_boolean(node_get(entry, "lamp"), false),
        .solid = node_boolean(node_get(entry, "solid"), true),
        .is_water = node_boolean(node_get(entry, "water"), false),
        .is_live = node_boolean(node_get(entry, "live"), false),
    };
    if (part.is_live)
        part.texture = texture_live(reader->textures);
    read_bones(reader, node_get(entry, "bone"), &part);
    part.scale = glms_vec3_scale(part.scale, reader->scale);
    if (!shape_read(entry, reader->arena, &part.shape))
        return false;

    if (part.is_water && part.shape.type != SHAPE_BOX && part.shape.type != SHAPE_CYLINDER)
        return node_fail(node_get(entry, "water"), "only a box or a cylinder can be water");

    // Counted from 1, the choices are bit masks of the axes.
    int mirrors = node_choice(node_get(entry, "mirror"), "x y xy z xz yz xyz", -1) + 1;
    int images = 1 << __builtin_popcount((unsigned)mirrors);
    int room = (int)fmin(PART_MAX_PER_KIND - parts->count, PART_MAX_PER_LEVEL - reader->part_count);
    PoseList copies = {0};
    pattern_read(entry, room / images, "10,000 parts a kind or 100,000 a level", &copies);
    count_points(reader, entry, &part.shape, copies.count * images);

    int first = parts->count;
    Node colors = node_get(entry, "color");
    for (int i = 0; i < copies.count && node_ok(entry); i++) {
        part.pose = pose_scaled(copies.items[i], reader->scale);
        paint(reader, fields_cycle_at(colors, i), node_get(entry, "shine"), &part);
        LIST_PUSH(*parts, part);
    }
    for (int axis = 0; axis < 3; axis++) {
        if (mirrors >> axis & 1)
            add_mirror_images(reader, parts, first, axis);
    }
    reader->part_count += parts->count - first;
    LIST_FREE(copies);
    return node_ok(entry);
}

double part_volume(const Part *part) {
    return shape_volume(&part->shape) * fabs((double)part->scale.x * part->scale.y * part->scale.z);
}

vec3s part_place(const Part *part, vec3s point) {
    return pose_apply(part->pose, glms_vec3_mul(point, part->scale));
}

bool part_covers(const Part *part, vec3s point, float above_m) {
    vec3s half = glms_vec3_abs(glms_vec3_scale(glms_vec3_mul(part->shape.size, part->scale), 0.5f));
    vec3s at =
        glms_vec3_abs(rotate_back(part->pose.rotation, glms_vec3_sub(point, part->pose.position)));
    float x = at.x / half.x, z = at.z / half.z;
    return at.y <= half.y + above_m &&
           (part->shape.type == SHAPE_BOX ? fmaxf(x, z) : hypotf(x, z)) <= 1;
}
