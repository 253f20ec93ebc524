// Each takes the arguments from its own name on, and returns the exit status.
#pragma once

int run_main(int argc, char **argv);
int test_main(int argc, char **argv);
int sweep_main(int argc, char **argv);
int diff_main(int argc, char **argv);
