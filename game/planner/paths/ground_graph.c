#include "planner/paths/ground_graph.h"

#include "planner/paths/open_ground.h"
#include "sim/elements.h"

#include <string.h>

static const struct {
    float open_cells;   // clear floor round an open spot, in its own cells: it holds its neighbours
    float same_floor_r; // heights this near are one floor
    float same_slope_r; // and on rough ground, one spot
    float climb_cost_r, wary_climb_cost_r, fall_cost_r;
    float least_push; // the cosine of the most glancing push that climbs
} TUNING = {.open_cells = 2.3f,
            .same_floor_r = 0.2f,
            .same_slope_r = 0.7f,
            .climb_cost_r = 3,
            .wary_climb_cost_r = 27,
            .fall_cost_r = 16,
            .least_push = 0.5f};

enum { MOST_LEVEL = 16, FIRST_BUCKET_COUNT = 1024 };

static const int NEIGHBOURS[8][2] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                     {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

static void empty_buckets(GroundGraph *graph, int count) {
    LIST_RESERVE(graph->buckets, count);
    graph->buckets.count = count;
    memset(graph->buckets.items, 0xff, (size_t)count * sizeof(int));
}

void ground_graph_reset(GroundGraph *graph, const Sim *sim, double ball_volume_m3) {
    int work = graph->walker.work;
    graph->walker = walker_of(sim, ball_volume_m3);
    graph->walker.work = work;
    graph->spots.count = graph->ways.count = graph->landings.count = graph->top_level = 0;
    graph->has_decks = false;
    empty_buckets(graph, FIRST_BUCKET_COUNT);
}

void ground_graph_destroy(GroundGraph *graph) {
    LIST_FREE(graph->spots);
    LIST_FREE(graph->ways);
    LIST_FREE(graph->buckets);
    LIST_FREE(graph->landings);
}

static float cell_m(const GroundGraph *graph, int level) {
    return graph->walker.radius_m * (float)(1 << level);
}

float ground_graph_cell_m(const GroundGraph *graph, const GroundGraphSpot *spot) {
    return cell_m(graph, spot->level);
}

vec3s ground_graph_cell_centre(const GroundGraph *graph, const GroundGraphSpot *spot, int across,
                               int along) {
    float size_m = ground_graph_cell_m(graph, spot);
    return v3(((float)(spot->cell_x + across) + 0.5f) * size_m, spot->perch.centre.y,
              ((float)(spot->cell_z + along) + 0.5f) * size_m);
}

static int cell_of(const GroundGraph *graph, float at_m, int level) {
    return (int)floorf(at_m / cell_m(graph, level));
}

static int *bucket_of(const GroundGraph *graph, int level, int x, int z) {
    uint32_t hash =
        ((uint32_t)x * 73856093u) ^ ((uint32_t)z * 19349663u) ^ ((uint32_t)level * 83492791u);
    return &graph->buckets.items[(hash ^ hash >> 15) & (uint32_t)(graph->buckets.count - 1)];
}

static void file_spot(GroundGraph *graph, int index) {
    GroundGraphSpot *spot = &graph->spots.items[index];
    int *bucket = bucket_of(graph, spot->level, spot->cell_x, spot->cell_z);
    spot->next_in_bucket = *bucket;
    *bucket = index;
}

static int find_spot(const GroundGraph *graph, vec3s centre) {
    for (int level = 0; level <= graph->top_level; level++) {
        int x = cell_of(graph, centre.x, level), z = cell_of(graph, centre.z, level);
        for (int index = *bucket_of(graph, level, x, z); index != NO_SPOT;) {
            const GroundGraphSpot *spot = &graph->spots.items[index];
            float slack_r = spot->open ? TUNING.same_floor_r : TUNING.same_slope_r;
            if (spot->level == level && spot->cell_x == x && spot->cell_z == z && !spot->platform &&
                fabsf(spot->perch.centre.y - centre.y) <
                    slack_r * graph->walker.radius_m + ground_graph_rise_m(graph, spot))
                return index;
            index = spot->next_in_bucket;
        }
    }
    return NO_SPOT;
}

// Cells are small beside a landmark or a platform's landing, so that one of them is sure to be
// there.
static float distance_to_marks_m(const GroundGraph *graph, vec3s centre) {
    const Sim *sim = graph->walker.sim;
    float least_m = INFINITY;
    for (int i = 0; i < sim->landmarks.count; i++) {
        if (!sim->landmarks.items[i].opened && sim->landmarks.items[i].feature.role != FEATURE_GATE)
            least_m =
                fminf(least_m, glms_vec3_distance(elements_nearest_point(sim, i, centre), centre));
    }
    LIST_EACH (landing, graph->landings)
        least_m = fminf(least_m, glms_vec3_distance(landing->perch.centre, centre));
    return least_m;
}

// The largest cell that it can stand for as open ground, or -1.
static int open_level(GroundGraph *graph, const RestingSpot *perch, int level) {
    float marks_m = distance_to_marks_m(graph, perch->centre);
    while (level >= 0 && TUNING.open_cells * cell_m(graph, level) > marks_m)
        level--;
    return level < 0
               ? -1
               : level - open_ground_find(&graph->walker, perch,
                                          TUNING.open_cells * cell_m(graph, level), level + 1);
}

float ground_graph_rise_m(const GroundGraph *graph, const GroundGraphSpot *spot) {
    return spot->open && open_ground_slopes(&spot->perch)
               ? OPEN_GROUND_RISE * GLM_SQRT2f * cell_m(graph, spot->level)
               : 0;
}

// `beside` is the level of the spot that it was reached from: a cell is at most twice that size.
static int spot_at(GroundGraph *graph, const RestingSpot *perch, int beside) {
    int index = find_spot(graph, perch->centre);
    if (index != NO_SPOT)
        return index;
    int level = open_level(graph, perch, beside < MOST_LEVEL ? beside + 1 : beside);
    GroundGraphSpot spot = {*perch, level < 0 ? 0 : level, .first_way = -1, .open = level >= 0};
    spot.cell_x = cell_of(graph, perch->centre.x, spot.level);
    spot.cell_z = cell_of(graph, perch->centre.z, spot.level);
    graph->top_level = spot.level > graph->top_level ? spot.level : graph->top_level;
    index = graph->spots.count;
    LIST_PUSH(graph->spots, spot);
    int first_unfiled = index;
    if (graph->spots.count > graph->buckets.count) {
        empty_buckets(graph, 4 * graph->buckets.count);
        first_unfiled = 0;
    }
    for (int each = first_unfiled; each <= index; each++)
        file_spot(graph, each);
    return index;
}

static bool has_way(const GroundGraph *graph, int from, int to) {
    int way = graph->spots.items[from].first_way;
    while (way >= 0 && graph->ways.items[way].to != to)
        way = graph->ways.items[way].next;
    return way >= 0;
}

static void add_way(GroundGraph *graph, int from, int to, float extra_r) {
    if (has_way(graph, from, to))
        return;
    GroundGraphSpot *spot = &graph->spots.items[from];
    float length_m = glms_vec3_distance(spot->perch.centre, graph->spots.items[to].perch.centre);
    LIST_PUSH(graph->ways,
              (Passage){to, spot->first_way, length_m + extra_r * graph->walker.radius_m});
    spot->first_way = graph->ways.count - 1;
}

// Each platform is one spot, joined to every landing at which it stops.
static void add_decks(GroundGraph *graph) {
    Walker *walker = &graph->walker;
    const Sim *sim = walker->sim;
    graph->has_decks = true;
    LIST(int) platforms = {0};
    LIST_EACH (rover, sim->rovers) {
        if (platforms.count < DECKS_MOST && decks_can_carry(walker, rover->prop)) {
            LIST_PUSH(platforms, rover->prop);
            decks_find_landings(walker, rover->prop, &graph->landings);
        }
    }
    LIST_EACH (prop, platforms) {
        LIST_PUSH(graph->spots, (GroundGraphSpot){.perch.centre = decks_centre(
                                                      sim, *prop, sim->tick, walker->radius_m),
                                                  .first_way = -1,
                                                  .explored = true,
                                                  .platform = 1 + *prop});
    }
    graph->deck_count = platforms.count;
    LIST_EACH (landing, graph->landings) {
        int deck = 0, spot = spot_at(graph, &landing->perch, -1);
        while (graph->spots.items[deck].platform != 1 + landing->platform)
            deck++;
        float wait_r = decks_wait_s(sim, landing->platform) *
                       tuning_top_speed(&sim->tuning, 2 * walker->radius_m) / walker->radius_m;
        add_way(graph, spot, deck, wait_r);
        add_way(graph, deck, spot, 0);
    }
    LIST_FREE(platforms);
}

int ground_graph_enter(GroundGraph *graph, vec3s centre) {
    if (!graph->has_decks)
        add_decks(graph);
    for (int deck = 0; deck < graph->deck_count; deck++) {
        if (decks_hold(graph->walker.sim, graph->spots.items[deck].platform - 1, centre,
                       graph->walker.radius_m))
            return deck;
    }
    RestingSpot perch;
    return walker_place(&graph->walker, centre, &perch) ? spot_at(graph, &perch, 0) : NO_SPOT;
}

static void join(GroundGraph *graph, int from, const RestingSpot *perch, bool climbed) {
    const GroundGraphSpot source = graph->spots.items[from];
    int to = spot_at(graph, perch, source.open ? source.level : -1);
    if (to == from)
        return;
    float drop_m = source.perch.centre.y - perch->centre.y;
    if (source.open || drop_m <= walker_climb_m(&graph->walker)) {
        float climb_r = graph->is_wary ? TUNING.wary_climb_cost_r : TUNING.climb_cost_r;
        add_way(graph, from, to, climbed ? climb_r : 0);
        // Only the climb itself can show that a ledge can be regained.
        if (source.open || drop_m < TUNING.same_slope_r * graph->walker.radius_m)
            add_way(graph, to, from, 0);
        return;
    }
    graph->spots.items[from].brink = true;
    add_way(graph, from, to, TUNING.fall_cost_r);
}

static void feel_toward(GroundGraph *graph, int from, vec3s toward) {
    int known = find_spot(graph, toward);
    if (known != NO_SPOT && has_way(graph, from, known))
        return;
    const RestingSpot start = graph->spots.items[from].perch;
    RestingSpot perch;
    Wall wall;
    if (walker_roll(&graph->walker, &start, toward, &perch, &wall))
        join(graph, from, &perch, false);
    else if (!wall.met)
        graph->spots.items[from].brink = true;
    vec3s push = glms_vec3_normalize(glms_vec3_sub(toward, start.centre));
    if (wall.met &&
        -glms_vec3_dot(push, glms_vec3_normalize(v3_flat(wall.normal))) > TUNING.least_push &&
        walker_climb(&graph->walker, &start, &wall, &perch))
        join(graph, from, &perch, true);
}

// From the top of an updraught to each ledge beside it.
static void ride_up(GroundGraph *graph, int from, int updraught) {
    Walker *walker = &graph->walker;
    Bounds column = elements_bounds(walker->sim, updraught);
    vec3s top = bounds_centre(column), size = bounds_size(column);
    top.y = column.max.y - walker->radius_m;
    float from_y = graph->spots.items[from].perch.centre.y;
    for (int i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        vec3s way = glms_vec3_normalize(v3((float)NEIGHBOURS[i][0], 0, (float)NEIGHBOURS[i][1]));
        vec3s beside = v3_along(top, way, fmaxf(size.x, size.z) / 2 + 2.5f * walker->radius_m);
        RestingSpot ledge;
        if (!walker_cast(walker, top, beside, walker->radius_m, &(Hit){0}) &&
            walker_place(walker, beside, &ledge) &&
            ledge.centre.y > from_y + walker_climb_m(walker))
            add_way(graph, from, spot_at(graph, &ledge, -1), 0);
    }
}

void ground_graph_explore(GroundGraph *graph, int spot) {
    const GroundGraphSpot source = graph->spots.items[spot];
    if (source.explored)
        return;
    graph->spots.items[spot].explored = true;
    graph->spots.items[spot].pinched =
        graph->is_wary && !source.open && walker_is_pinched(&graph->walker, source.perch.centre);
    graph->spots.items[spot].near_bumper =
        walker_is_near_bumper(&graph->walker, source.perch.centre);
    graph->walker.work++;
    const Sim *sim = graph->walker.sim;
    for (int i = 0; graph->walker.is_air && i < sim->landmarks.count; i++) {
        if (feature_yields_to(sim->landmarks.items[i].feature, ELEMENT_AIR) &&
            elements_touches(sim, i, source.perch.centre, graph->walker.radius_m / 100))
            ride_up(graph, spot, i);
    }
    for (int i = 0; i < COUNT_OF(NEIGHBOURS); i++) {
        RestingSpot perch = source.perch;
        perch.centre = ground_graph_cell_centre(graph, &source, NEIGHBOURS[i][0], NEIGHBOURS[i][1]);
        perch.ground.point = v3(perch.centre.x, perch.ground.point.y, perch.centre.z);
        if (!source.open)
            feel_toward(graph, spot, perch.centre);
        else if (!open_ground_slopes(&source.perch) ||
                 walker_fall(&graph->walker,
                             v3_along(perch.centre, V3_UP,
                                      OPEN_GROUND_RISE *
                                          glms_vec3_distance(perch.centre, source.perch.centre)),
                             &perch))
            join(graph, spot, &perch, false);
    }
}
