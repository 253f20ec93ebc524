#include "sim/debris_solver.h"

#include <stdlib.h>

enum { ITERATIONS = 2, MOST_PAIRS = 5, MOST_TRIED = 8, MOST_COMPARED = 250 };
static const float FRICTION = 0.45f;
// Of an overlap: what is undone in a step, and what is left alone as a share of the radius.
static const float OVERLAP_UNDONE = 0.5f, RESTING_OVERLAP_R = 0.03f;

DebrisContact debris_solver_meet(const DebrisBody *a, const DebrisBody *b) {
    vec3s apart = glms_vec3_sub(a->centre, b->centre);
    float aa = glms_vec3_norm2(a->half_axis) + FLT_MIN,
          bb = glms_vec3_norm2(b->half_axis) + FLT_MIN;
    float ab = glms_vec3_dot(a->half_axis, b->half_axis);
    float along_a = glms_vec3_dot(a->half_axis, apart),
          along_b = glms_vec3_dot(b->half_axis, apart);
    // Two that lie side by side meet at their middles.
    float crossed = aa * bb - ab * ab;
    float s = glm_clamp(crossed > 0.01f * aa * bb ? (ab * along_b - bb * along_a) / crossed
                                                  : -along_a / (2 * aa),
                        -1, 1);
    float t = glm_clamp((ab * s + along_b) / bb, -1, 1);
    s = glm_clamp((ab * t - along_a) / aa, -1, 1);
    vec3s between = v3_along(v3_along(apart, a->half_axis, s), b->half_axis, -t);
    float distance_m = glms_vec3_norm(between);
    vec3s normal =
        distance_m > FLT_EPSILON * a->radius_m ? glms_vec3_scale(between, 1 / distance_m) : V3_UP;
    return (DebrisContact){.b = DEBRIS_NO_BODY,
                           .normal = normal,
                           .arm_a =
                               v3_along(glms_vec3_scale(a->half_axis, s), normal, -a->radius_m),
                           .arm_b = v3_along(glms_vec3_scale(b->half_axis, t), normal, b->radius_m),
                           .gap_m = distance_m - a->radius_m - b->radius_m};
}

static int by_start(const void *left, const void *right) {
    const DebrisSpan *a = left, *b = right;
    return a->from_m[0] != b->from_m[0] ? (a->from_m[0] > b->from_m[0] ? 1 : -1)
                                        : a->body - b->body;
}

static int widest_axis(const DebrisSolver *solver) {
    vec3s first = solver->bodies.items[0].centre, sum = V3_ZERO, squares = V3_ZERO;
    LIST_EACH (body, solver->bodies) {
        vec3s offset = glms_vec3_sub(body->centre, first);
        sum = glms_vec3_add(sum, offset);
        squares = glms_vec3_add(squares, glms_vec3_mul(offset, offset));
    }
    vec3s spread = v3_along(squares, glms_vec3_mul(sum, sum), -1 / (float)solver->bodies.count);
    return spread.x >= fmaxf(spread.y, spread.z) ? 0 : spread.y >= spread.z ? 1 : 2;
}

static void try_pair(DebrisSolver *solver, int first, int second) {
    DebrisBody *a = &solver->bodies.items[first], *b = &solver->bodies.items[second];
    if (b->pair_count == MOST_PAIRS)
        return;
    DebrisContact contact = debris_solver_meet(a, b);
    if (contact.gap_m > RESTING_OVERLAP_R * a->radius_m)
        return;
    contact.a = first;
    contact.b = second;
    a->pair_count++;
    b->pair_count++;
    LIST_PUSH(solver->contacts, contact);
}

// Sweep and prune.
void debris_solver_find_pairs(DebrisSolver *solver) {
    int count = solver->bodies.count;
    if (count < 2)
        return;
    int axis = widest_axis(solver);
    LIST_RESERVE(solver->spans, count);
    DebrisSpan *spans = solver->spans.items;
    for (int i = 0; i < count; i++) {
        const DebrisBody *body = &solver->bodies.items[i];
        spans[i].body = i;
        for (int k = 0; k < 3; k++) {
            float middle = body->centre.raw[(axis + k) % 3],
                  half = fabsf(body->half_axis.raw[(axis + k) % 3]) + body->radius_m;
            spans[i].from_m[k] = middle - half;
            spans[i].to_m[k] = middle + half;
        }
    }
    qsort(spans, (size_t)count, sizeof *spans, by_start);
    for (int i = 0; i < count; i++) {
        const DebrisBody *body = &solver->bodies.items[spans[i].body];
        int end = i + MOST_COMPARED < count ? i + MOST_COMPARED : count;
        const DebrisSpan own = spans[i];
        for (int j = i + 1, tried = 0; j < end && spans[j].from_m[0] < own.to_m[0] &&
                                       body->pair_count < MOST_PAIRS && tried < MOST_TRIED;
             j++) {
            // Without branches, since most fail and none can be foreseen.
            if (!((spans[j].from_m[1] < own.to_m[1]) & (spans[j].to_m[1] > own.from_m[1]) &
                  (spans[j].from_m[2] < own.to_m[2]) & (spans[j].to_m[2] > own.from_m[2])))
                continue;
            try_pair(solver, own.body, spans[j].body);
            tried++;
        }
    }
}

