#include "core/saved_file.h"
#include "stand/internal.h"

#include <stdio.h>
#include <string.h>

static Name name_of(const Stand *stand, const Score *score) {
    Name name;
    snprintf(name.text, sizeof name.text, "%s",
             block_list_blocks(stand->block_list, score->name) ? BLOCK_LIST_MASK : score->name);
    return name;
}

// The store is asked only when its answer may have changed.
static void follow_scores(Stand *stand) {
    StandView *stand_view = &stand->stand_view;
    int today = stand_today();
    if (stand->scores_day == today && stand->scores_revision == store_revision(stand->store) &&
        stand->block_revision == block_list_revision(stand->block_list))
        return;
    stand->block_revision = block_list_revision(stand->block_list);
    stand->scores_day = today;
    stand->scores_revision = store_revision(stand->store);
    store_list(stand->store,
               (ScoreQuery){.level = stand->board.level,
                            .rules = stand->board.rules,
                            .day = today,
                            .limit = STAND_VIEW_BEST},
               &stand->scores);
    stand_view->best_count = 0;
    LIST_EACH (score, stand->scores) {
        stand_view->best[stand_view->best_count++] = (StandViewScore){
            name_of(stand, score), score->diameter_m, score->seconds, score->ending == ENDING_WON,
            stand->show == SHOW_PLAYER && score->id == stand->latest_score};
    }
    Score replayed;
    bool is_replay =
        stand->show == SHOW_REPLAY && store_find(stand->store, stand->replayed, &replayed);
    stand_view->replay_of = is_replay ? name_of(stand, &replayed) : (Name){""};
}

static void follow_queue(StandView *stand_view, const Queue *queue) {
    stand_view->waiting = queue_waiting_count(queue);
    stand_view->wait_s = queue_wait_s(queue, 0);
    stand_view->keyboard_name = (Name){""};
    stand_view->has_house_phone = false;
    memset(stand_view->next, 0, sizeof stand_view->next);
    LIST_EACH (visitor, queue->visitors) {
        stand_view->has_house_phone |= visitor->house;
        if (visitor->place > 0 && visitor->place <= STAND_VIEW_NEXT)
            stand_view->next[visitor->place - 1] = visitor->name;
        if (visitor->id == QUEUE_KEYBOARD && visitor->place > 0)
            stand_view->keyboard_name = visitor->name;
    }
}

void stand_view_update(Stand *stand) {
    StandView *stand_view = &stand->stand_view;
    const Queue *queue = &stand->queue;
    const Visitor *current = queue->current ? &stand->player : &(Visitor){0};
    follow_scores(stand);
    follow_queue(stand_view, queue);
    stand_view->phase = queue->phase;
    stand_view->name = current->name;
    stand_view->is_party = queue->is_party;
    for (int place = 0; place < QUEUE_PARTY_SIZE; place++) {
        const Visitor *member = queue_visitor(queue, queue->party[place]);
        stand_view->party[place] = member ? member->name : (Name){""};
        stand_view->has_answered[place] = member && queue_has_answered(queue, member);
    }
    stand_view->at_keyboard = current->id == QUEUE_KEYBOARD && !queue->is_party;
    stand_view->on_house_phone = current->house && !queue->is_party;
    stand_view->setting_up = current->setting_up && !queue->is_party;
    stand_view->hold = queue->hold;
    stand_view->seconds_left = queue_seconds_left(queue);
    stand_view->rank = (int)current->result.rank;
    stand_view->rank_of = (int)current->result.rank_of;
    stand_view->wifi_name = stand->world.rules->wifi_name;
    stand_view->wifi_password = stand->world.rules->wifi_password;
    stand_view->needs_operator = stand_warning(stand) || store_warning(stand->store) ||
                                 overrides_warning(stand->world.overrides) ||
                                 block_list_warning(stand->block_list) ||
                                 saves_have_failed(NULL, &(Error){""});
    stand_view->key_digits = keyboard_pin_digits(stand);
    stand_view_show(stand_view, stand->world.screens);
}
