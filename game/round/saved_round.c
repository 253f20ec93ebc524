#include "round/saved_round.h"

#include "core/json/writer.h"
#include "platform/libc.h"

#include <string.h>

// So that the file stays within what can be read. Any further ones go back to their places.
enum { MOST_MOVED = 50000 };

static const Range ANY_TICK = {0, 2e9}, ANY_PLACE = {-1e9, 1e9};

// Props of one kind that are numbered in a row. By these they are found again in an edited level.
typedef struct {
    const char *kind;
    int first, end;
} PropRun;

typedef LIST(PropRun) PropRuns;
typedef LIST(int) PropNumbers;

static void write_pose(JsonWriter *writer, Pose pose) {
    writer_numbers(writer, "at", pose.position.raw, 3);
    writer_numbers(writer, "rotation", pose.rotation.raw, 4);
}

static PropRuns list_runs(const Sim *sim) {
    PropRuns runs = {0};
    for (int prop = 0; prop < sim->props.count; prop++) {
        if (prop == 0 || sim_kind_of(sim, prop) != sim_kind_of(sim, prop - 1))
            LIST_PUSH(runs, (PropRun){sim_kind_of(sim, prop)->id, prop, prop});
        runs.items[runs.count - 1].end++;
    }
    return runs;
}

static void write_runs(JsonWriter *writer, const Sim *sim) {
    PropRuns runs = list_runs(sim);
    writer_begin_list(writer, "props");
    LIST_EACH (run, runs) {
        writer_begin_list(writer, NULL);
        writer_text(writer, NULL, run->kind);
        writer_integer(writer, NULL, run->end - run->first);
        writer_end_list(writer);
    }
    writer_end_list(writer);
    LIST_FREE(runs);
}

static void write_integers(JsonWriter *writer, const char *key, const int *values, int count) {
    writer_begin_list(writer, key);
    for (int i = 0; i < count; i++)
        writer_integer(writer, NULL, values[i]);
    writer_end_list(writer);
}

static void write_ball(JsonWriter *writer, const Checkpoint *checkpoint) {
    writer_begin_object(writer, "ball");
    write_pose(writer, checkpoint->pose);
    writer_number(writer, "diameter", checkpoint->diameter_m);
    writer_number(writer, "heading_rad", checkpoint->heading_rad);
    writer_integer(writer, "element", checkpoint->element);
    write_integers(writer, "power_ticks", checkpoint->power_ticks, POWER_COUNT);
    writer_begin_list(writer, "open_spots");
    LIST_EACH (spot, checkpoint->open_spots)
        writer_numbers(writer, NULL, spot->raw, 3);
    writer_end_list(writer);
    writer_end_object(writer);
}

static void write_props(JsonWriter *writer, const Checkpoint *checkpoint) {
    write_integers(writer, "taken", checkpoint->taken.items, checkpoint->taken.count);
    writer_begin_list(writer, "riders");
    LIST_EACH (rider, checkpoint->riders) {
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", rider->prop);
        write_pose(writer, pose_of(rider->direction, rider->rotation));
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_begin_list(writer, "moved");
    for (int i = (int)fmax(checkpoint->moved.count - MOST_MOVED, 0); i < checkpoint->moved.count;
         i++) {
        const MovedProp *moved = &checkpoint->moved.items[i];
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", moved->prop);
        write_pose(writer, moved->pose);
        writer_integer(writer, "state", moved->state);
        writer_end_object(writer);
    }
    writer_end_list(writer);
}

FileData saved_round_write(const Sim *sim) {
    FileData data = {0};
    JsonWriter writer = {.file = open_memstream(&data.bytes, &data.size)};
    if (!writer.file)
        return data;
    Checkpoint checkpoint = checkpoint_take(sim);
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "format", SAVED_ROUND_FORMAT);
    writer_text(&writer, "level", sim->level->name);
    writer_integer(&writer, "tick", checkpoint.tick);
    writer_integer(&writer, "stopped_ticks", checkpoint.stopped_ticks);
    writer_integer(&writer, "goal_tick", checkpoint.goal_tick);
    writer_number(&writer, "goal_at", checkpoint.goal_at_s);
    write_ball(&writer, &checkpoint);
    write_runs(&writer, sim);
    write_props(&writer, &checkpoint);
    write_integers(&writer, "opened", checkpoint.opened.items, checkpoint.opened.count);
    writer_end_object(&writer);
    fclose(writer.file);
    checkpoint_destroy(&checkpoint);
    return data;
}

static int by_kind_then_place(const void *left, const void *right) {
    const PropRun *a = left, *b = right;
    int order = strcmp(a->kind, b->kind);
    return order ? order : a->first - b->first;
}

// Runs that are used up count as before the key, so that the search ends at the first that is not.
static int by_first_left(const void *key, const void *item) {
    const PropRun *run = item;
    int order = strcmp(key, run->kind);
    if (order || run->first == run->end)
        return order ? order : 1;
    return run[-1].first < run[-1].end && strcmp(key, run[-1].kind) == 0 ? -1 : 0;
}

