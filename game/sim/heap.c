#include "sim/heap.h"

#include "sim/input.h"

static const float SMALLEST_CORE = 0.8f, CORE_SHRUNK_AT_COVER = 0.3f, CORE_EASE = 0.02f;
static const float SHOWN_SHARE = 0.65f; // of a rider's inner half, above the core
static const float FARTHEST_SEEN_R = 1.3f, DEEPEST_SEAT_R = 0.6f;
// Half of a rider's length: from which it is long, and to which it wears down.
static const float LONG_FROM_R = 1.5f, WORN_R = 1.15f, DEEPEST_LONG_SEAT_R = 0.25f;
static const float BURIED_SHARE = 0.6f; // of the riders' mean height
static const float SEATING_TICKS = 0.12f * SIM_TICK_HZ;
static const float LUMP_GROWTH_R = 0.3f * SIM_TICK_S, SUNKEN_LUMP_R = 0.9f;

void heap_init(Heap *heap) {
    *heap = (Heap){.core_share = 1};
    for (int i = 0; i < HEAP_LUMPS; i++) { // a Fibonacci spiral covers a sphere evenly
        float y = 1 - (2 * i + 1.0f) / HEAP_LUMPS, across = sqrtf(1 - y * y), angle = 2.399963f * i;
        heap->lump_directions[i] = v3(across * cosf(angle), y, across * sinf(angle));
        heap->lump_reaches_r[i] = SUNKEN_LUMP_R;
    }
}

int heap_rider_count(const Heap *heap) {
    return heap->newest_count + heap->large_count;
}

static int slot_of(const Heap *heap, int index) {
    if (index >= heap->newest_count)
        return HEAP_NEWEST + index - heap->newest_count;
    return (heap->next_newest + HEAP_NEWEST - 1 - index) % HEAP_NEWEST;
}

const Rider *heap_rider(const Heap *heap, int index) {
    return &heap->riders[slot_of(heap, index)];
}

const Rider *heap_find(const Heap *heap, int prop) {
    for (int i = 0; i < heap_rider_count(heap); i++) {
        if (heap_rider(heap, i)->prop == prop)
            return heap_rider(heap, i);
    }
    return NULL;
}

static float height_of(const Rider *rider) {
    return SHOWN_SHARE * rider->inward_m + rider->outward_m;
}

static void count_cover(Heap *heap, const Rider *rider, float sign) {
    float area = sign * rider->size_m * rider->size_m;
    heap->covered_m2 += area;
    heap->covered_height_m3 += area * height_of(rider);
}

static void raise_lump(Heap *heap, const Rider *rider) {
    int nearest = 0;
    float best = -1;
    for (int i = 0; i < HEAP_LUMPS; i++) {
        float alignment = glms_vec3_dot(heap->lump_directions[i], rider->direction);
        nearest = alignment > best ? i : nearest;
        best = glm_max(best, alignment);
    }
    heap->lump_heights_m[nearest] = fmaxf(heap->lump_heights_m[nearest], height_of(rider));
}

// Puts the rider where it belongs in the min-heap, starting from a free position.
static void sift(Heap *heap, int position, Rider rider) {
    Rider *large = heap->riders + HEAP_NEWEST;
    for (; position > 0 && rider.size_m < large[(position - 1) / 2].size_m;
         position = (position - 1) / 2)
        large[position] = large[(position - 1) / 2];
    for (int child; (child = 2 * position + 1) < heap->large_count; position = child) {
        child += child + 1 < heap->large_count && large[child + 1].size_m < large[child].size_m;
        if (large[child].size_m >= rider.size_m)
            break;
        large[position] = large[child];
    }
    large[position] = rider;
}

const Spike *heap_spike_of(const Heap *heap, const Rider *rider) {
    for (int i = 0; i < heap->spike_count && rider->is_long; i++) {
        if (heap->spikes[i].rider.prop == rider->prop)
            return &heap->spikes[i];
    }
    return NULL;
}

float heap_spike_reach_m(const Heap *heap) {
    float reach_m = 0;
    for (int i = 0; i < heap->spike_count; i++)
        reach_m = fmaxf(reach_m, glms_vec3_norm(heap->spikes[i].rider.middle) +
                                     glms_vec3_max(heap->spikes[i].rider.half_size));
    return reach_m;
}

// It has sunk, or come off.
static void forget(Heap *heap, const Rider *rider) {
    count_cover(heap, rider, -1);
    const Spike *spike = heap_spike_of(heap, rider);
    if (spike)
        heap->spikes[spike - heap->spikes] = heap->spikes[--heap->spike_count];
}

static void keep_if_large(Heap *heap, Rider rider) {
    const Rider *smallest = &heap->riders[HEAP_NEWEST];
    if (heap->large_count < HEAP_RIDERS - HEAP_NEWEST) {
        sift(heap, heap->large_count++, rider);
    } else if (rider.size_m > smallest->size_m) {
        forget(heap, smallest);
        sift(heap, 0, rider);
    } else {
        forget(heap, &rider);
    }
}

