// Hashes of a round's state, by which two runs are told apart.
#include "sim/sim.h"

#include "core/hash.h"

#include <string.h>

// Fields are added one by one, since padding holds no fixed value.
#define MIX(hash, field) (*(hash) = hash_bytes(*(hash), &(field), sizeof(field)))

static void mix_pose(uint64_t *hash, const Pose *pose) {
    MIX(hash, pose->position);
    MIX(hash, pose->rotation);
}

// There may be thousands, so each is mixed in one go.
static uint64_t bits_of(vec3s position) {
    uint32_t bits[3];
    memcpy(bits, position.raw, sizeof bits);
    return bits[0] ^ (uint64_t)bits[1] << 16 ^ (uint64_t)bits[2] << 32;
}

uint64_t sim_quick_hash(const Sim *sim) {
    uint64_t hash = HASH_START;
    MIX(&hash, sim->tick);
    MIX(&hash, sim->outcome);
    MIX(&hash, sim->random.state);
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (!ball->present)
            continue;
        mix_pose(&hash, &ball->pose);
        mix_pose(&hash, &ball->camera.pose);
        MIX(&hash, ball->velocity);
        MIX(&hash, ball->volume_m3);
        MIX(&hash, ball->radius_m);
        MIX(&hash, ball->newest_prop);
        if (sim->landmarks.count > 0)
            MIX(&hash, ball->element);
    }
    LIST_EACH (index, sim->close_rovers)
        mix_pose(&hash, &sim->props.items[sim->rovers.items[*index].prop].pose);
    LIST_EACH (awake, sim->awake) {
        MIX(&hash, awake->prop);
        mix_pose(&hash, &sim->props.items[awake->prop].pose);
    }
    LIST_EACH (debris, sim->debris)
        hash = random_next(&(Random){hash ^ bits_of(sim->props.items[debris->prop].pose.position)});
    return hash;
}

uint64_t sim_pose_hash(const Sim *sim) {
    uint64_t hash = sim_quick_hash(sim);
    LIST_EACH (prop, sim->props) {
        mix_pose(&hash, &prop->pose);
        MIX(&hash, prop->state);
        MIX(&hash, prop->carrier);
        MIX(&hash, prop->stuck_before);
    }
    return hash;
}

static void mix_timers(uint64_t *hash, const Ball *ball) {
    const Drive *drive = &ball->drive;
    const int numbers[] = {drive->air_ticks,
                           drive->push_ticks,
                           drive->dash_ticks,
                           drive->quick_turn_ticks,
                           drive->bump_ticks,
                           drive->lifted_by,
                           drive->reeling_ticks,
                           drive->vault_rising,
                           drive->pushing,
                           drive->climbing,
                           drive->parked,
                           ball->rescue.open_spot_count,
                           ball->rescue.stalled_ticks,
                           ball->rescue.squeezed_ticks,
                           ball->rivalry.captor,
                           ball->rivalry.free_at,
                           ball->rivalry.safe_until,
                           ball->camera.held_ticks,
                           ball->camera.bound,
                           ball->camera.bound_prop,
                           ball->picked_count,
                           ball->rungs_reached,
                           (int)ball->element};
    MIX(hash, numbers);
    MIX(hash, ball->power_until);
    MIX(hash, drive->ground_normal);
    MIX(hash, drive->ground_y);
    MIX(hash, drive->sent);
    MIX(hash, drive->carried);
    MIX(hash, drive->coast);
    MIX(hash, drive->vault_radius_m);
    MIX(hash, ball->camera.vaulted_m);
    for (int i = 0; i < ball->heap.spike_count; i++) {
        MIX(hash, ball->heap.spikes[i].wear);
        MIX(hash, ball->heap.spikes[i].wearing_rad);
    }
    MIX(hash, ball->rescue.open_spots);
    MIX(hash, ball->rescue.stalled_at);
    MIX(hash, ball->rivalry.caught_at);
}

// Drawn props and the character are left out, since the round goes the same without them.
uint64_t sim_hash(const Sim *sim) {
    uint64_t hash = sim_pose_hash(sim);
    for (const Ball *ball = sim->balls; ball < sim->balls + SIM_MAX_BALLS; ball++) {
        if (ball->present)
            mix_timers(&hash, ball);
    }
    LIST_EACH (prop, sim->props)
        MIX(&hash, prop->sticky_from);
    LIST_EACH (awake, sim->awake) {
        Velocity velocity = physics_body_velocity(sim->physics, sim->props.items[awake->prop].body);
        MIX(&hash, velocity.linear);
        MIX(&hash, velocity.angular);
        MIX(&hash, awake->still_ticks);
    }
    LIST_EACH (debris, sim->debris) {
        MIX(&hash, debris->velocity);
        MIX(&hash, debris->still_ticks);
        MIX(&hash, debris->supported_ticks);
    }
    MIX(&hash, sim->exact_within_m);
    MIX(&hash, sim->undermined.count);
    LIST_EACH (rover, sim->rovers) {
        const int numbers[] = {(int)rover->mode, rover->rests_until,  rover->calm_until,
                               rover->frights,   rover->stroll.began, rover->stroll.ends};
        MIX(&hash, numbers);
        MIX(&hash, rover->stroll.to);
    }
    LIST_EACH (landmark, sim->landmarks)
        MIX(&hash, landmark->opened);
    MIX(&hash, sim->finisher);
    MIX(&hash, sim->goal_tick);
    MIX(&hash, sim->stopped_ticks);
    MIX(&hash, sim->resting_ticks);
    return hash;
}
