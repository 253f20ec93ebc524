// Where the time goes, stage by stage: smoothed for the overlay, and as a file that Perfetto opens.
#pragma once

#include "core/error.h"
#include "core/json/writer.h"

enum { PROFILE_MOST_STAGES = 16 };

typedef struct {
    const char *name;
    double this_frame_s, smoothed_ms;
} ProfileStage;

// A zeroed one keeps times and writes no file.
typedef struct {
    ProfileStage stages[PROFILE_MOST_STAGES];
    int stage_count;
    ProfileStage *running;
    double opened_s, since_s;
    JsonWriter writer;
    const char *path;
} Profile;

bool profile_open(Profile *profile, const char *path, Error *error);
bool profile_close(Profile *profile, Error *error);

// Ends the running stage and begins this one, or none for NULL. `name` must be a literal.
void profile_stage(Profile *profile, const char *name);

void profile_end_frame(Profile *profile);
