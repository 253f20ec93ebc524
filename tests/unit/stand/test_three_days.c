// 72 hours of a stand, with crashes, judged at every step: never stuck, never unfair, no score
// lost.
//   test_three_days [SEED [HOW MANY]]
#include "crowd.h"
#include "scratch.h"
#include "stand/saved_state_format.h"
#include "stand/scores/store.h"
#include "testing.h"

#include <math.h>
#include <string.h>

static const double DAYS_S = 72 * 3600, CRASH_GAP_S = 2 * 3600;
static uint64_t first_seed = 1, seed_count = 1;

typedef struct {
    Crowd crowd;
    Path folder;
    Store *store;
    QueuePhase phase;
    VisitorId current;
    double blocking_s; // how long this phase has kept someone waiting who would have answered
    double phase_s;
    LIST(Score) shown;
    LIST(double) honesty; // real waits, as shares of the promised
    int begun, crashes, crashed_rounds, endings[ENDING_COUNT],
        remarks[WIRE_REMARK_NEWCOMERS_FIRST + 1];
    int second_turns, longest_queue;
} Days;

#define JUDGE(condition, what) require(condition, "at %.1f s: %s", days->crowd.queue.now_s, what)

static bool is_queued(WireStage stage) {
    return stage == WIRE_STAGE_WAITING || stage == WIRE_STAGE_CALLED;
}

// A family's turns count against each other, so they are not owed their order.
static void judge_order(Days *days, const Person *chosen) {
    LIST_EACH (other, days->crowd.people) {
        if (other == chosen || queue_place(&days->crowd.queue, other->id) == 0 ||
            other->passed_over || other->has_played || other->habit == HABIT_FAMILY)
            continue;
        JUDGE(!chosen->has_played, "a phone plays twice while another waits for its first turn");
        JUDGE(chosen->joined_s <= other->joined_s || chosen->passed_over,
              "someone jumped the queue");
    }
}

static void judge_joining(Days *days, Person *person) {
    const Queue *queue = &days->crowd.queue;
    person->stage = WIRE_STAGE_WAITING;
    person->has_played &= person->habit != HABIT_SHARED;
    person->passed_over = person->left = false;
    person->unanswered = 0;
    person->joined_s = queue->now_s;
    person->promised_s = queue_wait_s(queue, person->id);
    int held = 0;
    LIST_EACH (visitor, queue->visitors)
        held += visitor->address == person->address &&
                (is_queued(visitor->stage) || visitor->stage == WIRE_STAGE_PLAYING);
    JUDGE(held <= 2, "an address holds three places");
}

static void judge_unanswered(Days *days, Person *person, const Visitor *visitor) {
    double now_s = days->crowd.queue.now_s;
    JUDGE(now_s - person->stage_s >= 15, "a call was cut short");
    JUDGE(!visitor->setting_up || now_s - visitor->set_up_s >= 90, "a timeout ran during a set-up");
    person->passed_over = true;
    JUDGE(++person->unanswered >= 2 || is_queued(visitor->stage), "thrown out after one call");
    JUDGE(person->unanswered < 2 || !is_queued(visitor->stage) || person->habit == HABIT_TILTER,
          "passed over twice");
}

// Those who lose the ball or join are judged first, and then whoever gets it.
static void judge_changes(Days *days) {
    const Queue *queue = &days->crowd.queue;
    LIST_EACH (visitor, queue->visitors) {
        Person *person = crowd_person(&days->crowd, visitor->id);
        WireStage stage = visitor->stage;
        bool called_again = stage == WIRE_STAGE_CALLED && person->stage == stage &&
                            queue->timers.phase_s == 0 &&
                            person->stage_s < queue->now_s - CROWD_STEP_S;
        days->remarks[visitor->remark] += stage != person->stage ||
                                          visitor->remark == WIRE_REMARK_ADDRESS_FULL ||
                                          visitor->remark == WIRE_REMARK_QUEUE_FULL;
        if (!is_queued(person->stage) && person->stage != WIRE_STAGE_PLAYING &&
            (is_queued(stage) || stage == WIRE_STAGE_PLAYING))
            judge_joining(days, person);
        else if (person->stage == WIRE_STAGE_CALLED && !person->left &&
                 (called_again || stage < WIRE_STAGE_CALLED))
            judge_unanswered(days, person, visitor);
        else if (person->stage == WIRE_STAGE_WAITING)
            JUDGE(stage != WIRE_STAGE_VISITING || person->left, "a place was lost");
        if (called_again || (stage != WIRE_STAGE_CALLED && stage != WIRE_STAGE_PLAYING))
            person->stage = called_again ? WIRE_STAGE_WAITING : stage;
    }
    Person *person = queue->phase == QUEUE_CALL || queue->phase == QUEUE_ROUND
                         ? crowd_person(&days->crowd, queue->current)
                         : NULL;
    WireStage stage = queue->phase == QUEUE_CALL ? WIRE_STAGE_CALLED : WIRE_STAGE_PLAYING;
    if (!person || person->stage == stage)
        return;
    if (person->stage == WIRE_STAGE_WAITING && !person->lost_ball) {
        judge_order(days, person);
        if (!person->has_played && !person->unanswered && person->promised_s > 300)
            LIST_PUSH(days->honesty, (queue->now_s - person->joined_s) / person->promised_s);
    }
    person->lost_ball = false;
    person->stage = stage;
    person->stage_s = queue->now_s;
    if (stage != WIRE_STAGE_PLAYING)
        return;
    days->begun++;
    days->second_turns += person->has_played;
    LIST_EACH (other, days->crowd.people)
        other->passed_over = false;
}

