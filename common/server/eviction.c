#include "server/eviction.h"

#include <stddef.h>

int eviction_count(const Occupant *occupants, int capacity) {
    int count = 0;
    for (int i = 0; i < capacity; i++)
        count += occupants[i].present;
    return count;
}

static int count_alike(const Occupant *occupants, int capacity, const Occupant *like) {
    int count = 0;
    for (const Occupant *occupant = occupants; occupant < occupants + capacity; occupant++)
        count += occupant->present && occupant->address == like->address &&
                 occupant->seated == like->seated;
    return count;
}

static int weigh(const Occupant *occupants, int capacity, const Occupant *occupant) {
    int count = count_alike(occupants, capacity, occupant);
    bool sheltered = occupant->seated && count <= capacity / 4;
    return sheltered ? count : count + capacity;
}

int eviction_choose_leaver(const Occupant *occupants, int capacity) {
    const Occupant *leaver = NULL;
    int leavers_weight = 0;
    for (const Occupant *occupant = occupants; occupant < occupants + capacity; occupant++) {
        if (!occupant->present)
            continue;
        bool alike =
            leaver && leaver->address == occupant->address && leaver->seated == occupant->seated;
        int weight = alike ? leavers_weight : weigh(occupants, capacity, occupant);
        if (!leaver || weight > leavers_weight ||
            (weight == leavers_weight && occupant->since_s < leaver->since_s)) {
            leaver = occupant;
            leavers_weight = weight;
        }
    }
    return leaver ? (int)(leaver - occupants) : -1;
}
