// Loading 50,000 props, against plain Bullet taking the same bodies, and 500,000 against that.
// Each load has a process of its own, so that its memory is fresh and its peak is its own.
#include "benchmarks.h"
#include "field.h"
#include "physics/plain.h"
#include "platform/process.h"
#include "platform/resources.h"
#include "samples.h"

#include <errno.h>
#include <string.h>

enum { MANY = 50000, MOST = 10 * MANY, GRID_WIDTH = 500, ROUNDS = 5 };

static const float PROPS_PER_M2 = 4;

static FieldText scattered(int count) {
    float half = sqrtf(count / PROPS_PER_M2) / 2;
    FieldText text = {""};
    field_write(&text,
                "\"scatter\": [{\"kind\": \"sweet\", \"count\": %d,"
                " \"area\": [[%f, %f], [%f, %f]]}]",
                count, -half, -half, half, half);
    return text;
}

static FieldText patterned(int count) {
    float step = 1 / sqrtf(PROPS_PER_M2);
    FieldText text = {""};
    field_write(&text,
                "\"props\": [{\"kind\": \"sweet\", \"spin\": 137,"
                " \"grid\": {\"count\": [%d, 1, %d], \"step\": [%f, 0, %f]}}]",
                GRID_WIDTH, count / GRID_WIDTH, step, step);
    return text;
}

typedef struct {
    FieldText (*level_of)(int count);
    const char *names[4]; // time and memory, at each size
} FieldLayout;

static const FieldLayout LAYOUTS[] = {
    {scattered,
     {"load.scatter_50k_time", "load.scatter_50k_memory", "load.scatter_500k_time",
      "load.scatter_500k_memory"}},
    {patterned,
     {"load.pattern_50k_time", "load.pattern_50k_memory", "load.pattern_500k_time",
      "load.pattern_500k_memory"}},
};

// What a child sends back.
typedef struct {
    bool ok;
    double ms, mb, plain_ms, plain_mb;
    Error error;
} Load;

// Frees nothing, since its process ends next.
static Load load_here(const FieldLayout *layout, int count) {
    FieldText text = layout->level_of(count);
    Load load = {0};
    Field field;
    double began_us = samples_clock_us();
    if (!field_open(&field, &text, &load.error))
        return load;
    load.ms = (samples_clock_us() - began_us) / 1000;
    load.mb = resources_peak_mb();
    load.ok = field.sim->props.count == count ||
              error_set(&load.error, "load: %d props of %d", field.sim->props.count, count);
    if (count > MANY)
        return load;
    began_us = samples_clock_us();
    plain_copy(field.sim->physics, field.sim->balls[0].body);
    load.plain_ms = (samples_clock_us() - began_us) / 1000;
    load.plain_mb = resources_peak_mb() - load.mb;
    return load;
}

// In memory that the child shares.
typedef struct {
    int layout, count;
    Load load;
} SharedLoad;

bool load_for_parent(void) {
    SharedLoad *request = shared_memory_inherit();
    if (request)
        request->load = load_here(&LAYOUTS[request->layout], request->count);
    return request != NULL;
}

static bool load_in_child(const FieldLayout *layout, int count, Load *load, Error *error) {
    SharedMemory memory;
    if (!shared_memory_create(&memory, sizeof(SharedLoad)))
        return error_of_system(error, "share memory");
    SharedLoad *request = memory.bytes;
    *request = (SharedLoad){(int)(layout - LAYOUTS), .count = count};
    error_set(&request->load.error, "load: the process for %d props died; is memory short?", count);
    Path program = paths_running_program();
    Process child;
    process_start(&child,
                  &(ProcessConfig){(const char *[]){program.text, NULL}, .shared = &memory});
    process_finish(&child);
    *load = request->load;
    shared_memory_destroy(&memory);
    *error = load->error;
    return load->ok;
}

static bool measure_layout(const FieldLayout *layout, Results *results, Error *error) {
    Measurements many_ms = {0}, many_mb = {0}, plain_ms = {0}, plain_mb = {0};
    Measurements most_ms = {0}, most_mb = {0};
    for (int round = 0; round < ROUNDS; round++) {
        Load many = {0}, most = {0};
        if (!load_in_child(layout, MANY, &many, error) ||
            !load_in_child(layout, MOST, &most, error))
            return false;
        samples_add(&many_ms, many.ms);
        samples_add(&many_mb, many.mb);
        samples_add(&plain_ms, many.plain_ms);
        samples_add(&plain_mb, many.plain_mb);
        samples_add(&most_ms, most.ms);
        samples_add(&most_mb, most.mb);
    }
    const char *plain = "Bullet, adding the placed bodies", *fewer = "ours, with 50,000 props";
    double ms = samples_median(&many_ms), mb = samples_median(&many_mb);
    const Result rows[] = {
        {layout->names[0], "ms", ms, samples_median(&plain_ms), plain, .most_ours = 1000},
        {layout->names[1], "MB", mb, samples_median(&plain_mb), plain, .most_ours = 150},
        {layout->names[2], "ms", samples_median(&most_ms), ms, fewer, .most_ratio = 12},
        {layout->names[3], "MB", samples_median(&most_mb), mb, fewer, .most_ratio = 12},
    };
    for (int i = 0; i < COUNT_OF(rows); i++)
        LIST_PUSH(*results, rows[i]);
    return true;
}

bool load_measure(Results *results, Error *error) {
    for (int i = 0; i < COUNT_OF(LAYOUTS); i++) {
        if (!measure_layout(&LAYOUTS[i], results, error))
            return false;
    }
    return true;
}
