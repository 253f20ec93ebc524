#include "play/news.h"

static const float PICKUP_S = 3, UNLOCKED_S = 3.5f, RESCUE_S = 2, SWITCH_S = 2, INCIDENT_S = 2.5f;
static const float FLASH_S = 0.45f, FLASH_EVERY_S = 12;

News news_none(void) {
    return (News){.pickup = NO_PROP,
                  .pickup_age_s = INFINITY,
                  .unlocked = -1,
                  .unlocked_age_s = INFINITY,
                  .flash_age_s = INFINITY,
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
        news->flash_age_s = news->flash_age_s < FLASH_EVERY_S ? news->flash_age_s : 0;
    } else if (event->type == EVENT_RESCUE) {
        news->rescue_age_s = 0;
    } else if (event->type == EVENT_TACKLED || event->type == EVENT_ALTAR ||
               event->type == EVENT_GIFT) {
        news->incident = *event;
        news->incident_age_s = 0;
    }
}

void news_age(News *news, float elapsed_s) {
    news->pickup_age_s += elapsed_s;
    news->unlocked_age_s += elapsed_s;
    news->flash_age_s += elapsed_s;
    news->rescue_age_s += elapsed_s;
    news->hint_age_s += elapsed_s;
    news->switch_age_s += elapsed_s;
    news->incident_age_s += elapsed_s;
}

float news_glare(const News *news) {
    return 1 - glm_smoothstep(0, FLASH_S, news->flash_age_s);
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
