// One function for each subject. Each adds its figures, and fails where the work that it meant to
// time did not happen, never for being slow.
#pragma once

#include "core/error.h"
#include "results.h"

bool load_measure(Results *results, Error *error);
bool tick_measure(Results *results, Error *error);
bool attached_measure(Results *results, Error *error);
bool proof_measure(Results *results, Error *error);
bool coach_measure(Results *results, Error *error);
bool crowd_measure(Results *results, Error *error);
bool link_measure(Results *results, Error *error);
bool levels_measure(Results *results, Error *error);
bool party_measure(Results *results, Error *error);
bool scale_measure(Results *results, Error *error);
