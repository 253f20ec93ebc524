#include "planner/hints/way_out.h"

enum { MOST_PLACES = 128 };
static const float SPACING_D = 4;

void way_out_note(WayOut *way_out, const Sim *sim, const Ball *ball) {
    const Rescue *rescue = &ball->rescue;
    // The last open spot before a fall is at the brink, so the one before it is taken.
    vec3s spot = rescue->open_spot_count < 2
                     ? sim->start
                     : rescue->open_spots[(rescue->open_spot_count - 2) % OPEN_SPOTS_KEPT];
    if (way_out->trail.count > 0 &&
        glms_vec3_distance(way_out->trail.items[way_out->trail.count - 1], spot) <
            SPACING_D * ball->diameter_m)
        return;
    if (way_out->trail.count == MOST_PLACES) {
        for (int i = 1; i < MOST_PLACES / 2; i++)
            way_out->trail.items[i] = way_out->trail.items[2 * i];
        way_out->trail.count = MOST_PLACES / 2;
    }
    LIST_PUSH(way_out->trail, spot);
}

bool way_out_find(WayOut *way_out, const Survey *survey, vec3s *spot) {
    GroundGraph *graph = survey->graph;
    while (way_out->trail.count > 0) {
        vec3s foot = way_out->trail.items[--way_out->trail.count];
        int index = ground_graph_enter(graph, v3_along(foot, V3_UP, graph->walker.radius_m));
        if (index == NO_SPOT || graph->spots.items[index].platform || survey_covers(survey, index))
            continue;
        RestingSpot perch;
        if (walker_place(&graph->walker, v3_along(foot, V3_UP, 1.2f * graph->walker.radius_m),
                         &perch)) {
            *spot = v3_along(perch.centre, V3_UP, -graph->walker.radius_m);
            return true;
        }
    }
    return false;
}

void way_out_destroy(WayOut *way_out) {
    LIST_FREE(way_out->trail);
}
