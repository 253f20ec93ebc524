// A level from above, and how rounds went in it. The page does the drawing.
#include "stand/pages/answers.h"
#include "stand/pages/boards.h"

#include <string.h>

// Past these a plan is no clearer, and takes longer than a frame to write.
enum { MOST_PIECES = 1500, MOST_PROPS = 1500, MOST_ROUNDS = 1000, MOST_STALLS = 2000 };

static const float ROOMY_D = 4;

// Whole millimetres are written several times faster than fractions.
static void write_mm(JsonWriter *writer, const float *metres, int count) {
    for (int i = 0; i < count; i++)
        writer_integer(writer, NULL, llroundf(metres[i] * 1000));
}

static Bounds own_bounds(const Convex *convex) {
    if (convex->type != CONVEX_HULL)
        return bounds_around(V3_ZERO, convex->half_size);
    Bounds bounds = bounds_empty();
    for (int i = 0; i < convex->point_count; i++)
        bounds = bounds_including(bounds, convex->points[i]);
    return bounds;
}

// [is round, x, z, bottom, top, then x and z of each of its box's three half-edges]
static void write_piece(JsonWriter *writer, const Convex *convex, Pose place, float ground_m) {
    Pose pose = pose_combine(place, convex->pose);
    Bounds own = own_bounds(convex), posed = bounds_posed(own, pose);
    vec3s centre = bounds_centre(posed);
    bool upright = fabsf(glms_quat_rotatev(pose.rotation, V3_UP).y) > 0.99f;
    writer_begin_list(writer, NULL);
    writer_integer(writer, NULL,
                   convex->type == CONVEX_SPHERE || (convex->type == CONVEX_CYLINDER && upright));
    write_mm(writer, (float[]){centre.x, centre.z, posed.min.y - ground_m, posed.max.y - ground_m},
             4);
    for (int axis = 0; axis < 3; axis++) {
        vec3s edge = V3_ZERO;
        edge.raw[axis] = bounds_size(own).raw[axis] / 2;
        edge = glms_quat_rotatev(pose.rotation, edge);
        write_mm(writer, (float[]){edge.x, edge.z}, 2);
    }
    writer_end_list(writer);
}

// A triangle that rises from the ground as a wall does, as the box that stands on its longest side.
static bool wall_of(const vec3s corners[3], float ball_m, float ground_m, Convex *wall) {
    Bounds bounds = bounds_empty();
    vec3s from = V3_ZERO, way = V3_ZERO;
    for (int i = 0; i < 3; i++) {
        bounds = bounds_including(bounds, corners[i]);
        vec3s side = v3_flat(glms_vec3_sub(corners[(i + 1) % 3], corners[i]));
        if (glms_vec3_norm(side) > glms_vec3_norm(way)) {
            from = corners[i];
            way = side;
        }
    }
    vec3s front = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[1], corners[0]),
                                                      glms_vec3_sub(corners[2], corners[0])));
    vec3s middle = v3_along(from, way, 0.5f);
    middle.y = bounds_centre(bounds).y;
    *wall =
        (Convex){pose_of(middle, heading_rotation(heading_of(way))), CONVEX_BOX,
                 .half_size = v3(ball_m / 10, bounds_size(bounds).y / 2, glms_vec3_norm(way) / 2)};
    return fabsf(front.y) < 0.7f && bounds.min.y < ground_m + ball_m &&
           bounds.max.y > ground_m + ball_m / 4;
}

// As its floor, where it has one, and its walls.
static int write_shell(JsonWriter *writer, const Level *level, const Placement *placed, int room) {
    const Kind *kind = &level->kinds.items[placed->kind];
    float ground_m = level->ball.at.y, ball_m = (float)level->ball.diameter_m;
    Bounds bounds = bounds_posed(kind->bounds, placed->pose);
    if (room > 0 && bounds.min.y < ground_m + ball_m / 4) {
        vec3s centre = bounds_centre(bounds);
        Convex floor = {pose_at(v3(centre.x, ground_m, centre.z)), CONVEX_BOX,
                        .half_size = glms_vec3_scale(v3_flat(bounds_size(bounds)), 0.5f)};
        write_piece(writer, &floor, pose_at(V3_ZERO), ground_m);
        room--;
    }
    const Shell *shell = kind->shell;
    for (int i = 0; i < shell->triangle_count && room > 0; i++) {
        vec3s corners[3];
        for (int j = 0; j < 3; j++)
            corners[j] = pose_apply(placed->pose, shell->points[shell->triangles[i].corners[j]]);
        Convex wall;
        if (wall_of(corners, ball_m, ground_m, &wall)) {
            write_piece(writer, &wall, pose_at(V3_ZERO), ground_m);
            room--;
        }
    }
    return room;
}

