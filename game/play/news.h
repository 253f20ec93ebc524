// What has just happened, kept for as long as the window and the phone should show it.
#pragma once

#include "sim/sim.h"

typedef struct {
    int pickup; // a prop, or NO_PROP
    float pickup_age_s;
    int unlocked; // a kind, or -1
    float unlocked_age_s;
    float flash_age_s;
    float rescue_age_s;
    float hint_age_s;   // since there was none
    float switch_age_s; // since hints were turned on or off
    Event incident;     // the last to do with a rival, an altar or a drawing
    float incident_age_s;
} News;

News news_none(void);
void news_take(News *news, const Event *event);
void news_age(News *news, float elapsed_s);

// How over-exposed the picture is, 0..1. Flashes are far enough apart never to flicker.
float news_glare(const News *news);

bool news_shows_pickup(const News *news);
bool news_shows_unlocked(const News *news);
bool news_shows_rescue(const News *news);
bool news_shows_switch(const News *news);
bool news_shows_incident(const News *news);
