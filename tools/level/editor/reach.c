#include "editor/reach.h"

#include "platform/clock.h"

static const double WORK_S = 0.03;
static const float DOTS_ACROSS = 48, DOT_SHARE = 0.13f;
static const Color DOT = {20, 110, 255, 0};
enum { MOST_SPOTS = 400000 };

bool reach_follow(BallReach *reach, const Sim *sim, float diameter_m) {
    if (reach->sim != sim || reach->diameter_m != diameter_m) {
        reach->sim = sim;
        reach->diameter_m = diameter_m;
        reach->is_running = true;
        ground_graph_reset(&reach->graph, sim, sphere_volume(diameter_m));
        int start = ground_graph_enter(&reach->graph, v3_along(sim->start, V3_UP, diameter_m / 2));
        survey_begin(&reach->survey, &reach->graph, start, (SurveyQuery){.up_to_m3 = DBL_MIN});
    }
    bool was_running = reach->is_running;
    for (double until_s = clock_seconds() + WORK_S; reach->is_running && clock_seconds() < until_s;)
        reach->is_running = reach->graph.spots.count < MOST_SPOTS && survey_step(&reach->survey);
    return was_running;
}

void reach_forget(BallReach *reach) {
    reach->sim = NULL;
}

static void add_dots(const BallReach *reach, Lines *lines, const GroundGraphSpot *spot,
                     Bounds shown, float step_m) {
    vec3s middle = ground_graph_cell_centre(&reach->graph, spot, 0, 0),
          normal = spot->perch.ground.normal;
    vec3s ground = v3_along(spot->perch.centre, normal, -reach->diameter_m / 2);
    float half_m = ground_graph_cell_m(&reach->graph, spot) / 2, size_m = DOT_SHARE * step_m;
    int first_x = (int)ceilf(fmaxf(middle.x - half_m, shown.min.x) / step_m),
        first_z = (int)ceilf(fmaxf(middle.z - half_m, shown.min.z) / step_m);
    for (int x = first_x; (float)x * step_m < fminf(middle.x + half_m, shown.max.x); x++) {
        for (int z = first_z; (float)z * step_m < fminf(middle.z + half_m, shown.max.z); z++) {
            vec3s at = v3((float)x * step_m, ground.y + size_m, (float)z * step_m);
            at.y -= ((at.x - ground.x) * normal.x + (at.z - ground.z) * normal.z) /
                    fmaxf(normal.y, 0.5f);
            for (int side = -1; side <= 1; side += 2)
                lines_add_triangle(lines, v3(at.x - size_m, at.y, at.z),
                                   v3(at.x + size_m, at.y, at.z),
                                   v3(at.x, at.y, at.z + (float)side * size_m), DOT);
        }
    }
}

void reach_draw(const BallReach *reach, Lines *lines, vec3s round, float radius_m) {
    float step_m = exp2f(roundf(log2f(radius_m / DOTS_ACROSS)));
    for (int i = reach->graph.deck_count; reach->sim && i < reach->graph.spots.count; i++) {
        if (survey_has_settled(&reach->survey, i))
            add_dots(reach, lines, &reach->graph.spots.items[i],
                     bounds_around(round, glms_vec3_broadcast(radius_m)), step_m);
    }
}

void reach_destroy(BallReach *reach) {
    survey_destroy(&reach->survey);
    ground_graph_destroy(&reach->graph);
}
