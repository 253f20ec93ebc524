// Each takes the arguments from its own name on, and returns the exit status.
#pragma once

int run_main(int argc, char **argv);
int test_main(int argc, char **argv);
int sweep_main(int argc, char **argv);
int diff_main(int argc, char **argv);
int plot_main(int argc, char **argv);
int train_main(int argc, char **argv);

// A row for a command's option table.
// clang-format off
#define JOBS_OPTION(threads)                                                                       \
    {"jobs", "N", "rounds at once (one for each core)", .integer = &(threads), .min = 1,           \
     .max = 1024, .letter = 'j'}
// clang-format on
