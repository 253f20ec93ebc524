// One function for each subject. Each adds its figures, and fails where the work that it meant to
// time did not happen, never for being slow.
#pragma once

#include "core/error.h"
#include "results.h"

bool load_measure(Results *results, Error *error);
// In a process that load_measure started, does the one load and returns true.
bool load_for_parent(void);
bool tick_measure(Results *results, Error *error);
bool attached_measure(Results *results, Error *error);
bool pile_measure(Results *results, Error *error);
bool proof_measure(Results *results, Error *error);
bool coach_measure(Results *results, Error *error);
bool evolved_measure(Results *results, Error *error);
bool library_measure(Results *results, Error *error);
bool training_measure(Results *results, Error *error);
bool crowd_measure(Results *results, Error *error);
bool link_measure(Results *results, Error *error);
bool levels_measure(Results *results, Error *error);
bool party_measure(Results *results, Error *error);
bool props_measure(Results *results, Error *error);
bool scale_measure(Results *results, Error *error);
bool likeness_measure(Results *results, Error *error);
bool encoding_measure(Results *results, Error *error);
bool starts_measure(Results *results, Error *error);
bool edit_measure(Results *results, Error *error);
bool waits_measure(Results *results, Error *error);
bool world_measure(Results *results, Error *error);
