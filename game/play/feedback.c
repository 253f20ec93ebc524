#include "play/feedback.h"

// A tremor or a brushed screen is not learning.
static const struct {
    float lasts_s, least_push, enough_roll_s, enough_look_deg;
} TUNING = {.lasts_s = 10, .least_push = 0.3f, .enough_roll_s = 1.2f, .enough_look_deg = 25};

void lesson_watch(Lesson *lesson, Input input) {
    const float tick_s = 1.0f / SIM_TICK_HZ;
    lesson->taught_s += tick_s;
    lesson->rolled_s += glms_vec2_norm(input_move(input)) > TUNING.least_push ? tick_s : 0;
    lesson->looked_deg += hypotf(input.turn_right, input.look_up) / 100;
}

bool lesson_teaches_roll(const Lesson *lesson) {
    return lesson->taught_s < TUNING.lasts_s && lesson->rolled_s < TUNING.enough_roll_s;
}

bool lesson_teaches_look(const Lesson *lesson) {
    return lesson->taught_s < TUNING.lasts_s && lesson->looked_deg < TUNING.enough_look_deg;
}

static const float PICKUP_S = 3, UNLOCKED_S = 2.6f, RESCUE_S = 2, SWITCH_S = 2, INCIDENT_S = 2.5f;
static const float FLASH_S = 0.45f, UNLOCKED_EVERY_S = 14;

News news_none(void) {
    return (News){.pickup = NO_PROP,
                  .pickup_age_s = INFINITY,
                  .unlocked = -1,
                  .unlocked_age_s = INFINITY,
                  .waiting_kind = -1,
                  .rescue_age_s = INFINITY,
                  .switch_age_s = INFINITY,
                  .incident_age_s = INFINITY};
}

void news_take(News *news, const Event *event) {
    if (event->type == EVENT_STICK) {
        news->pickup = event->prop;
        news->pickup_age_s = 0;
    } else if (event->type == EVENT_MILESTONE) {
        news->unlocked = event->kind;
        news->unlocked_age_s = 0;
    } else if (event->type == EVENT_RESCUE) {
        news->rescue_age_s = 0;
    } else if (event->type == EVENT_TACKLED || event->type == EVENT_ALTAR ||
               event->type == EVENT_GIFT || event->type == EVENT_GOAL ||
               event->type == EVENT_POWER) {
        news->incident = *event;
        news->incident_age_s = 0;
    }
}

int news_next_milestone(News *news) {
    int kind = news->unlocked_age_s < UNLOCKED_EVERY_S ? -1 : news->waiting_kind;
    news->waiting_kind = kind < 0 ? news->waiting_kind : -1;
    return kind;
}

void news_age(News *news, float elapsed_s) {
    news->pickup_age_s += elapsed_s;
    news->unlocked_age_s += elapsed_s;
    news->rescue_age_s += elapsed_s;
    news->hint_age_s += elapsed_s;
    news->switch_age_s += elapsed_s;
    news->incident_age_s += elapsed_s;
}

float news_glare(const News *news) {
    return 1 - glm_smoothstep(0, FLASH_S, news->unlocked_age_s);
}

bool news_shows_pickup(const News *news) {
    return news->pickup_age_s < PICKUP_S;
}

bool news_shows_unlocked(const News *news) {
    return news->unlocked_age_s < UNLOCKED_S;
}

bool news_shows_switch(const News *news) {
    return news->switch_age_s < SWITCH_S;
}

bool news_shows_rescue(const News *news) {
    return news->rescue_age_s < RESCUE_S;
}

bool news_shows_incident(const News *news) {
    return news->incident_age_s < INCIDENT_S;
}