// The file's fifth apple is the round's fifth apple, or NO_PROP where that has fewer.
static PropNumbers match_props(Node saved_runs, const Sim *sim) {
    PropRuns runs = list_runs(sim);
    LIST_PUSH(runs, (PropRun){.kind = ""}); // sorts first, so that every run has one before it
    qsort(runs.items, (size_t)runs.count, sizeof(PropRun), by_kind_then_place);
    PropNumbers numbers = {0};
    NODE_EACH (saved, saved_runs) {
        const char *kind = node_text(node_at(saved, 0), "");
        int count = node_integer(node_at(saved, 1), (Range){0, LEVEL_MAX_PROPS - numbers.count}, 0);
        for (PropRun *run = NULL; count > 0; count--) {
            if (!run || run->first == run->end)
                run = bsearch(kind, runs.items + 1, (size_t)runs.count - 1, sizeof *run,
                              by_first_left);
            LIST_PUSH(numbers, run ? run->first++ : NO_PROP);
        }
    }
    LIST_FREE(runs);
    return numbers;
}

static int read_prop(Node node, const PropNumbers *numbers) {
    int number = node_integer(node, (Range){0, numbers->count - 1}, NO_PROP);
    return number == NO_PROP ? NO_PROP : numbers->items[number];
}

static Pose read_pose(Node node) {
    Pose pose = pose_at(V3_ZERO);
    node_numbers(node_require(node, "at", "[0, 0, 0]"), ANY_PLACE, 3, pose.position.raw);
    node_numbers(node_get(node, "rotation"), (Range){-1.01, 1.01}, 4, pose.rotation.raw);
    pose.rotation = glms_quat_normalize(pose.rotation);
    return pose;
}

static void read_ball(Node ball, Checkpoint *checkpoint) {
    checkpoint->pose = read_pose(ball);
    checkpoint->diameter_m =
        node_number(node_require(ball, "diameter", "2"), (Range){1e-4, 1e6}, 1);
    checkpoint->heading_rad = (float)node_number(node_get(ball, "heading_rad"), ANY_PLACE, 0);
    checkpoint->element =
        (Element)node_integer(node_get(ball, "element"), (Range){0, ELEMENT_COUNT - 1}, 0);
    NODE_EACH (ticks, node_get(ball, "power_ticks")) {
        if (ticks.index < POWER_COUNT)
            checkpoint->power_ticks[ticks.index] = node_integer(ticks, (Range){0, 1e8}, 0);
    }
    NODE_EACH (spot, node_get(ball, "open_spots")) {
        vec3s at = V3_ZERO;
        node_numbers(spot, ANY_PLACE, 3, at.raw);
        LIST_PUSH(checkpoint->open_spots, at);
    }
}

static void read_props(Node root, const Sim *sim, Checkpoint *checkpoint) {
    PropNumbers numbers = match_props(node_get(root, "props"), sim);
    NODE_EACH (prop, node_get(root, "taken"))
        LIST_PUSH(checkpoint->taken, read_prop(prop, &numbers));
    NODE_EACH (rider, node_get(root, "riders")) {
        Pose seat = read_pose(rider);
        LIST_PUSH(checkpoint->riders,
                  (SavedRider){read_prop(node_get(rider, "prop"), &numbers), seat.rotation,
                               glms_vec3_normalize(seat.position)});
    }
    NODE_EACH (moved, node_get(root, "moved")) {
        int state = node_integer(node_get(moved, "state"), (Range){0, MOVED_FALLING}, 0);
        LIST_PUSH(checkpoint->moved, (MovedProp){read_prop(node_get(moved, "prop"), &numbers),
                                                 read_pose(moved), (MovedState)state});
    }
    LIST_FREE(numbers);
}

bool saved_round_read(Node root, const Sim *sim, Checkpoint *checkpoint) {
    *checkpoint = (Checkpoint){0};
    if (!node_is_object(root) || !node_has(root, "tick") || !node_has(root, "taken"))
        return node_fail(root, "this is not a saved round: make one with korokoro-sim --save");
    if (!node_expect_format(root, SAVED_ROUND_FORMAT))
        return false;
    int tick = checkpoint->tick = node_integer(node_get(root, "tick"), ANY_TICK, 0);
    checkpoint->stopped_ticks = node_integer(node_get(root, "stopped_ticks"), (Range){0, tick}, 0);
    checkpoint->goal_tick = node_integer(node_get(root, "goal_tick"), (Range){0, tick}, 0);
    checkpoint->goal_at_s = node_number(node_get(root, "goal_at"), ANY_TICK, 0);
    read_ball(node_require(root, "ball", "{\"at\": [0, 1, 0], \"diameter\": 2}"), checkpoint);
    read_props(root, sim, checkpoint);
    NODE_EACH (landmark, node_get(root, "opened"))
        LIST_PUSH(checkpoint->opened, node_integer(landmark, ANY_TICK, 0));
    return node_ok(root);
}
