#include "round/profile.h"

#include "core/file.h"
#include "platform/clock.h"

#include <string.h>

static const double SMOOTHING = 0.05;

// The file is in the Trace Event format.
bool profile_open(Profile *profile, const char *path, Error *error) {
    *profile = (Profile){
        .writer.file = file_create(path, error), .path = path, .opened_s = clock_seconds()};
    if (!profile->writer.file)
        return false;
    writer_begin_object(&profile->writer, NULL);
    writer_begin_list(&profile->writer, "traceEvents");
    return true;
}

bool profile_close(Profile *profile, Error *error) {
    FILE *file = profile->writer.file;
    if (file) {
        writer_end_list(&profile->writer);
        writer_end_object(&profile->writer);
    }
    profile->writer.file = NULL;
    return file_finish(file, profile->path, error);
}

static void write_slice(Profile *profile, double until_s) {
    JsonWriter *writer = &profile->writer;
    // In whole nanoseconds, so that rounding cannot make one slice overlap the next.
    int64_t from_ns = (int64_t)((profile->since_s - profile->opened_s) * 1e9);
    int64_t until_ns = (int64_t)((until_s - profile->opened_s) * 1e9);
    writer_begin_object(writer, NULL);
    writer_text(writer, "name", profile->running->name);
    writer_text(writer, "ph", "X");
    writer_number(writer, "ts", (double)from_ns / 1000);
    writer_number(writer, "dur",
                  (double)(until_ns > from_ns + 2 ? until_ns - from_ns - 2 : 0) / 1000);
    writer_integer(writer, "pid", 1);
    writer_integer(writer, "tid", 1);
    writer_end_object(writer);
}

static ProfileStage *stage_named(Profile *profile, const char *name) {
    for (int i = 0; i < profile->stage_count; i++) {
        if (strcmp(profile->stages[i].name, name) == 0)
            return &profile->stages[i];
    }
    if (profile->stage_count == PROFILE_MOST_STAGES)
        return NULL;
    profile->stages[profile->stage_count].name = name;
    return &profile->stages[profile->stage_count++];
}

void profile_stage(Profile *profile, const char *name) {
    double now_s = clock_seconds();
    if (profile->running)
        profile->running->this_frame_s += now_s - profile->since_s;
    if (profile->running && profile->writer.file) {
        write_slice(profile, now_s);
        now_s = clock_seconds();
    }
    profile->running = name ? stage_named(profile, name) : NULL;
    profile->since_s = now_s;
}

void profile_end_frame(Profile *profile) {
    profile_stage(profile, NULL);
    for (ProfileStage *stage = profile->stages; stage < profile->stages + profile->stage_count;
         stage++) {
        stage->smoothed_ms += (stage->this_frame_s * 1000 - stage->smoothed_ms) * SMOOTHING;
        stage->this_frame_s = 0;
    }
}
