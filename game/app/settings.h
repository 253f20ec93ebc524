// The game's command line.
#pragma once

#include "base/options.h"
#include "host/host.h"

typedef struct {
    const char *level;
    HostConfig link;
    OptionSize window;
    bool headless;
    const char *quality;
    int seed;
    double seconds; // 0: until the player quits
    const char *trace, *report, *frames;
    double frame_every_s;
} Settings;

// Exits on bad usage.
Settings settings_parse(int argc, char **argv);
