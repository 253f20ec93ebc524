#include "level/mesh/trim.h"

enum { MOST_CORNERS = 200, MOST_HOLE_CORNERS = 5 };

// In pixels. A hole is worth its extra edges only where it is broad. It stops short of the cover's
// rim, so that a low camera cannot see into it, and its pieces overlap, so that no crack shows.
static const float BROAD_PX = 100, RIM_PX = 8, OVERLAP_PX = 0.5f, LIFT_PX = 0.05f;

static const float LEAST_HOLE_SHARE = 0.06f;

typedef struct {
    Corner corners[MOST_CORNERS];
    int count;
} Polygon;

static float height_over(vec4s plane, vec3s point) {
    return glms_vec3_dot(glms_vec3(plane), point) + plane.w;
}

// Keeps what is below the plane.
static void clip(const Polygon *polygon, vec4s plane, Polygon *kept) {
    kept->count = 0;
    for (int i = 0; i < polygon->count && kept->count < MOST_CORNERS - 1; i++) {
        vec3s from = polygon->corners[i].position,
              to = polygon->corners[(i + 1) % polygon->count].position;
        float from_height = height_over(plane, from), to_height = height_over(plane, to);
        if (from_height <= 0)
            kept->corners[kept->count++] = (Corner){.position = from, .shared = FACE_OWN_CORNER};
        if ((from_height <= 0) != (to_height <= 0))
            kept->corners[kept->count++] = (Corner){
                .position = glms_vec3_lerp(from, to, from_height / (from_height - to_height)),
                .shared = FACE_OWN_CORNER};
    }
}

// A face is judged a hair in front of itself, so that a cover that only rests on it counts, and one
// whose surface it shares does not.
static vec4s plane_for(const Face *face, vec4s plane, float pixel_m, float inset_px) {
    float facing = glms_vec3_dot(glms_vec3(plane), face->normal);
    plane.w += pixel_m * (facing * LIFT_PX + (fabsf(facing) < 0.99f ? inset_px : 0));
    return plane;
}

static bool is_inside(const FaceSet *set, const Face *face, const vec4s *planes, int count,
                      float pixel_m) {
    for (int i = 0; i < count; i++) {
        vec4s plane = plane_for(face, planes[i], pixel_m, -LIFT_PX / 2);
        for (int corner = face->first; corner < face->first + face->count; corner++) {
            if (height_over(plane, set->corners.items[corner].position) > 0)
                return false;
        }
    }
    return true;
}

static float area_of(const Polygon *polygon) {
    return glms_vec3_norm(faces_area(polygon->corners, polygon->count));
}

static bool is_broad(const Polygon *polygon, float pixel_m) {
    float around_m = 0;
    for (int i = 0; i < polygon->count; i++)
        around_m += glms_vec3_distance(polygon->corners[i].position,
                                       polygon->corners[(i + 1) % polygon->count].position);
    return 4 * area_of(polygon) > BROAD_PX * pixel_m * around_m;
}

static void copy_polygon(Polygon *to, const Corner *corners, int count) {
    for (to->count = 0; to->count < count; to->count++)
        to->corners[to->count] = corners[to->count];
}

// Where the cover lies on the face. Each corner of a hole costs a cut right across the face, so the
// corners that matter least are then taken off.
static bool find_hole(const FaceSet *set, Face face, const vec4s *planes, int count, float pixel_m,
                      Polygon *hole) {
    Polygon kept;
    copy_polygon(hole, set->corners.items + face.first, face.count);
    for (int i = 0; i < count && hole->count >= 3; i++) {
        clip(hole, plane_for(&face, planes[i], pixel_m, RIM_PX), &kept);
        copy_polygon(hole, kept.corners, kept.count);
    }
    while (hole->count > MOST_HOLE_CORNERS) {
        int least = 0;
        float least_m2 = FLT_MAX;
        for (int i = 0; i < hole->count; i++) {
            Corner ear[] = {hole->corners[(i + hole->count - 1) % hole->count], hole->corners[i],
                            hole->corners[(i + 1) % hole->count]};
            float area_m2 = glms_vec3_norm(faces_area(ear, 3));
            least = area_m2 < least_m2 ? i : least;
            least_m2 = fminf(least_m2, area_m2);
        }
        for (hole->count--; least < hole->count; least++)
            hole->corners[least] = hole->corners[least + 1];
    }
    return hole->count >= 3 && is_broad(hole, pixel_m);
}

