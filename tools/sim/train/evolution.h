// The genetic algorithm. Each generation is bred from the last one's best, and all of it plays the
// same fresh rooms. Every random number comes from the seed and the generation's number, so neither
// threads nor a stop half-way change the result.
#pragma once

#include "fitness.h"

// All that decides the result.
typedef struct {
    int seed, population, rooms;
    double seconds;
    OptionList sets;
    LIST(Course) levels; // to play in place of generated rooms
} TrainingPlan;

// Each is a geometric mean of the ball's growth.
typedef struct {
    double best, mean; // of the population, in this generation's rooms
    double trial;      // of the player so far, in rooms that stay the same and choose nothing
} Generation;

typedef struct {
    TrainingPlan plan;
    int threads;
    NeuralNetwork player;     // the mean of the parents
    float *parents;           // their weights, best first
    LIST(Generation) history; // the first is from before any breeding
    // Told of each round that broke an invariant, in the same order on every run.
    void (*on_breach)(void *context, const CourseResult *result);
    void *context;
} Evolution;

int evolution_parent_count(const TrainingPlan *plan);

// Give it a plan and a player first. One whose weights are all zero is given random ones.
void evolution_begin(Evolution *evolution);

// Sets the player from the parents.
void evolution_blend(Evolution *evolution);

// Adds one entry to the history. On failure nothing has changed.
bool evolution_step(Evolution *evolution, Error *error);

void evolution_destroy(Evolution *evolution);
