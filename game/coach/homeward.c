#include "coach/homeward.h"

static void turn_ways_round(Homeward *homeward, const Terrain *terrain) {
    homeward->holds.count = homeward->first_in.count = homeward->ways_in.count = 0;
    for (int spot = 0; spot < terrain->spots.count; spot++) {
        LIST_PUSH(homeward->holds, false);
        LIST_PUSH(homeward->first_in, -1);
    }
    for (int from = 0; from < terrain->spots.count; from++) {
        for (int way = terrain->spots.items[from].first_way; way >= 0;
             way = terrain->ways.items[way].next) {
            int *first = &homeward->first_in.items[terrain->ways.items[way].to];
            LIST_PUSH(homeward->ways_in, (Passage){from, *first, 0});
            *first = homeward->ways_in.count - 1;
        }
    }
}

void homeward_find(Homeward *homeward, const Terrain *terrain, int home) {
    turn_ways_round(homeward, terrain);
    homeward->queue.count = 0;
    LIST_PUSH(homeward->queue, home);
    homeward->holds.items[home] = true;
    for (int head = 0; head < homeward->queue.count; head++) {
        for (int way = homeward->first_in.items[homeward->queue.items[head]]; way >= 0;
             way = homeward->ways_in.items[way].next) {
            int from = homeward->ways_in.items[way].to;
            if (!homeward->holds.items[from])
                LIST_PUSH(homeward->queue, from);
            homeward->holds.items[from] = true;
        }
    }
}

void homeward_destroy(Homeward *homeward) {
    LIST_FREE(homeward->holds);
    LIST_FREE(homeward->first_in);
    LIST_FREE(homeward->ways_in);
    LIST_FREE(homeward->queue);
}
