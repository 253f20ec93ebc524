#include "core/random.h"

uint64_t random_next(Random *random) {
    uint64_t mixed = random->state += 0x9e3779b97f4a7c15u;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebu;
    return mixed ^ (mixed >> 31);
}

float random_between(Random *random, float low, float high) {
    return low + (high - low) * ((float)(random_next(random) >> 40) / (1 << 24));
}

int random_below(Random *random, int count) {
    return (int)(random_next(random) % (uint64_t)count);
}
