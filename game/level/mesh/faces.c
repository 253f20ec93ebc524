#include "level/mesh/faces.h"

#include "level/mesh/tessellate.h"

enum { MOST_COVER_FACES = 160, MOST_CONVEXITY_TESTS = 100000000 };

// In pixels: the least part and the least bevel or ripple worth drawing, and the thickest plate
// whose edge is not.
static const float LEAST_PART_PX = 2.4f, LEAST_DETAIL_PX = 1.4f, PLATE_PX = 2;
static const float PLATE_SHARE = 0.3f; // of its width

typedef struct {
    FaceSet *set;
    Pose pose;
    float pixel_m;
    bool finest;
    Surface surface;
} FaceBuilder;

vec3s faces_area(const Corner *corners, int count) {
    vec3s doubled = V3_ZERO;
    for (int i = 2; i < count; i++)
        doubled = glms_vec3_add(
            doubled, glms_vec3_cross(glms_vec3_sub(corners[i - 1].position, corners[0].position),
                                     glms_vec3_sub(corners[i].position, corners[0].position)));
    return glms_vec3_scale(doubled, 0.5f);
}

// cglm's own normalising gives up on the area of a very small face.
static vec3s normal_of(const Corner *corners, int count) {
    vec3s area = glms_vec3_scale(faces_area(corners, count), 1e6f);
    return glms_vec3_divs(area, fmaxf(glms_vec3_norm(area), FLT_MIN));
}

// A picture wraps once round a round shape, with its middle at the front, and otherwise fills the
// shape as seen from the side that the face looks toward. The corners are in the shape's own frame.
static void map_texture(const Shape *shape, Bounds bounds, bool mirrored, Corner *corners,
                        int count) {
    vec3s normal = normal_of(corners, count), lean = glms_vec3_abs(normal);
    bool round = shape->type != SHAPE_BOX && shape->type != SHAPE_EXTRUSION;
    vec3s middle = glms_vec3_center(corners[0].position, corners[count / 2].position);
    float face_angle = atan2f(middle.x, middle.z);
    for (Corner *corner = corners; corner < corners + count; corner++) {
        vec3s point = corner->position;
        vec3s at = glms_vec3_div(glms_vec3_sub(point, bounds.min), bounds_size(bounds));
        vec2s uv = {{normal.z > 0 ? at.x : 1 - at.x, 1 - at.y}};
        if (round && lean.y < 0.999f) {
            float off = remainderf(atan2f(point.x, point.z) - face_angle, 2 * GLM_PIf);
            uv.x = 0.5f + (face_angle + (point.x == 0 && point.z == 0 ? 0 : off)) / (2 * GLM_PIf);
        } else if (lean.y > lean.x && lean.y > lean.z) {
            uv = (vec2s){{at.x, normal.y > 0 ? at.z : 1 - at.z}};
        } else if (lean.x > lean.z) {
            uv.x = normal.x > 0 ? 1 - at.z : at.z;
        }
        corner->uv = (vec2s){{mirrored ? 1 - uv.x : uv.x, uv.y}}; // a label still reads forward
        corner->shared = FACE_OWN_CORNER;
    }
}

static Bounds surface_bounds(const Surface *surface) {
    Bounds bounds = bounds_empty();
    LIST_EACH (point, surface->points)
        bounds = bounds_including(bounds, *point);
    return bounds;
}

// Returns whether the face is the edge of a plate.
static bool add_face(FaceBuilder *builder, const Part *part, Bounds bounds, const int *indices,
                     int count, int thin_axis) {
    FaceSet *set = builder->set;
    int first = set->corners.count;
    for (int i = 0; i < count; i++)
        LIST_PUSH(set->corners, (Corner){.position = builder->surface.points.items[indices[i]],
                                         .shared = set->shared_count + indices[i]});
    Corner *corners = set->corners.items + first;
    bool is_edge = thin_axis >= 0 && fabsf(normal_of(corners, count).raw[thin_axis]) < 0.01f;
    bool mirrored = part->scale.x * part->scale.y * part->scale.z < 0;
    if (part->texture != TEXTURE_NONE)
        map_texture(&part->shape, bounds, mirrored, corners, count);
    for (int i = 0; i < count && part->is_live; i++)
        corners[i].uv.y = 1 - corners[i].uv.y; // OpenGL draws from the bottom up
    for (int i = 0; i < count; i++)
        corners[i].position = pose_apply(builder->pose, part_place(part, corners[i].position));
    for (int i = 0; i < count / 2 && mirrored; i++) {
        Corner kept = corners[i];
        corners[i] = corners[count - 1 - i];
        corners[count - 1 - i] = kept;
    }
    LIST_PUSH(set->faces, (Face){normal_of(corners, count), part, first, count});
    return is_edge;
}

