// The game's command line.
#pragma once

#include "base/options.h"
#include "host/host.h"
#include "house/house_rules.h"
#include "record/runner.h"

typedef struct {
    RunnerPlan plan;
    HostConfig link;
    int music_volume, effects_volume; // -1 where they are not given
    HouseRules rules;
    const char *config;
    OptionSize window;
    bool headless;
    const char *quality;
    bool stand, inspect, fast, doctor;
    double seconds; // 0: until the player quits
    const char *report, *frames;
    double frame_every_s;
} Arguments;

// Exits on bad usage.
Arguments arguments_parse(int argc, char **argv);
