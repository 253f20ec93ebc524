// The game's command line.
#pragma once

#include "core/options.h"
#include "round/round.h"
#include "server/server.h"
#include "stand/settings/settings.h"

typedef struct {
    RoundOptions plan;
    ServerConfig link;
    int music_volume, effects_volume; // -1 where they are not given
    StandSettings rules;
    const char *config;
    OptionSize window;
    bool headless;
    const char *quality;
    float detail; // 0: it follows the frame rate
    bool stand, inspect, fast, doctor;
    double seconds; // 0: until the player quits
    const char *report, *frames;
    double frame_every_s;
    bool is_trial;
} Arguments;

// Exits on bad usage.
Arguments arguments_parse(int argc, char **argv, char *config_text);
