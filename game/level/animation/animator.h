// What one figure is playing. It is a plain value that starts zeroed, at rest. It has no clock and
// needs no update: every call names the time, so the same calls always give the same picture.
//
//     Cue walk = {.clip = rig_clip(rig, "walk"), .fade_s = 0.2f};
//     animator_keep_playing(&animator, RIG_WHOLE_BODY, walk, now_s);
#pragma once

#include "level/animation/rig.h"

enum {
    RIG_NO_CLIP = -1,    // the body then rests, and a set follows the body
    RIG_WHOLE_BODY = -1, // in place of a set
    RIG_MOST_SETS = 8,
    ANIMATOR_MOST_BLENDED = 8, // clips that one set can be fading between
    ANIMATOR_MOST_TURNS = 4,
};

// These give RIG_NO_CLIP, RIG_WHOLE_BODY and RIG_NO_BONE for a name that the rig lacks.
int rig_clip(const Rig *rig, const char *name);
int rig_set(const Rig *rig, const char *name);
int rig_bone(const Rig *rig, const char *name);

typedef struct {
    int clip;
    float fade_s; // from whatever was showing, a fade included
    bool once;    // it then holds its last pose; otherwise it loops
    float from_s; // where in the clip it begins
    float speed;  // 0 means 1; animator_set_speed can stop it
} Cue;

typedef struct {
    Cue cue;
    double began_s;
    double clip_zero_s; // the clip's own time is clip_zero_s + speed * (now - began)
} Playing;

typedef struct {
    Playing playing[ANIMATOR_MOST_BLENDED]; // oldest first
    int count;
} Track;

// Swings one bone, and all below it, on top of what the clips do.
typedef struct {
    int bone;
    vec3s forward;  // the way that the bone faces while the rig is at rest, in the kind's frame
    vec3s target;   // the point to face, in the kind's frame
    float most_rad; // from where the clips have it; 0 ends the turn
} BoneTurn;

typedef struct {
    Track body, sets[RIG_MOST_SETS];
    BoneTurn turns[ANIMATOR_MOST_TURNS];
    int turn_count;
} Animator;

// Starts a clip, even one that is playing already.
void animator_play(Animator *animator, int set, Cue cue, double now_s);

// The same unless it is that set's clip already, so it can be called on every frame.
void animator_keep_playing(Animator *animator, int set, Cue cue, double now_s);

// Changes the pace of a set's clip with no jump. 0 holds it, and under 0 plays it backward.
void animator_set_speed(Animator *animator, int set, float speed, double now_s);

// Replaces any earlier turn of that bone. Fails where ANIMATOR_MOST_TURNS others are turned.
bool animator_turn(Animator *animator, BoneTurn turn);

// The clip last started on a set.
int animator_clip(const Animator *animator, int set);

// Whether that clip was to play once, and has.
bool animator_finished(const Animator *animator, const Rig *rig, int set, double now_s);

// Loops `clips` (the body's, then each set's), each `phase` (0..1) of the way through at time 0.
Animator animator_looping(const Rig *rig, const int *clips, float phase);

// For a reader of tracks: where in its clip one is, and how far it has faded in (0..1).
float playing_time_s(const Playing *playing, const Rig *rig, double now_s);
float playing_share(const Playing *playing, double now_s);
