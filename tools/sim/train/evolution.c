#include "evolution.h"

#include "core/parallel.h"
#include "training_room.h"

#include <limits.h>
#include <string.h>

enum { ONE_PARENT_IN = 4, PARENTS_OF_A_CHILD = 3, TRIAL_ROOMS = 8 };
static const float FIRST_SPREAD = 0.15f, FIRST_MUTATION = 0.3f, LAST_MUTATION = 0.12f;
static const float MUTATION_HALVES_IN = 25; // generations

typedef struct {
    Course course;
    Level *own_level; // where it was generated
    char *own_text;
} TrainingVenue;

typedef struct {
    const NeuralNetwork *network;
    const Course *course;
    CourseResult result;
    bool was_played;
    Error error;
} Heat;

typedef struct {
    int member;
    double score;
} Standing;

int evolution_parent_count(const TrainingPlan *plan) {
    return (plan->population + ONE_PARENT_IN - 1) / ONE_PARENT_IN;
}

static Random random_for(const Evolution *evolution, int generation) {
    return (Random){random_next(&(Random){(uint64_t)evolution->plan.seed << 32}) ^
                    (uint64_t)generation};
}

// Near enough to normal, with a spread of 1, from arithmetic alone.
static float bell(Random *random) {
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += random_between(random, -1, 1);
    return sum;
}

static float *parent_at(const Evolution *evolution, int parent) {
    return evolution->parents + (size_t)parent * (size_t)evolution->player.weight_count;
}

void evolution_begin(Evolution *evolution) {
    NeuralNetwork *player = &evolution->player;
    size_t count = (size_t)player->weight_count;
    bool is_blank = true;
    for (size_t i = 0; i < count; i++)
        is_blank &= player->weights[i] == 0;
    Random random = random_for(evolution, -1);
    for (size_t i = 0; i < count && is_blank; i++)
        player->weights[i] = network_round_weight(FIRST_SPREAD * bell(&random));
    int parents = evolution_parent_count(&evolution->plan);
    evolution->parents = memory_zeroed((size_t)parents * count, sizeof(float));
    for (int parent = 0; parent < parents; parent++)
        memcpy(parent_at(evolution, parent), player->weights, count * sizeof(float));
}

void evolution_blend(Evolution *evolution) {
    int parents = evolution_parent_count(&evolution->plan);
    for (int i = 0; i < evolution->player.weight_count; i++) {
        double sum = 0;
        for (int parent = 0; parent < parents; parent++)
            sum += parent_at(evolution, parent)[i];
        evolution->player.weights[i] = network_round_weight(sum / parents);
    }
}

// A child is the mean of a few parents, mutated. Twins get opposite mutations, so that the two
// together show which way is better.
static NeuralNetwork *breed(const Evolution *evolution, Random *random) {
    int count = evolution->plan.population, parents = evolution_parent_count(&evolution->plan);
    float spread = glm_lerp(LAST_MUTATION, FIRST_MUTATION,
                            powf(0.5f, (float)evolution->history.count / MUTATION_HALVES_IN));
    NeuralNetwork *children = memory_zeroed((size_t)count, sizeof *children);
    for (int child = 0; child < count; child++)
        children[child] = network_copy(&evolution->player);
    for (int child = 0; child < count; child += 2) {
        const float *chosen[PARENTS_OF_A_CHILD];
        for (int i = 0; i < PARENTS_OF_A_CHILD; i++)
            chosen[i] = parent_at(evolution, random_below(random, parents));
        for (int i = 0; i < evolution->player.weight_count; i++) {
            float mean = 0, mutation = spread * bell(random);
            for (int parent = 0; parent < PARENTS_OF_A_CHILD; parent++)
                mean += chosen[parent][i] / PARENTS_OF_A_CHILD;
            children[child].weights[i] = network_round_weight(mean + mutation);
            if (child + 1 < count)
                children[child + 1].weights[i] = network_round_weight(mean - mutation);
        }
    }
    return children;
}

static bool open_venue(const TrainingPlan *plan, int turn, Random *random, TrainingVenue *venue,
                       Error *error) {
    if (plan->levels.count > 0) {
        venue->course = plan->levels.items[turn % plan->levels.count];
    } else {
        venue->own_text = training_room_text(random_next(random));
        venue->own_level = level_parse("a training room", venue->own_text, error);
        venue->course = (Course){.level = venue->own_level, .json = venue->own_text};
    }
    venue->course.seed = random_below(random, INT_MAX);
    venue->course.seconds = plan->seconds;
    venue->course.sets = &plan->sets;
    return venue->course.level != NULL;
}