// A model that the ball could be inside is no use as one box.
static bool is_roomy(const Level *level, const Placement *piece) {
    const Kind *kind = &level->kinds.items[piece->kind];
    return kind->shell && kind->radius_m > ROOMY_D * level->ball.diameter_m;
}

// Returns how many more pieces there is room for.
static int write_pieces(JsonWriter *writer, const Level *level, const Placement *placed, int room) {
    const Kind *kind = &level->kinds.items[placed->kind];
    for (int i = 0; kind->solid && i < kind->convex_count && room > 0; i++, room--)
        write_piece(writer, &kind->convexes[i], placed->pose, level->ball.at.y);
    return room;
}

// Furniture is drawn as it is shaped, and smaller things as dots.
static bool is_landmark(const Level *level, const Placement *prop) {
    return level->kinds.items[prop->kind].radius_m > level->ball.diameter_m;
}

static void write_plan(const Call *call, const Level *level, const char *key) {
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_text(writer, "level", key);
    writer_number(writer, "start_diameter", level->ball.diameter_m);
    writer_number(writer, "goal_diameter", level->rules.goal_diameter_m);
    writer_begin_list(writer, "start");
    write_mm(writer, (float[]){level->ball.at.x, level->ball.at.z}, 2);
    writer_end_list(writer);

    int room = MOST_PIECES;
    writer_begin_list(writer, "scenery");
    LIST_EACH (piece, level->scenery)
        room = (is_roomy(level, piece) ? write_shell : write_pieces)(writer, level, piece, room);
    writer_end_list(writer);

    int stride = 1 + level->props.count / MOST_PROPS;
    writer_begin_list(writer, "landmarks");
    for (int i = 0; i < level->props.count && room > 0; i++) {
        if (is_landmark(level, &level->props.items[i]))
            room = write_pieces(writer, level, &level->props.items[i], room);
    }
    writer_end_list(writer);
    writer_begin_list(writer, "props");
    for (int i = 0; i < level->props.count; i += stride) {
        vec3s at = level->props.items[i].pose.position;
        writer_begin_list(writer, NULL);
        write_mm(writer, (float[]){at.x, at.z}, 2);
        writer_end_list(writer);
    }
    writer_end_list(writer);
    writer_end_object(writer);
}

void stalls_plan(const Call *call) {
    Board board = boards_find(call);
    Path key = boards_level_of(&board);
    Level *level = NULL;
    Error fault;
    if (strcmp(key.text, call->moment->board->level) == 0)
        write_plan(call, call->moment->level, key.text);
    else if (!*key.text)
        reply_refuse(call->reply, 404, "That level has no scores.");
    else if (!plan_loader_take(&call->site->plan_loader, key.text, &level, &fault))
        reply_refuse(call->reply, 503, "That level is being loaded. Ask again.");
    else if (!level)
        reply_refuse(call->reply, 409, "%s", fault.text);
    else
        write_plan(call, level, key.text);
    level_destroy(level);
}

// Of all the level's rounds, whatever their rules, and of those that rank on no board too.
void stalls_rounds(const Call *call) {
    Board board = boards_find(call);
    Store *store = call->site->world.store;
    ScoreQuery query = {.level = board.level, .day = board_day(call)};
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_integer(writer, "total", store_count(store, query));
    query.newest_first = true;
    query.limit = MOST_ROUNDS;

    ScoreList scores = {0};
    store_list(store, query, &scores);
    writer_begin_list(writer, "rounds");
    LIST_EACH (score, scores) {
        writer_begin_list(writer, NULL);
        write_mm(writer, (float[]){score->end_x, score->end_z, (float)score->diameter_m}, 3);
        writer_text(writer, NULL, store_ending_name(score->ending));
        writer_end_list(writer);
    }
    writer_end_list(writer);
    LIST_FREE(scores);

    SpotList stalls = {0};
    store_stalls(store, query, &stalls);
    writer_begin_list(writer, "stalls");
    for (int i = stalls.count > MOST_STALLS ? stalls.count - MOST_STALLS : 0; i < stalls.count;
         i++) {
        const Spot *spot = &stalls.items[i];
        writer_begin_list(writer, NULL);
        write_mm(writer, (float[]){spot->x, spot->z, spot->diameter_m}, 3);
        writer_end_list(writer);
    }
    writer_end_list(writer);
    LIST_FREE(stalls);
    writer_end_object(writer);
}
