// Where a ball of one size can get to, as a graph that is built only as far as it is explored.
// Each spot stands for a square cell. Cells are one radius across beside walls and edges, and
// double in size over open ground, so the cost goes with the length of the walls, not with the
// area.
#pragma once

#include "planner/paths/decks.h"
#include "planner/paths/walker.h"

enum { NO_SPOT = -1 };

typedef struct {
    RestingSpot perch;
    int level; // its cell is 2^level radii across
    int cell_x, cell_z;
    int next_in_bucket;
    int first_way;
    int platform;     // one more than the prop that it is the deck of; then it has no cell
    bool open;        // its cell and those round it are clear ground, level or gently sloping
    bool explored;    // all the ways from it are known
    bool brink;       // there is a fall beside it
    bool pinched;     // as for walker_is_pinched; known only once it is explored, in a wary terrain
    bool near_bumper; // as for walker_is_near_bumper; known only once it is explored
} GroundGraphSpot;

typedef struct {
    int to, next;
    float cost_m; // its length, and more for a climb or for a fall that cannot be undone
} Passage;

// Starts zeroed, and keeps its memory from one size to the next.
typedef struct {
    Walker walker;
    LIST(GroundGraphSpot) spots;
    LIST(Passage) ways;
    LIST(int) buckets;
    Landings landings;
    int deck_count; // they are the first spots
    bool has_decks;
    int top_level;
    bool is_wary; // for a learner: a climb costs more, and pinched spots are marked
} GroundGraph;

// Forgets every spot.
void ground_graph_reset(GroundGraph *graph, const Sim *sim, double ball_volume_m3);
void ground_graph_destroy(GroundGraph *graph);

// The spot where a ball with this centre would come to rest, or NO_SPOT.
int ground_graph_enter(GroundGraph *graph, vec3s centre);

// Finds the ways from a spot. Pointers to spots and ways do not outlast it.
void ground_graph_explore(GroundGraph *graph, int spot);

float ground_graph_cell_m(const GroundGraph *graph, const GroundGraphSpot *spot);
// How much higher or lower than the spot the rest of its cell may be, where that is open.
float ground_graph_rise_m(const GroundGraph *graph, const GroundGraphSpot *spot);
// The middle of a cell that is this many of its own sizes away.
vec3s ground_graph_cell_centre(const GroundGraph *graph, const GroundGraphSpot *spot, int across,
                               int along);