static void play_heat(void *heats, int index) {
    Heat *heat = (Heat *)heats + index;
    heat->was_played = fitness_play(heat->network, heat->course, &heat->result, &heat->error);
}

static double mean_growth(const Heat *heats, int count, int stride) {
    double sum = 0;
    for (const Heat *heat = heats; heat < heats + (ptrdiff_t)count * stride; heat += stride)
        sum += log(heat->result.growth);
    return exp(sum / count);
}

static int by_score(const void *left, const void *right) {
    const Standing *a = left, *b = right;
    return a->score != b->score ? (a->score < b->score ? 1 : -1) : a->member - b->member;
}

// In each room a member scores its distance from the mean, in spreads, so that a rich room counts
// for no more than a poor one.
static Standing *rank(const TrainingPlan *plan, const Heat *heats) {
    int count = plan->population;
    Standing *standings = memory_zeroed((size_t)count, sizeof *standings);
    for (int room = 0; room < plan->rooms; room++, heats += count) {
        double mean = log(mean_growth(heats, count, 1)), variance = 0;
        for (int i = 0; i < count; i++)
            variance += pow(log(heats[i].result.growth) - mean, 2) / count;
        for (int i = 0; i < count; i++) {
            standings[i].member = i;
            standings[i].score += (log(heats[i].result.growth) - mean) / sqrt(variance + 1e-6);
        }
    }
    qsort(standings, (size_t)count, sizeof *standings, by_score);
    return standings;
}

static void select_parents(Evolution *evolution, const NeuralNetwork *children, const Heat *heats) {
    const TrainingPlan *plan = &evolution->plan;
    int count = plan->population * plan->rooms;
    Standing *standings = rank(plan, heats);
    for (int parent = 0; parent < evolution_parent_count(plan); parent++)
        memcpy(parent_at(evolution, parent), children[standings[parent].member].weights,
               (size_t)evolution->player.weight_count * sizeof(float));
    evolution_blend(evolution);
    LIST_PUSH(evolution->history,
              (Generation){mean_growth(heats + standings[0].member, plan->rooms, plan->population),
                           mean_growth(heats, count, 1),
                           mean_growth(heats + count, TRIAL_ROOMS, 1)});
    free(standings);
}

// The population's heats come first, room by room, and then the trial of the player that bred it.
static bool play_heats(Evolution *evolution, const NeuralNetwork *children,
                       const TrainingVenue *venues, Error *error) {
    const TrainingPlan *plan = &evolution->plan;
    int bred = plan->population * plan->rooms, count = bred + TRIAL_ROOMS;
    Heat *heats = memory_zeroed((size_t)count, sizeof *heats);
    for (int i = 0; i < count; i++) {
        heats[i].network = i < bred ? &children[i % plan->population] : &evolution->player;
        heats[i].course = &venues[i < bred ? i / plan->population : plan->rooms + i - bred].course;
    }
    parallel_run(&(ParallelJob){count, evolution->threads, heats, play_heat, NULL});
    bool ok = true;
    for (const Heat *heat = heats; heat < heats + count; heat++) {
        ok = ok && (heat->was_played || error_set(error, "%s", heat->error.text));
        if (ok && heat->result.scenario)
            evolution->on_breach(evolution->context, &heat->result);
        free(heat->result.scenario);
    }
    if (ok)
        select_parents(evolution, children, heats);
    free(heats);
    return ok;
}

bool evolution_step(Evolution *evolution, Error *error) {
    const TrainingPlan *plan = &evolution->plan;
    int generation = evolution->history.count, count = plan->rooms + TRIAL_ROOMS;
    Random fresh = random_for(evolution, generation), fixed = random_for(evolution, -2);
    TrainingVenue *venues = memory_zeroed((size_t)count, sizeof *venues);
    bool ok = true;
    for (int i = 0; i < count && ok; i++)
        ok = i < plan->rooms
                 ? open_venue(plan, generation * plan->rooms + i, &fresh, &venues[i], error)
                 : open_venue(plan, i, &fixed, &venues[i], error);
    NeuralNetwork *children = breed(evolution, &fresh);
    ok = ok && play_heats(evolution, children, venues, error);
    for (int i = 0; i < plan->population; i++)
        network_destroy(&children[i]);
    for (int i = 0; i < count; i++) {
        level_destroy(venues[i].own_level);
        free(venues[i].own_text);
    }
    free(children);
    free(venues);
    return ok;
}

void evolution_destroy(Evolution *evolution) {
    network_destroy(&evolution->player);
    free(evolution->parents);
    LIST_FREE(evolution->history);
}
