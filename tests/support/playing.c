#include "playing.h"

#include "quoted.h"
#include "scratch.h"
#include "testing.h"

#define TEN_CHARACTERS "あいうえおかきくけこ"

int playing_start(void **state) {
    static Path level;
    level = scratch_write_text(
        "level.json",
        quoted_json(
            "{'ball': {}, 'rules': {'seconds': 2, 'goal_diameter': 9}, 'scenery': [" QUOTED_FLOOR
            "],"
            " 'kinds': {'cube': {'parts': [{'box': [0.03, 0.03, 0.03]}], 'name': '%s'}},"
            " 'props': [{'kind': 'cube', 'at': [0, 0, -0.2]}]}",
            TEN_CHARACTERS TEN_CHARACTERS TEN_CHARACTERS TEN_CHARACTERS));
    Error error;
    *state = memory_zeroed(1, sizeof(Session));
    require(session_open(*state, &(RoundOptions){.level = level.text, .seed = -1}, &error), "%s",
            error.text);
    return 0;
}

int playing_end(void **state) {
    Error error;
    bool finished = session_close(*state, &error);
    free(*state);
    return !finished;
}

void playing_pass(Session *session, int frames, int frames_per_s) {
    for (int frame = 0; frame < frames; frame++)
        session_advance(session, 1.0 / frames_per_s);
}

void playing_make_party(Session *session, Party party, int players) {
    RoundConfig config = session->round.config;
    config.choices = (RuleChoices){.chooses_party = true, .party = party};
    config.players = players;
    config.keeps_seats = false;
    Error error;
    require(session_begin_round(session, &config, &error), "%s", error.text);
    session_enter(session, PHASE_TITLE);
}