// Adds what is left of the face, as one new face beyond each of the hole's edges.
static void cut_out(FaceSet *set, Face face, const Polygon *hole, float pixel_m) {
    Polygon rest, piece;
    copy_polygon(&rest, set->corners.items + face.first, face.count);
    for (int i = 0; i < hole->count; i++) {
        vec3s from = hole->corners[i].position;
        vec3s edge = glms_vec3_sub(hole->corners[(i + 1) % hole->count].position, from);
        vec3s outward = glms_vec3_normalize(glms_vec3_cross(edge, face.normal));
        vec4s plane = glms_vec4(outward, -glms_vec3_dot(outward, from));
        float beyond_m = 0;
        for (int corner = 0; corner < rest.count; corner++)
            beyond_m = fmaxf(beyond_m, height_over(plane, rest.corners[corner].position));
        if (beyond_m < LIFT_PX * pixel_m)
            continue;
        clip(&rest, glms_vec4(glms_vec3_negate(outward), -plane.w - OVERLAP_PX * pixel_m), &piece);
        LIST_PUSH(set->faces, (Face){face.normal, face.part, set->corners.count, piece.count});
        for (int corner = 0; corner < piece.count; corner++)
            LIST_PUSH(set->corners, piece.corners[corner]);
        clip(&rest, plane, &piece);
        copy_polygon(&rest, piece.corners, piece.count);
    }
}

static bool overlap(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static bool move_as_one(const Part *a, const Part *b) {
    return a->bones[0] == a->bones[1] && a->bones[0] == b->bones[0] && a->bones[0] == b->bones[1];
}

static void trim_face(FaceSet *set, int index, const FaceSet *hiding, float pixel_m) {
    Face face = set->faces.items[index];
    Bounds bounds = bounds_empty();
    for (int corner = face.first; corner < face.first + face.count; corner++)
        bounds = bounds_including(bounds, set->corners.items[corner].position);
    bounds = bounds_grown(bounds, LIFT_PX * pixel_m);
    bool can_cut = face.part->texture == TEXTURE_NONE &&
                   glms_vec3_max(bounds_size(bounds)) > BROAD_PX * pixel_m;
    Polygon hole, largest;
    largest.count = 0;
    LIST_EACH (cover, hiding->covers) {
        if (!overlap(bounds, cover->bounds) || cover->part == face.part ||
            !move_as_one(cover->part, face.part))
            continue;
        const vec4s *planes = hiding->planes.items + cover->first;
        if (is_inside(set, &face, planes, cover->count, pixel_m)) {
            set->faces.items[index].count = 0;
            return;
        }
        if (can_cut && find_hole(set, face, planes, cover->count, pixel_m, &hole) &&
            area_of(&hole) > area_of(&largest))
            copy_polygon(&largest, hole.corners, hole.count);
    }
    // A hole that is a small share of its face would only shatter it.
    if (area_of(&largest) > LEAST_HOLE_SHARE * glms_vec3_norm(faces_area(
                                                   set->corners.items + face.first, face.count))) {
        set->faces.items[index].count = 0;
        cut_out(set, face, &largest, pixel_m);
    }
}

// The pieces of a cut face join the end of the list, and are trimmed in their turn.
void trim_faces(FaceSet *set, const FaceSet *hiding, float pixel_m, int *tests_left) {
    for (int i = 0; i<set->faces.count && * tests_left> 0; i++) {
        if (set->faces.items[i].count == 0)
            continue;
        trim_face(set, i, hiding, pixel_m);
        *tests_left -= hiding->covers.count;
    }
}
