#include "audio/streak.h"

#include "sim/sim.h"

static const struct {
    int gap_ticks;        // a longer one ends a streak
    int size_steps;       // from the largest thing to the smallest
    int longest, circled; // past its longest, a streak goes round its top few notes
} TUNING = {SIM_TICK_HZ, 7, 8, 3};

Sound streak_next_pop(Streak *streak, int tick, double size_share) {
    if (tick < streak->last_tick || tick - streak->last_tick > TUNING.gap_ticks)
        streak->length = 0;
    if (streak->length > TUNING.longest)
        streak->length -= TUNING.circled;
    streak->last_tick = tick;
    int smallness = (int)fmin(fmax(-log2(size_share), 0), TUNING.size_steps);
    return (Sound)(SOUND_LOWEST_POP + smallness + streak->length++);
}
