// Each takes the arguments that follow its name, and returns the exit status.
#pragma once

int run_main(int argc, char **argv);
