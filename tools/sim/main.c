// korokoro-sim: the simulation alone, as fast as it goes.
#include "commands.h"

#include <string.h>

int main(int argc, char **argv) {
    return run_main(argc, argv);
}