static void judge_progress(Days *days) {
    static const double LONGEST_S[] = {
        [QUEUE_ATTRACT] = INFINITY, [QUEUE_CALL] = 670, [QUEUE_ROUND] = 1090, [QUEUE_RESULT] = 26};
    static const double LONGEST_BLOCKING_S[] = {
        [QUEUE_CALL] = 106, [QUEUE_ROUND] = 301, [QUEUE_RESULT] = 11};
    const Queue *queue = &days->crowd.queue;
    if (queue->phase != days->phase || queue->current != days->current ||
        queue->timers.phase_s == 0)
        days->phase_s = days->blocking_s = 0;
    days->phase = queue->phase;
    days->current = queue->current;
    bool blocks = false;
    LIST_EACH (person, days->crowd.people)
        blocks |= person->stage == WIRE_STAGE_WAITING && !person->passed_over;
    days->phase_s += CROWD_STEP_S;
    days->blocking_s += blocks ? CROWD_STEP_S : 0;
    JUDGE(days->phase_s <= LONGEST_S[queue->phase], "a phase does not end");
    JUDGE(days->blocking_s <= LONGEST_BLOCKING_S[queue->phase], "people are kept waiting");
    days->longest_queue =
        queue->order.count > days->longest_queue ? queue->order.count : days->longest_queue;
}

static void finish_round(Days *days) {
    Crowd *crowd = &days->crowd;
    Person *player = crowd_person(crowd, crowd->queue.current);
    Ending ending = crowd->queue.must_end  ? crowd->queue.ending
                    : crowd->needs_s < 180 ? ENDING_WON
                                           : ENDING_TIME_UP;
    if (player && ending == ENDING_DROPPED)
        JUDGE(player->habit == HABIT_DROPPER &&
                  fabs(crowd->round_s - player->trouble_at_s - 15) <= 1,
              "dropped, but not after 15 s");
    else if (player && player->habit == HABIT_IDLER)
        JUDGE(ending == ENDING_IDLE && fabs(crowd->round_s - player->trouble_at_s - 30) <= 1,
              "an idler's round did not end after 30 s");
    else if (player && ending == ENDING_IDLE)
        JUDGE(player->habit == HABIT_PAUSER || player->habit == HABIT_TILTER,
              "an active player was stopped");
    PlayedRound round = {.score = {.level = "room",
                                   .name = "Someone",
                                   .day = 20260101 + (int)(crowd->queue.now_s / 86400),
                                   .ending = ending,
                                   .diameter_m = 0.25 + crowd->played_s / 200,
                                   .seconds = crowd->played_s}};
    round.score.id = store_add(days->store, &round);
    LIST_PUSH(days->shown, round.score);
    days->endings[ending]++;
    queue_finish_round(&crowd->queue, &(WireResult){.score = round.score.id});
    if (player) {
        JUDGE(queue_visitor(&crowd->queue, player->id)->result.score == round.score.id,
              "the player has no result");
        player->has_played = true;
        player->stage = WIRE_STAGE_FINISHED;
    }
}