// Only a convex part makes a cover: one with all of its corners behind all of its faces.
static void add_cover(FaceSet *set, const Part *part, int first_face) {
    Cover cover = {bounds_empty(), part, set->planes.count, set->faces.count - first_face};
    if (cover.count < 4 || cover.count > MOST_COVER_FACES ||
        set->convexity_tests > MOST_CONVEXITY_TESTS)
        return;
    const Corner *first = set->corners.items + set->faces.items[first_face].first;
    const Corner *end = set->corners.items + set->corners.count;
    for (const Corner *corner = first; corner < end; corner++)
        cover.bounds = bounds_including(cover.bounds, corner->position);
    set->convexity_tests += cover.count * (int)(end - first);
    float slack_m = 1e-4f * glms_vec3_max(bounds_size(cover.bounds));
    for (const Face *face = set->faces.items + first_face;
         face < set->faces.items + set->faces.count; face++) {
        float offset = glms_vec3_dot(face->normal, set->corners.items[face->first].position);
        for (const Corner *corner = first; corner < end; corner++) {
            if (glms_vec3_dot(face->normal, corner->position) > offset + slack_m) {
                set->planes.count = cover.first;
                return;
            }
        }
        LIST_PUSH(set->planes, glms_vec4(face->normal, -offset));
    }
    LIST_PUSH(set->covers, cover);
}

// Enough sides to look round and still chunky.
static int sides_for(const FaceBuilder *builder, const Part *part, vec3s size, int thin_axis) {
    const Shape *shape = &part->shape;
    float radius_m = (shape->type == SHAPE_SPHERE && thin_axis >= 0 ? glms_vec3_max(size)
                                                                    : fmaxf(size.x, size.z)) /
                     2;
    if (shape->type == SHAPE_TUBE)
        radius_m =
            shape->path[shape->point_count / 2].w * glms_vec3_max(glms_vec3_abs(part->scale));
    float radius_px = radius_m / builder->pixel_m;
    int sides = radius_px < 0.8f ? 3
                                 : 2 * (int)glm_clamp(roundf(0.8f * sqrtf(radius_px) + 0.8f), 2,
                                                      SHAPE_ROUNDEST_SIDES / 2.0f);
    return shape->sides && (builder->finest || shape->sides <= sides + 1) ? shape->sides : sides;
}

static int thin_axis_of(const FaceBuilder *builder, const Part *part, vec3s size) {
    for (int axis = 0; axis < 3 && part->shape.type != SHAPE_TUBE; axis++) {
        float width_m = fminf(size.raw[(axis + 1) % 3], size.raw[(axis + 2) % 3]);
        // A solid plate is a thing in itself, such as a coin, and may be seen edge on.
        if (size.raw[axis] < fminf(PLATE_PX * builder->pixel_m, PLATE_SHARE * width_m) &&
            !part->solid)
            return axis;
    }
    return -1;
}

static vec3s size_of(FaceBuilder *builder, const Part *part) {
    tessellate(&part->shape, 8, 0, &builder->surface);
    return glms_vec3_mul(bounds_size(surface_bounds(&builder->surface)),
                         glms_vec3_abs(part->scale));
}

static float apparent_m(vec3s size) {
    return sqrtf(fmaxf(size.x * size.y, size.z * fmaxf(size.x, size.y)));
}

static void add_part(FaceBuilder *builder, const Part *part, float least_m) {
    FaceSet *set = builder->set;
    Surface *surface = &builder->surface;
    vec3s size = size_of(builder, part);
    if (apparent_m(size) < least_m)
        return;
    int thin_axis = thin_axis_of(builder, part, size),
        sides = sides_for(builder, part, size, thin_axis);
    float least_detail_m =
        LEAST_DETAIL_PX * builder->pixel_m / glms_vec3_max(glms_vec3_abs(part->scale));
    bool bends = part->bones[0] != part->bones[1]; // so a straight limb needs its knee
    if (thin_axis >= 0 && part->shape.type == SHAPE_SPHERE)
        tessellate_disc(part->shape.size, thin_axis, sides, surface);
    else
        tessellate(&part->shape, sides, bends ? 0 : least_detail_m, surface);

    Bounds bounds = surface_bounds(surface);
    int first_face = set->faces.count;
    LIST(int) edges = {0};
    for (int face = 0, start = 0; face < surface->ends.count; start = surface->ends.items[face++]) {
        if (add_face(builder, part, bounds, surface->corners.items + start,
                     surface->ends.items[face] - start, thin_axis))
            LIST_PUSH(edges, set->faces.count - 1);
    }
    set->shared_count += surface->points.count;
    add_cover(set, part, first_face);
    LIST_EACH (edge, edges)
        set->faces.items[*edge].count = 0;
    LIST_FREE(edges);
}

void faces_add_kind(FaceSet *set, const Kind *kind, Pose pose, float pixel_m, bool finest) {
    FaceBuilder builder = {.set = set, .pose = pose, .pixel_m = pixel_m, .finest = finest};
    float largest_m = 0; // the largest parts stay, however small the kind is drawn
    for (int i = 0; i < kind->part_count && !finest; i++)
        largest_m = fmaxf(largest_m, apparent_m(size_of(&builder, &kind->parts[i])));
    for (int i = 0; i < kind->part_count; i++)
        add_part(&builder, &kind->parts[i], fminf(LEAST_PART_PX * pixel_m, 0.7f * largest_m));
    tessellate_free(&builder.surface);
}

void faces_clear(FaceSet *set) {
    set->corners.count = set->faces.count = set->covers.count = set->planes.count =
        set->shared_count = 0;
}

void faces_destroy(FaceSet *set) {
    LIST_FREE(set->corners);
    LIST_FREE(set->faces);
    LIST_FREE(set->covers);
    LIST_FREE(set->planes);
}
