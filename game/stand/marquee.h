// What a stand's big screen has to show, as plain values.
#pragma once

#include "stand/stand.h"

enum { MARQUEE_NEXT = 5, MARQUEE_BEST = 5, MARQUEE_CHEERS = 6, MARQUEE_CHEER_S = 2 };

typedef struct {
    Name name; // empty for none
    double age_s;
} MarqueeCheer;

typedef struct {
    Name name;
    double diameter_m, seconds;
    bool won;       // a win is ranked by its time, and the rest by size
    bool is_latest; // the result that is being shown
} MarqueeScore;

typedef struct {
    StandPhase phase;
    Name name; // of who is called, playing, or has finished
    bool is_party;
    Name party[STAND_PARTY_SIZE]; // who are called together, by place
    bool has_answered[STAND_PARTY_SIZE];
    MarqueeCheer cheers[MARQUEE_CHEERS];
    bool at_desk; // they use the keyboard or a gamepad
    bool on_house_phone;
    bool setting_up; // called, and choosing their controls
    Hold hold;
    double seconds_left; // to answer a call, to come back, or to move before an idle round ends; 0:
                         // no hurry

    Name next[MARQUEE_NEXT];
    int waiting;    // all of them, named in `next` or not
    double wait_s;  // for someone who joins now
    Name desk_name; // empty unless the keyboard or a gamepad has a place
    bool has_house_phone;

    MarqueeScore best[MARQUEE_BEST]; // today, on this level
    int best_count;
    Name replay_of; // empty unless the attract loop is showing that player's round

    int rank, rank_of;                     // of the result
    const char *wifi_name, *wifi_password; // either may be NULL
    bool needs_operator;                   // a warning waits on the operator's page
    int key_digits; // typed so far toward quitting; -1 while nobody is asking to
} Marquee;