// All that is left is what the saved state and the store have.
static void crash(Days *days) {
    Queue *queue = &days->crowd.queue;
    SavedStateEntry before = {.queue = *queue}, after = {0};
    LIST_EACH (visitor, queue->visitors) {
        if (visitor->id != QUEUE_KEYBOARD)
            LIST_PUSH(before.seats, (ServerSeat){.id = visitor->id});
    }
    FileData text;
    FILE *file = open_memstream(&text.bytes, &text.size);
    saved_state_entry_write(&before, file);
    fclose(file);
    Document document;
    Error error;
    require(document_parse(&document, "stand.json", text.bytes, &error) &&
                saved_state_entry_read(&after, node_root(&document)),
            "%s", error.text);
    document_close(&document);
    free(text.bytes);
    queue_resume(&after.queue);

    Person *holder = queue->phase == QUEUE_CALL || queue->phase == QUEUE_ROUND
                         ? crowd_person(&days->crowd, queue->current)
                         : NULL;
    LIST_EACH (visitor, queue->visitors) {
        int place = holder && visitor->id == holder->id ? 1
                    : visitor->place                    ? visitor->place + (holder != NULL)
                                                        : 0;
        JUDGE(queue_place(&after.queue, visitor->id) == place,
              "the queue has changed in a restart");
        assert_string_equal(queue_visitor(&after.queue, visitor->id)->name.text,
                            visitor->name.text);
    }
    if (holder) {
        holder->stage = WIRE_STAGE_WAITING;
        holder->lost_ball = true;
        holder->joined_s = -queue->now_s; // it is now at the very front
        holder->promised_s = 0;
    }
    days->crashes++;
    days->crashed_rounds += queue->phase == QUEUE_ROUND;
    after.queue.random = queue->random;
    after.queue.round_s = queue->round_s;
    after.queue.result_s = queue->result_s;
    *queue = after.queue;
    LIST_FREE(after.seats);
    saved_state_entry_destroy(&before);
    LIST_FREE(after.drawings);
    store_close(days->store);
    days->store = store_open(days->folder.text, 100);
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void judge_in_the_end(Days *days) {
    assert_int_equal(days->shown.count,
                     days->begun - days->crashed_rounds - (days->crowd.queue.phase == QUEUE_ROUND));
    assert_int_equal(store_count(days->store, (ScoreQuery){0}), days->shown.count);
    LIST_EACH (shown, days->shown) {
        Score kept;
        assert_true(store_find(days->store, shown->id, &kept) &&
                    kept.diameter_m == shown->diameter_m && kept.ending == shown->ending);
    }
    require(days->honesty.count > 100, "only %d long waits", days->honesty.count);
    qsort(days->honesty.items, (size_t)days->honesty.count, sizeof(double), compare_doubles);
    const double *waits = days->honesty.items, low = waits[days->honesty.count / 10],
                 high = waits[days->honesty.count * 9 / 10];
    printf("%d rounds, %d of them second turns; %d crashes; a queue of up to %d; 80%% of waits "
           "were %.2f to %.2f of the promise\n",
           days->shown.count, days->second_turns, days->crashes, days->longest_queue, low, high);
    assert_true(low > 0.6 && high < 1.4);
    // The days were hard enough to mean something.
    assert_true(days->second_turns > 5 && days->crashed_rounds > 5 &&
                days->longest_queue >= QUEUE_MOST_PLACES);
    for (Ending ending = 0; ending < ENDING_SKIPPED; ending++)
        require(days->endings[ending] > 0 || ending == ENDING_STUCK, "no round ended as %s",
                store_ending_name(ending));
    for (int remark = 0; remark < COUNT_OF(days->remarks); remark++)
        require(days->remarks[remark] > 0 || remark == WIRE_REMARK_REMOVED,
                "remark %d was never made", remark);
}

static void run_days(uint64_t seed) {
    Days *days = memory_zeroed(1, sizeof *days);
    days->folder = paths_format("%s-%d", scratch_path("days").text, (int)seed);
    days->store = store_open(days->folder.text, 100);
    crowd_begin(&days->crowd, seed);
    Queue *queue = &days->crowd.queue;
    for (uint32_t judged = 0; queue->now_s < DAYS_S;) {
        bool over = crowd_step(&days->crowd);
        if (queue->revision != judged)
            judge_changes(days);
        if (over)
            finish_round(days);
        judge_progress(days);
        if (random_between(&days->crowd.random, 0, 1) < CROWD_STEP_S / CRASH_GAP_S)
            crash(days);
        judged = queue->revision;
    }
    judge_in_the_end(days);
    store_close(days->store);
    crowd_destroy(&days->crowd);
    LIST_FREE(days->shown);
    LIST_FREE(days->honesty);
    free(days);
}

static void three_days_are_fair_and_lose_nothing(void **state) {
    (void)state;
    for (uint64_t seed = first_seed; seed < first_seed + seed_count; seed++)
        run_days(seed);
}

int main(int argc, char **argv) {
    first_seed = argc > 1 ? strtoull(argv[1], NULL, 10) : first_seed;
    seed_count = argc > 2 ? strtoull(argv[2], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {cmocka_unit_test(three_days_are_fair_and_lose_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
