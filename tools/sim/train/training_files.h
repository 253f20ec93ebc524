// What a training leaves: the weights, a checkpoint to go on from, and a plot of fitness.
#pragma once

#include "evolution.h"

enum { TRAINING_CHECKPOINT_FORMAT = 1, TRAINING_MOST_SAVED_WEIGHTS = 1000000 };

typedef struct {
    Path weights, checkpoint, plot;
    const char *command; // that decides the result, less the number of generations
} TrainingFiles;

TrainingFiles training_files_for(const char *weights_path, const char *command);

// Each file is replaced whole, so a kill leaves a checkpoint that can be resumed.
bool training_files_save(const TrainingFiles *files, const Evolution *evolution, Error *error);

// After evolution_begin. Fails where the checkpoint is of another training.
bool training_files_resume(const TrainingFiles *files, Evolution *evolution, Error *error);
