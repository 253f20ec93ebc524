// Numbered pieces of work, spread over threads, whose results are taken in order.
#pragma once

#include <stdbool.h>

typedef struct {
    int count;
    int threads; // 0: one for each core
    void *context;
    void (*work)(void *context, int index); // on any thread
    // Optional. It is called in order of index and never twice at once. False starts no more work,
    // but what is under way is still finished and given here.
    bool (*finish)(void *context, int index);
} ParallelJob;

void parallel_run(const ParallelJob *job);
