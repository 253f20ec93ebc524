#include "attendant/parts.h"
#include "base/saves.h"

#include <stdio.h>
#include <string.h>

static Name name_of(const Attendant *attendant, const Score *score) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s",
             block_list_blocks(attendant->block_list, score->name) ? BLOCK_LIST_MASK : score->name);
    return name;
}

// The store is asked only when its answer may have changed.
static void follow_scores(Attendant *attendant) {
    Marquee *marquee = &attendant->marquee;
    int today = attendant_today();
    if (attendant->scores_day == today &&
        attendant->scores_revision == store_revision(attendant->store) &&
        attendant->block_revision == block_list_revision(attendant->block_list))
        return;
    attendant->block_revision = block_list_revision(attendant->block_list);
    attendant->scores_day = today;
    attendant->scores_revision = store_revision(attendant->store);
    store_list(attendant->store,
               (ScoreQuery){.level = attendant->board.level,
                            .rules = attendant->board.rules,
                            .day = today,
                            .limit = MARQUEE_BEST},
               &attendant->scores);
    marquee->best_count = 0;
    LIST_EACH (score, attendant->scores) {
        marquee->best[marquee->best_count++] =
            (MarqueeScore){name_of(attendant, score), score->diameter_m, score->seconds,
                           score->ending == ENDING_WON,
                           attendant->show == SHOW_PLAYER && score->id == attendant->latest_score};
    }
    Score replayed;
    bool is_replay = attendant->show == SHOW_REPLAY &&
                     store_find(attendant->store, attendant->replayed, &replayed);
    marquee->replay_of = is_replay ? name_of(attendant, &replayed) : (Name){""};
}

static void follow_queue(Marquee *marquee, const Stand *stand) {
    marquee->waiting = stand_waiting_count(stand);
    marquee->wait_s = stand_wait_s(stand, 0);
    marquee->desk_name = (Name){""};
    marquee->has_house_phone = false;
    memset(marquee->next, 0, sizeof marquee->next);
    LIST_EACH (visitor, stand->visitors) {
        marquee->has_house_phone |= visitor->house;
        if (visitor->place > 0 && visitor->place <= MARQUEE_NEXT)
            marquee->next[visitor->place - 1] = visitor->name;
        if (visitor->id == STAND_DESK && visitor->place > 0)
            marquee->desk_name = visitor->name;
    }
}

void billboard_update(Attendant *attendant, int key_digits) {
    Marquee *marquee = &attendant->marquee;
    const Stand *stand = &attendant->stand;
    const Visitor *current = stand->current ? &attendant->player : &(Visitor){0};
    follow_scores(attendant);
    follow_queue(marquee, stand);
    marquee->phase = stand->phase;
    marquee->name = current->name;
    marquee->is_party = stand->is_party;
    for (int place = 0; place < STAND_PARTY_SIZE; place++) {
        const Visitor *member = stand_visitor(stand, stand->party[place]);
        marquee->party[place] = member ? member->name : (Name){""};
        marquee->has_answered[place] = member && stand_has_answered(stand, member);
    }
    marquee->at_desk = current->id == STAND_DESK && !stand->is_party;
    marquee->on_house_phone = current->house && !stand->is_party;
    marquee->setting_up = current->setting_up && !stand->is_party;
    marquee->hold = stand->hold;
    marquee->seconds_left = stand_seconds_left(stand);
    marquee->rank = (int)current->result.rank;
    marquee->rank_of = (int)current->result.rank_of;
    marquee->wifi_name = attendant->world.rules->wifi_name;
    marquee->wifi_password = attendant->world.rules->wifi_password;
    marquee->needs_operator = attendant_warning(attendant) || store_warning(attendant->store) ||
                              amendments_warning(attendant->world.amendments) ||
                              block_list_warning(attendant->block_list) ||
                              saves_have_failed(NULL, &(Error){""});
    marquee->key_digits = key_digits;
}
