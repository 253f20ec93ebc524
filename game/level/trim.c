#include "level/trim.h"

enum { MOST_CORNERS = 200, MOST_TESTS = 20000000 };

// In pixels. A hole is worth its extra edges only where it is broad. It stops short of the cover's
// rim, so that a low camera cannot see into it, and its pieces overlap, so that no crack shows.
static const float BROAD_PX = 60, RIM_PX = 8, OVERLAP_PX = 0.5f, LIFT_PX = 0.05f;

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

static bool is_broad(const Polygon *polygon, float pixel_m) {
    float around_m = 0;
    for (int i = 0; i < polygon->count; i++)
        around_m += glms_vec3_distance(polygon->corners[i].position,
                                       polygon->corners[(i + 1) % polygon->count].position);
    return 4 * glms_vec3_norm(faces_area(polygon->corners, polygon->count)) >
           BROAD_PX * pixel_m * around_m;
}

static void copy_polygon(Polygon *to, const Corner *corners, int count) {
    for (to->count = 0; to->count < count; to->count++)
        to->corners[to->count] = corners[to->count];
}

// Goes round the cover's planes, narrowing the face to the hole. With `keep_rest`, what each plane
// cuts off becomes a new face. Returns whether the hole is broad.
static bool cut_hole(FaceSet *set, Face face, const vec4s *planes, int count, float pixel_m,
                     bool keep_rest) {
    Polygon hole, piece;
    copy_polygon(&hole, set->corners.items + face.first, face.count);
    for (int i = 0; i < count && hole.count >= 3; i++) {
        vec4s plane = plane_for(&face, planes[i], pixel_m, RIM_PX);
        clip(&hole, glms_vec4_negate(plane), &piece);
        if (piece.count < 3)
            continue;
        if (keep_rest) {
            clip(&hole, glms_vec4_negate(plane_for(&face, planes[i], pixel_m, RIM_PX + OVERLAP_PX)),
                 &piece);
            LIST_PUSH(set->faces, (Face){face.normal, face.part, set->corners.count, piece.count});
            for (int corner = 0; corner < piece.count; corner++)
                LIST_PUSH(set->corners, piece.corners[corner]);
        }
        clip(&hole, plane, &piece);
        copy_polygon(&hole, piece.corners, piece.count);
    }
    return hole.count >= 3 && is_broad(&hole, pixel_m);
}

static bool overlap(Bounds a, Bounds b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y &&
           a.min.z <= b.max.z && b.min.z <= a.max.z;
}

static void trim_face(FaceSet *set, int index, const FaceSet *hiding, float pixel_m) {
    Face face = set->faces.items[index];
    Bounds bounds = bounds_empty();
    for (int corner = face.first; corner < face.first + face.count; corner++)
        bounds = bounds_including(bounds, set->corners.items[corner].position);
    bounds = bounds_grown(bounds, LIFT_PX * pixel_m);
    bool can_cut = face.part->texture == TEXTURE_NONE &&
                   glms_vec3_max(bounds_size(bounds)) > BROAD_PX * pixel_m;
    LIST_EACH (cover, hiding->covers) {
        if (!overlap(bounds, cover->bounds) || cover->part == face.part)
            continue;
        const vec4s *planes = hiding->planes.items + cover->first;
        if (is_inside(set, &face, planes, cover->count, pixel_m) ||
            (can_cut && cut_hole(set, face, planes, cover->count, pixel_m, false) &&
             cut_hole(set, face, planes, cover->count, pixel_m, true))) {
            set->faces.items[index].count = 0;
            return;
        }
    }
}

// The pieces of a cut face join the end of the list, and are trimmed in their turn.
void trim_faces(FaceSet *set, const FaceSet *hiding, float pixel_m) {
    for (int i = 0; i < set->faces.count && (double)i * hiding->covers.count < MOST_TESTS; i++) {
        if (set->faces.items[i].count > 0)
            trim_face(set, i, hiding, pixel_m);
    }
}
