#include "host/crowd.h"

#include <stddef.h>

int crowd_count(const Guest *guests, int capacity) {
    int count = 0;
    for (int i = 0; i < capacity; i++)
        count += guests[i].present;
    return count;
}

static int count_alike(const Guest *guests, int capacity, const Guest *like) {
    int count = 0;
    for (const Guest *guest = guests; guest < guests + capacity; guest++)
        count += guest->present && guest->address == like->address && guest->seated == like->seated;
    return count;
}

static int weigh(const Guest *guests, int capacity, const Guest *guest) {
    int count = count_alike(guests, capacity, guest);
    bool sheltered = guest->seated && count <= capacity / 4;
    return sheltered ? count : count + capacity;
}

int crowd_choose_leaver(const Guest *guests, int capacity) {
    const Guest *leaver = NULL;
    int leavers_weight = 0;
    for (const Guest *guest = guests; guest < guests + capacity; guest++) {
        if (!guest->present)
            continue;
        bool alike = leaver && leaver->address == guest->address && leaver->seated == guest->seated;
        int weight = alike ? leavers_weight : weigh(guests, capacity, guest);
        if (!leaver || weight > leavers_weight ||
            (weight == leavers_weight && guest->since_s < leaver->since_s)) {
            leaver = guest;
            leavers_weight = weight;
        }
    }
    return leaver ? (int)(leaver - guests) : -1;
}
