#include "crowd.h"

#include <arpa/inet.h>
#include <math.h>

enum { SEATS = 250 };

static bool once_in(Crowd *crowd, double mean_s) {
    return random_between(&crowd->random, 0, 1) < CROWD_STEP_S / mean_s;
}

// Nobody at night, a trickle, and a rush that fills the queue.
static double arrival_gap_s(double now_s) {
    double hour = fmod(now_s / 3600, 24);
    return hour < 6 ? INFINITY : hour > 11 && hour < 12.5 ? 22 : hour < 11 ? 260 : 900;
}

Person *crowd_person(const Crowd *crowd, VisitorId id) {
    LIST_EACH (person, crowd->people) {
        if (person->id == id)
            return person;
    }
    return NULL;
}

static void arrive(Crowd *crowd, VisitorId id, Habit habit, uint32_t address, bool has_played) {
    Random *random = &crowd->random;
    Person person = {id,
                     address,
                     habit,
                     random_between(random, 1, habit == HABIT_LOCKED ? 28 : 10),
                     random_between(random, 0, 80),
                     random_between(random, 2, 25),
                     .has_played = has_played};
    Visitor *visitor = queue_arrive(&crowd->queue, id, address, random_below(random, 5) == 0);
    if (habit != HABIT_SHARED)
        queue_wish(&crowd->queue, visitor, WIRE_WISH_JOIN);
    LIST_PUSH(crowd->people, person);
}

static uint32_t new_address(Crowd *crowd) {
    return htonl(0x0a000000 + ++crowd->newest_address);
}

void crowd_begin(Crowd *crowd, uint64_t seed) {
    *crowd = (Crowd){.random = {seed}, .queue = {.random = {seed}, .round_s = 180, .result_s = 10}};
    arrive(crowd, QUEUE_KEYBOARD, HABIT_SHARED, 0, false);
    arrive(crowd, ++crowd->newest_id, HABIT_SHARED, new_address(crowd), false);
    queue_set_house(&crowd->queue, crowd->newest_id, true);
}

void crowd_destroy(Crowd *crowd) {
    queue_destroy(&crowd->queue);
    LIST_FREE(crowd->people);
}

static void let_people_in(Crowd *crowd) {
    if (crowd->people.count >= SEATS || !once_in(crowd, arrival_gap_s(crowd->queue.now_s)))
        return;
    Habit habit = random_below(&crowd->random, 3)
                      ? (Habit)random_below(&crowd->random, HABIT_SHARED)
                      : HABIT_PROMPT;
    uint32_t address = new_address(crowd);
    for (int i = habit == HABIT_FAMILY ? 3 : 1; i > 0; i--)
        arrive(crowd, ++crowd->newest_id, habit, address, false);
}

static void set_up_tilt(Crowd *crowd, Person *person, Visitor *visitor) {
    Queue *queue = &crowd->queue;
    bool is_near = visitor->place <= 1 && visitor->stage != WIRE_STAGE_VISITING &&
                   visitor->stage != WIRE_STAGE_FINISHED;
    if (!person->set_up_until_s && is_near &&
        once_in(crowd, visitor->stage == WIRE_STAGE_CALLED ? 2 : 200)) {
        queue_wish(queue, visitor, WIRE_WISH_SET_UP);
        person->set_up_until_s =
            queue->now_s +
            (random_below(&crowd->random, 6) ? random_between(&crowd->random, 5, 150) : INFINITY);
    } else if (visitor->setting_up && queue->now_s >= person->set_up_until_s) {
        queue_wish(queue, visitor, WIRE_WISH_READY);
    }
}

static bool is_in_trouble(const Crowd *crowd, const Person *person, Habit habit) {
    return person->habit == habit && person->stage == WIRE_STAGE_PLAYING &&
           crowd->round_s >= person->trouble_at_s &&
           (habit != HABIT_DROPPER || crowd->round_s < person->trouble_at_s + person->trouble_s);
}

// Returns false once the seat is gone.
static bool act(Crowd *crowd, Person *person) {
    Queue *queue = &crowd->queue;
    Visitor *visitor = queue_visitor(queue, person->id);
    bool is_away = person->habit == HABIT_GONE || queue->now_s < person->set_up_until_s;
    bool is_out = visitor->stage == WIRE_STAGE_VISITING || visitor->stage == WIRE_STAGE_FINISHED;
    if (person->habit == HABIT_TILTER)
        set_up_tilt(crowd, person, visitor);
    if (person->habit == HABIT_QUITTER && !is_out &&
        once_in(crowd, visitor->place > 1 ? 20000 : 200)) {
        person->left = true;
        if (random_below(&crowd->random, 2))
            return false;
        queue_wish(queue, visitor, WIRE_WISH_LEAVE);
    }
    if (person->habit == HABIT_SHARED && is_out && once_in(crowd, 5 * arrival_gap_s(queue->now_s)))
        queue_wish(queue, visitor, WIRE_WISH_READY);
    if (person->habit == HABIT_HOG && person->stage == WIRE_STAGE_FINISHED && once_in(crowd, 3)) {
        Person same = *person;
        person->habit = HABIT_PROMPT;
        if (random_below(&crowd->random, 2))
            queue_wish(queue, visitor, WIRE_WISH_READY);
        else
            arrive(crowd, ++crowd->newest_id, HABIT_HOG, same.address, true);
        return true;
    }
    bool answers =
        person->stage == WIRE_STAGE_CALLED && queue->now_s - person->stage_s >= person->answer_s;
    bool steers = person->stage == WIRE_STAGE_PLAYING &&
                  !is_in_trouble(crowd, person, HABIT_IDLER) &&
                  !is_in_trouble(crowd, person, HABIT_DROPPER);
    if (!is_away && (answers || steers))
        queue_stir(queue, visitor);
    person->unkept_s = person->habit == HABIT_SHARED || queue_keeps(queue, visitor)
                           ? 0
                           : person->unkept_s + CROWD_STEP_S;
    return person->unkept_s < 60;
}

bool crowd_step(Crowd *crowd) {
    Queue *queue = &crowd->queue;
    let_people_in(crowd);
    for (int i = crowd->people.count - 1; i >= 0; i--) {
        if (act(crowd, &crowd->people.items[i]))
            continue;
        queue_depart(queue, crowd->people.items[i].id);
        crowd->people.items[i] = crowd->people.items[--crowd->people.count];
    }
    const Person *player = queue->phase == QUEUE_ROUND ? crowd_person(crowd, queue->current) : NULL;
    if (!player || player->stage != WIRE_STAGE_PLAYING) {
        crowd->round_s = crowd->played_s = 0;
        crowd->needs_s = fmin(random_between(&crowd->random, 110, 200), queue->round_s);
    }
    RoundNews news = {player && is_in_trouble(crowd, player, HABIT_DROPPER),
                      player && is_in_trouble(crowd, player, HABIT_PAUSER),
                      queue->round_s - crowd->played_s};
    queue_advance(queue, CROWD_STEP_S, news);
    crowd->round_s += CROWD_STEP_S;
    crowd->played_s += queue->hold == HOLD_NONE ? CROWD_STEP_S : 0;
    return queue->phase == QUEUE_ROUND && (queue->must_end || crowd->played_s >= crowd->needs_s);
}
