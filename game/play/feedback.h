// What a new round still has to teach. Each part ends once the player has done it, or with time.
#pragma once

#include "play/input/steering.h"
#include "sim/sim.h"

typedef enum { HANDS_KEYS, HANDS_PAD, HANDS_TILT, HANDS_STICK } Hands;

// Starts zeroed.
typedef struct {
    float taught_s;
    float rolled_s, looked_deg;
} Lesson;

// Once for each tick, with what the player did in it.
void lesson_watch(Lesson *lesson, Input input);

bool lesson_teaches_roll(const Lesson *lesson);
bool lesson_teaches_look(const Lesson *lesson);

// What has just happened, kept for as long as the window and the phone should show it.

typedef struct {
    int pickup; // a prop, or NO_PROP
    float pickup_age_s;
    int unlocked; // a kind, or -1
    float unlocked_age_s;
    int waiting_kind; // the newest to come within reach that has not been announced, or -1
    float rescue_age_s;
    float hint_age_s;   // since there was none
    float switch_age_s; // since hints were turned on or off
    Event incident;     // the last to do with a rival, an altar, a drawing, a power-up or the goal
    float incident_age_s;
} News;

News news_none(void);
void news_take(News *news, const Event *event);
void news_age(News *news, float elapsed_s);

// The waiting kind once it is time for another announcement, which are kept rare; otherwise -1.
int news_next_milestone(News *news);

// How much a milestone warms the picture, 0..1. They are far enough apart never to flicker.
float news_glare(const News *news);

bool news_shows_pickup(const News *news);
bool news_shows_unlocked(const News *news);
bool news_shows_rescue(const News *news);
bool news_shows_switch(const News *news);
bool news_shows_incident(const News *news);
