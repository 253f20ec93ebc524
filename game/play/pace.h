// Keeps frames on time: says how long to wait for the next, and gives up detail while they are
// late.
#pragma once

// Starts zeroed.
typedef struct {
    double due_s, ended_s;
    float coarseness; // 0..1
} Pace;

// Returns how long to wait. Detail is given up only to reach 60 frames a second, never for more.
double pace_end_frame(Pace *pace, double now_s, int frames_per_s);

// For scene_set_detail.
float pace_detail(const Pace *pace);
