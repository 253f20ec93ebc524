// What a stand's big screen has to show, as plain values.
#pragma once

#include "rules/queue/queue.h"
#include "view/screens.h"
#include "view/ui/join_card.h"

enum { STAND_VIEW_NEXT = 5, STAND_VIEW_BEST = 5, STAND_VIEW_CHEERS = 6, STAND_VIEW_CHEER_S = 2 };

typedef struct {
    Name name; // empty for none
    double age_s;
} StandViewCheer;

typedef struct {
    Name name;
    double diameter_m, seconds;
    bool won;       // a win is ranked by its time, and the rest by size
    bool is_latest; // the result that is being shown
} StandViewScore;

typedef struct {
    QueuePhase phase;
    Name name; // of who is called, playing, or has finished
    bool is_party;
    Name party[QUEUE_PARTY_SIZE]; // who are called together, by place
    bool has_answered[QUEUE_PARTY_SIZE];
    StandViewCheer cheers[STAND_VIEW_CHEERS];
    bool at_keyboard; // they use the keyboard or a gamepad
    bool on_house_phone;
    bool setting_up; // called, and choosing their controls
    Hold hold;
    double seconds_left; // to answer a call, to come back, or to move before an idle round ends; 0:
                         // no hurry

    Name next[STAND_VIEW_NEXT];
    int waiting;        // all of them, named in `next` or not
    double wait_s;      // for someone who joins now
    Name keyboard_name; // empty unless the keyboard or a gamepad has a place
    bool has_house_phone;

    StandViewScore best[STAND_VIEW_BEST]; // today, on this level
    int best_count;
    Name replay_of; // empty unless the attract loop is showing that player's round

    int rank, rank_of;                     // of the result
    const char *wifi_name, *wifi_password; // either may be NULL
    bool needs_operator;                   // a warning waits on the operator's page
    int key_digits; // typed so far toward quitting; -1 while nobody is asking to

    Qr wifi_code;
    ScreenSet set;
} StandView;

// Call it every frame, once the values are set. The view must last until that frame is drawn.
void stand_view_show(StandView *view, Screens *screens);
void stand_view_destroy(StandView *view);

static inline const StandView *stand_view_of(const Page *page) {
    return page->set->state;
}

// One screen for each phase.
void attract_draw(Page *page);
void call_draw(Page *page);
void turn_draw(Page *page);
void stand_result_draw(Page *page);

// Why the round has stopped.
void turn_draw_hold(Page *page, float top);
// Over any of those: what waiting phones have sent, and what is meant for the operator.
void cheers_draw(Page *page);
void notices_draw(Page *page);

// Phones that wait, go quiet or leave are no news here, and the reader is a visitor. There may be
// no status, no tips, or neither.
Advice attract_advice(Arrival arrival, const Addresses *addresses, double shown_s);