static vec3s velocity_at(const DebrisBody *body, vec3s arm) {
    return glms_vec3_add(body->velocity.linear, glms_vec3_cross(body->velocity.angular, arm));
}

static float yield_along(const DebrisBody *body, vec3s arm, vec3s direction) {
    return body->inverse_mass +
           body->inverse_inertia * glms_vec3_norm2(glms_vec3_cross(arm, direction));
}

static void push(DebrisBody *body, vec3s arm, vec3s impulse) {
    body->velocity.linear = v3_along(body->velocity.linear, impulse, body->inverse_mass);
    body->velocity.angular =
        v3_along(body->velocity.angular, glms_vec3_cross(arm, impulse), body->inverse_inertia);
}

static void solve_contact(DebrisContact *contact, DebrisBody *a, DebrisBody *b) {
    vec3s relative = glms_vec3_sub(velocity_at(a, contact->arm_a),
                                   b ? velocity_at(b, contact->arm_b) : contact->still_velocity);
    float parting = glms_vec3_dot(relative, contact->normal);
    float pushed = fmaxf(contact->pushed + (contact->least_parting - parting) * contact->mass, 0);
    if (pushed == 0 && contact->pushed == 0)
        return;
    // Friction takes the lightest that the point can seem, so that it never overshoots.
    float yield = a->inverse_mass + a->inverse_inertia * glms_vec3_norm2(contact->arm_a) +
                  (b ? b->inverse_mass + b->inverse_inertia * glms_vec3_norm2(contact->arm_b) : 0);
    vec3s sliding = v3_along(relative, contact->normal, -parting);
    vec3s rubbed = v3_at_most(v3_along(contact->rubbed, sliding, -1 / yield), FRICTION * pushed);
    vec3s impulse =
        v3_along(glms_vec3_sub(rubbed, contact->rubbed), contact->normal, pushed - contact->pushed);
    contact->pushed = pushed;
    contact->rubbed = rubbed;
    push(a, contact->arm_a, impulse);
    if (b)
        push(b, contact->arm_b, glms_vec3_negate(impulse));
}

// Overlaps are undone by moving the bodies, never by giving them speed. The upper of two takes most
// of it, which lets a heap stand on its bottom layer.
static void part(const DebrisContact *contact, DebrisBody *a, DebrisBody *b) {
    vec3s shifted = b ? glms_vec3_sub(a->shift, b->shift) : a->shift;
    float depth_m = -OVERLAP_UNDONE * (contact->gap_m + RESTING_OVERLAP_R * a->radius_m) -
                    glms_vec3_dot(shifted, contact->normal);
    if (contact->gap_m > 0 || contact->is_hard)
        depth_m = -contact->gap_m - glms_vec3_dot(shifted, contact->normal);
    if (depth_m <= 0)
        return;
    float share = b ? 0.5f + 0.5f * contact->normal.y : 1;
    a->shift = v3_along(a->shift, contact->normal, share * depth_m);
    if (b)
        b->shift = v3_along(b->shift, contact->normal, (share - 1) * depth_m);
}

// Contacts with what stands still were added first and are solved last, so that they have the last
// word.
void debris_solver_solve(DebrisSolver *solver, float seconds) {
    DebrisBody *bodies = solver->bodies.items;
    for (int iteration = 0; iteration < ITERATIONS; iteration++) {
        for (int i = solver->contacts.count - 1; i >= 0; i--) {
            DebrisContact *contact = &solver->contacts.items[i];
            DebrisBody *a = &bodies[contact->a],
                       *b = contact->b == DEBRIS_NO_BODY ? NULL : &bodies[contact->b];
            if (iteration == 0) {
                contact->mass = 1 / (yield_along(a, contact->arm_a, contact->normal) +
                                     (b ? yield_along(b, contact->arm_b, contact->normal) : 0));
                if (contact->least_parting == 0)
                    contact->least_parting = -fmaxf(contact->gap_m, 0) / seconds;
                part(contact, a, b);
            }
            solve_contact(contact, a, b);
        }
    }
}

void debris_solver_destroy(DebrisSolver *solver) {
    LIST_FREE(solver->bodies);
    LIST_FREE(solver->contacts);
    LIST_FREE(solver->spans);
}
