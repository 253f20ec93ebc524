#include "planner/paths/survey.h"

#include "sim/sticking.h"

// How far a spot rolls aside to touch a prop, in radii. Spots are about one apart.
static const float DETOUR_R = 1.3f, REACH_OUT_CELLS = 6;
// The real ball does not sit exactly where the stand-in does.
static const float SURE_REACH = 0.985f, EASY_REACH_R = 1.04f;

enum { BEARINGS = 8 };

static void push(Survey *survey, Frontier entry) {
    LIST_PUSH(survey->heap, entry);
    Frontier *heap = survey->heap.items;
    int at = survey->heap.count - 1;
    for (; at > 0 && heap[(at - 1) / 2].cost_m > entry.cost_m; at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
}

static Frontier pop(Survey *survey) {
    Frontier *heap = survey->heap.items, nearest = heap[0], last = heap[--survey->heap.count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < survey->heap.count; at = child) {
        child += child + 1 < survey->heap.count && heap[child + 1].cost_m < heap[child].cost_m;
        if (heap[child].cost_m >= last.cost_m)
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return nearest;
}

static void offer(Survey *survey, int spot, int came_from, float cost_m) {
    while (survey->reaches.count <= spot)
        LIST_PUSH(survey->reaches, (Reach){INFINITY, NO_SPOT, false});
    Reach *reach = &survey->reaches.items[spot];
    if (reach->settled || cost_m >= reach->cost_m)
        return;
    *reach = (Reach){cost_m, came_from, false};
    push(survey, (Frontier){cost_m, spot});
}

void survey_begin(Survey *survey, GroundGraph *graph, int spot, SurveyQuery query) {
    survey->graph = graph;
    survey->query = query;
    survey->reaches.count = survey->heap.count = survey->finds.count = 0;
    survey->cost_m = 0;
    survey->number++;
    while (survey->found_in.count < graph->walker.sim->props.count)
        LIST_PUSH(survey->found_in, 0);
    if (spot != NO_SPOT)
        offer(survey, spot, NO_SPOT, 0);
}

void survey_destroy(Survey *survey) {
    LIST_FREE(survey->reaches);
    LIST_FREE(survey->heap);
    LIST_FREE(survey->finds);
    LIST_FREE(survey->found_in);
    LIST_FREE(survey->nearby);
}

bool survey_has_settled(const Survey *survey, int spot) {
    return spot < survey->reaches.count && survey->reaches.items[spot].settled;
}

bool survey_covers(const Survey *survey, int spot) {
    GroundGraph *graph = survey->graph;
    ground_graph_explore(graph, spot);
    bool covers = survey_has_settled(survey, spot);
    for (int way = graph->spots.items[spot].first_way; way >= 0 && !covers;
         way = graph->ways.items[way].next) {
        int to = graph->ways.items[way].to;
        covers = survey_has_settled(survey, to) &&
                 fabsf(graph->spots.items[to].perch.centre.y -
                       graph->spots.items[spot].perch.centre.y) < graph->walker.radius_m;
    }
    return covers;
}

bool survey_has_found(const Survey *survey, int prop) {
    return survey->found_in.items[prop] == survey->number;
}

void survey_add(Survey *survey, Find find) {
    if (survey_has_found(survey, find.prop))
        return;
    survey->found_in.items[find.prop] = survey->number;
    LIST_PUSH(survey->finds, find);
}

bool survey_seeks(const Survey *survey, int prop) {
    const SurveyQuery *query = &survey->query;
    return !survey_has_found(survey, prop) && (!query->wants || query->wants(query->context, prop));
}

Filter survey_filter(const Survey *survey) {
    const Walker *walker = &survey->graph->walker;
    return (Filter){.layers = PHYSICS_PROPS,
                    .over_m3 = sticking_floor_m3(walker->sim, walker->volume_m3),
                    .up_to_m3 = survey->query.up_to_m3};
}

static float reach_m(const Walker *walker) {
    return SURE_REACH * walker->sim->tuning.stick_reach_r * walker->radius_m;
}

static void add_find(Survey *survey, int prop, int spot, vec3s centre, bool tight) {
    vec3s from = survey->graph->spots.items[spot].perch.centre;
    survey_add(survey, (Find){prop, spot, centre, survey->cost_m + glms_vec3_distance(from, centre),
                              tight});
}

// Lists the sought props that are no higher than the ball reaches, round this point.
static void list_nearby(Survey *survey, const RestingSpot *perch, vec3s middle, float half_m,
                        float rise_m) {
    Walker *walker = &survey->graph->walker;
    float floor_y =
        perch->centre.y - (perch->ground.normal.y > 0.9999f ? 0.9999f : 2) * walker->radius_m;
    Bounds bounds = {
        v3(middle.x - half_m, fminf(floor_y, perch->ground.point.y) - rise_m, middle.z - half_m),
        v3(middle.x + half_m, perch->centre.y + reach_m(walker) + rise_m, middle.z + half_m)};
    Hits hits = physics_in_bounds(walker->sim->physics, bounds, survey_filter(survey));
    walker->work += 1 + hits.count / 16;
    survey->nearby.count = 0;
    LIST_EACH (hit, hits) {
        if (survey_seeks(survey, hit->tag))
            LIST_PUSH(survey->nearby, hit->tag);
    }
}

// How far the prop is from a ball's centre, as sticking_collect would find it, or INFINITY.
static float touching_distance_m(Survey *survey, vec3s centre, int prop) {
    Walker *walker = &survey->graph->walker;
    const Kind *kind = sim_kind_of(walker->sim, prop);
    const Prop *state = &walker->sim->props.items[prop];
    vec3s point = state->pose.position;
    float distance_m = glms_vec3_distance(centre, point);
    if (distance_m - kind->radius_m > reach_m(walker))
        return INFINITY;
    if (distance_m > EASY_REACH_R * walker->radius_m) {
        Filter its_size = {.layers = PHYSICS_PROPS,
                           .over_m3 = 0.999 * kind->volume_m3,
                           .up_to_m3 = kind->volume_m3};
        Hits hits = physics_near(walker->sim->physics, centre, reach_m(walker), its_size);
        walker->work += 1 + hits.count / 4;
        const Hit *nearest = NULL;
        LIST_EACH (hit, hits)
            nearest = hit->tag == prop && (!nearest || hit->distance_m < nearest->distance_m)
                          ? hit
                          : nearest;
        if (!nearest)
            return INFINITY;
        distance_m = nearest->distance_m;
        point = v3_along(nearest->point, nearest->normal, 0.002f * walker->radius_m);
    }
    if (distance_m <= walker->radius_m)
        return distance_m;
    Filter walls = walker->blockers;
    walls.except = state->body;
    walker->work++;
    return physics_cast(walker->sim->physics, centre, point, 0, walls, &(Hit){0}) ? INFINITY
                                                                                  : distance_m;
}

static vec3s after_detour(Walker *walker, const RestingSpot *from, vec3s way) {
    RestingSpot beside;
    bool rolled = walker_roll(
        walker, from, glms_vec3_add(from->centre, v3_at_most(way, DETOUR_R * walker->radius_m)),
        &beside, &(Wall){0});
    return rolled && from->centre.y - beside.centre.y < walker->radius_m ? beside.centre
                                                                         : from->centre;
}

// It rolls at each prop in turn. In a crowd, those that lie the same way share one roll.
static void roll_at_nearby(Survey *survey, int spot, const RestingSpot *perch) {
    Walker *walker = &survey->graph->walker;
    vec3s shared[BEARINGS];
    bool rolled[BEARINGS] = {false};
    LIST_EACH (prop, survey->nearby) {
        vec3s way = v3_flat(
                  glms_vec3_sub(walker->sim->props.items[*prop].pose.position, perch->centre)),
              centre;
        float distance_m = glms_vec3_norm(way);
        if (survey->nearby.count <= BEARINGS) {
            centre = after_detour(walker, perch, way);
        } else {
            int bearing =
                (int)lroundf(heading_of(way) / (2 * GLM_PIf) * BEARINGS + BEARINGS) % BEARINGS;
            if (!rolled[bearing])
                shared[bearing] =
                    after_detour(walker, perch,
                                 glms_vec3_scale(heading_forward(2 * GLM_PIf * bearing / BEARINGS),
                                                 DETOUR_R * walker->radius_m));
            rolled[bearing] = true;
            float rolled_m = glms_vec3_distance(perch->centre, shared[bearing]);
            centre = distance_m < rolled_m
                         ? glms_vec3_lerp(perch->centre, shared[bearing], distance_m / rolled_m)
                         : shared[bearing];
        }
        distance_m = touching_distance_m(survey, centre, *prop);
        if (isfinite(distance_m))
            add_find(survey, *prop, spot, centre, distance_m > EASY_REACH_R * walker->radius_m);
    }
}

// What rides on a platform is within reach of its deck, wherever that is.
static void find_cargo(Survey *survey, int deck) {
    const Sim *sim = survey->graph->walker.sim;
    const GroundGraphSpot *spot = &survey->graph->spots.items[deck];
    LIST_EACH (rover, sim->rovers) {
        bool is_small = survey->query.up_to_m3 == 0 ||
                        sim_kind_of(sim, rover->prop)->volume_m3 <= survey->query.up_to_m3;
        if (rover->mode == ROVER_RIDING && rover->carrier == spot->platform - 1 && is_small &&
            survey_seeks(survey, rover->prop))
            add_find(survey, rover->prop, deck, spot->perch.centre, false);
    }
}

static void look_round(Survey *survey, int index) {
    Walker *walker = &survey->graph->walker;
    const GroundGraphSpot *spot = &survey->graph->spots.items[index];
    const RestingSpot *perch = &spot->perch;
    if (spot->platform) {
        find_cargo(survey, index);
        return;
    }
    if (spot->open) {
        float rise_m = ground_graph_rise_m(survey->graph, spot);
        list_nearby(survey, perch, ground_graph_cell_centre(survey->graph, spot, 0, 0),
                    ground_graph_cell_m(survey->graph, spot) / 2, rise_m);
        LIST_EACH (prop, survey->nearby) {
            vec3s at = walker->sim->props.items[*prop].pose.position;
            RestingSpot there = {.centre = v3(at.x, perch->centre.y + rise_m, at.z)};
            if (rise_m == 0 || (walker_fall(walker, there.centre, &there) &&
                                isfinite(touching_distance_m(survey, there.centre, *prop))))
                add_find(survey, *prop, index, there.centre, false);
        }
        return;
    }
    list_nearby(survey, perch, perch->centre, reach_m(walker) + DETOUR_R * walker->radius_m / 2, 0);
    roll_at_nearby(survey, index, perch);
}

bool survey_reach_out(Survey *survey, int prop) {
    Walker *walker = &survey->graph->walker;
    const GroundGraphSpot *spot = &survey->graph->spots.items[survey->spot];
    vec3s at = walker->sim->props.items[prop].pose.position;
    if (spot->perch.ground.island || glms_vec3_distance(at, spot->perch.centre) >
                                         REACH_OUT_CELLS * ground_graph_cell_m(survey->graph, spot))
        return false;
    // Ending on the same convex floor as it began, it has crossed no hole.
    RestingSpot end;
    if (walker_roll(walker, &spot->perch, at, &end, &(Wall){0}) &&
        end.ground.layer == spot->perch.ground.layer && end.ground.tag == spot->perch.ground.tag &&
        fabsf(end.centre.y - spot->perch.centre.y) < 0.1f * walker->radius_m) {
        float distance_m = touching_distance_m(survey, end.centre, prop);
        if (isfinite(distance_m))
            add_find(survey, prop, survey->spot, end.centre,
                     distance_m > EASY_REACH_R * walker->radius_m);
    }
    return true;
}

bool survey_step(Survey *survey) {
    GroundGraph *graph = survey->graph;
    const SurveyQuery *query = &survey->query;
    while (survey->heap.count) {
        Frontier nearest = pop(survey);
        if (survey->reaches.items[nearest.spot].settled)
            continue;
        survey->reaches.items[nearest.spot].settled = true;
        survey->cost_m = nearest.cost_m;
        survey->spot = nearest.spot;
        ground_graph_explore(graph, nearest.spot);
        look_round(survey, nearest.spot);
        const GroundGraphSpot *spot = &graph->spots.items[nearest.spot];
        float cost_m = nearest.cost_m + (query->toll_m ? query->toll_m(query->context, spot) : 0);
        for (int way = spot->first_way; way >= 0; way = graph->ways.items[way].next) {
            const Passage *track = &graph->ways.items[way];
            float step = query->open_first
                             ? 1 / ground_graph_cell_m(graph, &graph->spots.items[track->to])
                             : track->cost_m;
            offer(survey, track->to, nearest.spot, cost_m + step);
        }
        return true;
    }
    return false;
}

static void turn_ways_round(WayBack *way_back, const GroundGraph *graph) {
    way_back->holds.count = way_back->first_in.count = way_back->ways_in.count = 0;
    for (int spot = 0; spot < graph->spots.count; spot++) {
        LIST_PUSH(way_back->holds, false);
        LIST_PUSH(way_back->first_in, -1);
    }
    for (int from = 0; from < graph->spots.count; from++) {
        for (int way = graph->spots.items[from].first_way; way >= 0;
             way = graph->ways.items[way].next) {
            int *first = &way_back->first_in.items[graph->ways.items[way].to];
            LIST_PUSH(way_back->ways_in, (Passage){from, *first, 0});
            *first = way_back->ways_in.count - 1;
        }
    }
}

void way_back_find(WayBack *way_back, const GroundGraph *graph, int placement) {
    turn_ways_round(way_back, graph);
    way_back->queue.count = 0;
    LIST_PUSH(way_back->queue, placement);
    way_back->holds.items[placement] = true;
    for (int head = 0; head < way_back->queue.count; head++) {
        for (int way = way_back->first_in.items[way_back->queue.items[head]]; way >= 0;
             way = way_back->ways_in.items[way].next) {
            int from = way_back->ways_in.items[way].to;
            if (!way_back->holds.items[from])
                LIST_PUSH(way_back->queue, from);
            way_back->holds.items[from] = true;
        }
    }
}

void way_back_destroy(WayBack *way_back) {
    LIST_FREE(way_back->holds);
    LIST_FREE(way_back->first_in);
    LIST_FREE(way_back->ways_in);
    LIST_FREE(way_back->queue);
}
