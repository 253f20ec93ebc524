#include "planner/bot/struggle.h"

static const float STALLED_D = 0.6f, CIRCLING_D = 2;

bool struggle_is_in_vain(Struggle *struggle, const Ball *ball, const Guide *guide,
                         Patience patience) {
    vec3s centre = ball->pose.position;
    if (glms_vec3_distance(centre, struggle->stalled_at) > STALLED_D * ball->diameter_m) {
        struggle->stalled_at = centre;
        struggle->stalled_ticks = 0;
    }
    int target = guide->target == NO_PROP ? NO_PROP - guide->landmark : guide->target;
    if (guide->has_route && target != struggle->target)
        *struggle = (Struggle){struggle->stalled_at, struggle->stalled_ticks, target, 0, 0};
    if (!ball->drive.pushing)
        return false;
    struggle->stalled_ticks++;
    if (guide->has_route) {
        struggle->chasing_ticks++;
        struggle->circling_ticks +=
            glms_vec3_distance(guide->route.items[guide->route.count - 1].centre, centre) <
            CIRCLING_D * ball->diameter_m;
    }
    bool in_vain = struggle->stalled_ticks > tuning_ticks(patience.stalled_s) ||
                   struggle->circling_ticks > tuning_ticks(patience.circling_s) ||
                   struggle->chasing_ticks > tuning_ticks(patience.chasing_s);
    if (in_vain)
        *struggle = (Struggle){.stalled_at = centre};
    return in_vain;
}
