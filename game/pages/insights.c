// The level on the screen from above, and how rounds went in it. The page does the drawing.
#include "pages/answers.h"

// Past these a plan is no clearer, and takes longer than a frame to write.
enum { MOST_PIECES = 1500, MOST_PROPS = 1500, MOST_ROUNDS = 1000, MOST_STALLS = 2000 };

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

void insights_plan(const Call *call) {
    const Level *level = call->moment->level;
    JsonWriter *writer = reply_begin_json(call->reply);
    writer_text(writer, "level", call->moment->level_key);
    writer_number(writer, "start_diameter", level->ball.diameter_m);
    writer_number(writer, "goal_diameter", level->rules.goal_diameter_m);
    writer_begin_list(writer, "start");
    write_mm(writer, (float[]){level->ball.at.x, level->ball.at.z}, 2);
    writer_end_list(writer);

    int room = MOST_PIECES;
    writer_begin_list(writer, "scenery");
    LIST_EACH (piece, level->scenery)
        room = write_pieces(writer, level, piece, room);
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

void insights_rounds(const Call *call) {
    Store *store = call->site->world.store;
    ScoreQuery query = {.level = call->moment->level_key, .day = board_day(call)};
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
