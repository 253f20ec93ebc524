// How long a stand waits for people.
#pragma once

static const struct {
    double call_s;         // to answer, while others wait
    double last_call_s;    // at least this much of that is left when someone else turns up
    double lone_call_s;    // with nobody else to call
    double gather_s;       // how long the first of a party to answer waits for the others
    double late_s;         // and how far into the round they may still join
    double ready_s;        // "ready" answers a call that comes this soon after
    double set_up_hold_s;  // how long a set-up can keep the ball from others
    double set_up_s;       // after which it is taken to have been given up
    double away_s;         // a phone that is silent for so long is locked, or its page is closed
    double lapsed_s;       // how long a place that such a phone lost can be taken up again
    int most_lapsed_seats; // their seats are held only while there are no more visitors than this
    int excuses;           // calls that a set-up may let pass
    double dropped_s, idle_s;
    double idle_warning_s;
    double holds_s; // in one round, while others wait
    double lone_holds_s;
    double lone_result_s; // how much longer a result stays with nobody waiting
    double house_reset_s; // from a result, until the house phone is ready for someone new
    double result_kept_s; // a locked phone can come back for its postcard
    int results_kept;
    double phone_turns_s;   // how long a turn counts against the phone that had it
    double address_turns_s; // and against its address, which a new tab cannot change
    double changeover_s;    // a usual call and countdown
    double learning;        // the weight of the newest turn in the likely wait
} TIMEOUTS = {.call_s = 15,
              .last_call_s = 5,
              .lone_call_s = 60,
              .gather_s = 6,
              .late_s = 20,
              .ready_s = 5,
              .set_up_hold_s = 90,
              .set_up_s = 600,
              .away_s = 5,
              .lapsed_s = 1200,
              .most_lapsed_seats = 200,
              .excuses = 3,
              .dropped_s = 15,
              .idle_s = 30,
              .idle_warning_s = 10,
              .holds_s = 120,
              .lone_holds_s = 900,
              .lone_result_s = 15,
              .house_reset_s = 30,
              .result_kept_s = 1800,
              .results_kept = 30,
              .phone_turns_s = 12 * 3600,
              .address_turns_s = 2 * 3600,
              .changeover_s = 7,
              .learning = 0.08};