void heap_add(Heap *heap, int prop, const Kind *kind, Pose arrival, vec3s direction, float radius_m,
              int tick) {
    vec3s outward = rotate_back(arrival.rotation, direction), size = bounds_size(kind->bounds);
    Rider rider = {
        .arrival = arrival,
        .direction = direction,
        .prop = prop,
        .tick = tick,
        .inward_m = kind_reach(kind, glms_vec3_negate(outward)),
        .outward_m = kind_reach(kind, outward),
        .size_m = sqrtf((size.x * size.y + size.y * size.z + size.z * size.x) / 3),
        .middle = bounds_centre(kind->drawn),
        .half_size = glms_vec3_scale(bounds_size(kind->drawn), 0.5f),
    };
    rider.is_long = glms_vec3_max(rider.half_size) > LONG_FROM_R * radius_m;
    if (heap->newest_count == HEAP_NEWEST)
        keep_if_large(heap, heap->riders[heap->next_newest]);
    else
        heap->newest_count++;
    heap->riders[heap->next_newest] = rider;
    heap->next_newest = (heap->next_newest + 1) % HEAP_NEWEST;
    count_cover(heap, &rider, 1);
    raise_lump(heap, &rider);
    // One too many is seated already worn in.
    if (rider.is_long && heap->spike_count < HEAP_SPIKES)
        heap->spikes[heap->spike_count++] = (Spike){rider, .unplanted_rad = GLM_PIf};
}

// Props leave newest first, so one that is in the ring is always at its head.
void heap_remove(Heap *heap, int prop) {
    const Rider *rider = heap_find(heap, prop);
    if (!rider)
        return;
    forget(heap, rider);
    int position = (int)(rider - heap->riders) - HEAP_NEWEST;
    if (position < 0) {
        heap->next_newest = slot_of(heap, 0);
        heap->newest_count--;
    } else if (position < --heap->large_count) {
        sift(heap, position, heap->riders[HEAP_NEWEST + heap->large_count]);
    }
    for (int i = 0; i < HEAP_LUMPS; i++)
        heap->lump_heights_m[i] = 0;
    for (int i = 0; i < heap_rider_count(heap); i++)
        raise_lump(heap, heap_rider(heap, i));
}

// The core shrinks as props cover it, but never by more than they are high, or the ball would seem
// to float.
static float wanted_core_share(const Heap *heap, float radius_m) {
    if (heap_rider_count(heap) == 0 || heap->covered_m2 <= 0)
        return 1;
    float cover = heap->covered_m2 / (4 * GLM_PIf * radius_m * radius_m);
    float depth =
        fminf(1 - SMALLEST_CORE, 0.8f * heap->covered_height_m3 / heap->covered_m2 / radius_m);
    return 1 - depth * fminf(cover / CORE_SHRUNK_AT_COVER, 1);
}

bool heap_update(Heap *heap, float radius_m, float lump_reach_r) {
    heap->core_share += (wanted_core_share(heap, radius_m) - heap->core_share) * CORE_EASE;
    for (int i = heap->spike_count - 1; i >= 0; i--) {
        if (heap->spikes[i].wear >= 1 ||
            glms_vec3_max(heap->spikes[i].rider.half_size) <= WORN_R * radius_m)
            heap->spikes[i] = heap->spikes[--heap->spike_count];
    }
    bool changed = false;
    for (int i = 0; i < HEAP_LUMPS; i++) {
        float reach = heap->core_share + heap->lump_heights_m[i] / radius_m;
        float wanted =
            heap->lump_heights_m[i] > 0 && reach > 1 ? fminf(reach, lump_reach_r) : SUNKEN_LUMP_R;
        float gap = wanted - heap->lump_reaches_r[i];
        if (fabsf(gap) < LUMP_GROWTH_R)
            continue;
        heap->lump_reaches_r[i] +=
            copysignf(LUMP_GROWTH_R, gap); // slowly, or it would kick the ball
        changed = true;
    }
    return changed;
}

static float scale_of(const Heap *heap, const Rider *rider, float radius_m) {
    if (!rider->is_long)
        return 1;
    const Spike *spike = heap_spike_of(heap, rider);
    return glm_lerp(1, fminf(WORN_R * radius_m / glms_vec3_max(rider->half_size), 1),
                    spike ? fminf(spike->wear, 1) : 1);
}

Pose heap_pose(const Heap *heap, const Rider *rider, float radius_m, float tick, float *scale) {
    float seated = glm_smoothstep(0, SEATING_TICKS, tick - rider->tick),
          worn = scale_of(heap, rider, radius_m);
    float seat_m = heap->core_share * radius_m + SHOWN_SHARE * worn * rider->inward_m;
    seat_m = fmaxf(fminf(seat_m, FARTHEST_SEEN_R * radius_m - worn * rider->outward_m),
                   (rider->is_long ? DEEPEST_LONG_SEAT_R : DEEPEST_SEAT_R) * radius_m);
    *scale = glm_lerp(1, worn, seated);
    return pose_of(
        glms_vec3_lerp(rider->arrival.position, glms_vec3_scale(rider->direction, seat_m), seated),
        rider->arrival.rotation);
}

bool heap_shows(const Heap *heap, const Rider *rider, float radius_m, vec3s toward_eye, int tick) {
    // The more often the riders could cover the ball, the higher the surface that they make.
    float cover = heap->covered_m2 / (4 * GLM_PIf * radius_m * radius_m);
    float piled_m =
        heap->covered_height_m3 / heap->covered_m2 * glm_clamp(cover - 0.5f, 0, BURIED_SHARE);
    if (rider->is_long)
        return true;
    float height_m = height_of(rider), facing = glms_vec3_dot(rider->direction, toward_eye);
    if (height_m < piled_m && tick - rider->tick > SIM_TICK_HZ)
        return false;
    float core_m = heap->core_share * radius_m;
    return facing > 0 ||
           (core_m + height_m) * sqrtf(fmaxf(1 - facing * facing, 0)) + rider->size_m / 2 >
               core_m + piled_m;
}
