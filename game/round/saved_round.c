#include "round/saved_round.h"

#include "core/json/writer.h"
#include "platform/libc.h"

#include <string.h>

// So that the file stays within what can be read. Any further ones go back to their places.
enum { MOST_MOVED = 50000 };

static const Range ANY_TICK = {0, 2e9}, ANY_PLACE = {-1e9, 1e9};

// All the props with one kind's name, whatever their scale or inner level.
typedef struct {
    const char *name;
    int kind;
    int first, count;
} PropGroup;

// A file numbers props by the name of their kind, and then in the level's order. So the fifth apple
// is still the fifth apple in an edited level.
typedef struct {
    LIST(PropGroup) groups; // by name
    int *numbers;           // of each prop
} Numbering;

typedef LIST(int) PropList;

static int by_name(const void *left, const void *right) {
    return strcmp(((const PropGroup *)left)->name, ((const PropGroup *)right)->name);
}

static Numbering number_props(const Sim *sim) {
    Numbering numbering = {.numbers = memory_zeroed((size_t)sim->props.count, sizeof(int))};
    LIST_EACH (kind, sim->ladder)
        LIST_PUSH(numbering.groups,
                  (PropGroup){.name = sim->level->kinds.items[*kind].id, .kind = *kind});
    PropGroup *groups = numbering.groups.items;
    if (groups)
        qsort(groups, (size_t)numbering.groups.count, sizeof *groups, by_name);
    int *group_of_kind = memory_zeroed((size_t)sim->level->kinds.count, sizeof(int));
    int last = -1, first = 0;
    LIST_EACH (each, numbering.groups) {
        int kind = each->kind;
        if (last < 0 || by_name(each, &groups[last]) != 0)
            groups[++last] = (PropGroup){each->name, kind, first, 0};
        group_of_kind[kind] = last;
        first += sim->kinds[kind].prop_count;
    }
    numbering.groups.count = last + 1;
    for (int prop = 0; prop < sim->props.count && groups; prop++) {
        PropGroup *group = &groups[group_of_kind[sim->props.items[prop].placement.kind]];
        numbering.numbers[prop] = group->first + group->count++;
    }
    free(group_of_kind);
    return numbering;
}

static void numbering_destroy(Numbering *numbering) {
    LIST_FREE(numbering->groups);
    free(numbering->numbers);
}

static void write_pose(JsonWriter *writer, Pose pose) {
    writer_numbers(writer, "at", pose.position.raw, 3);
    writer_numbers(writer, "rotation", pose.rotation.raw, 4);
}

static void write_groups(JsonWriter *writer, const Numbering *numbering) {
    writer_begin_list(writer, "props");
    LIST_EACH (group, numbering->groups) {
        writer_begin_list(writer, NULL);
        writer_text(writer, NULL, group->name);
        writer_integer(writer, NULL, group->count);
        writer_end_list(writer);
    }
    writer_end_list(writer);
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

static void write_props(JsonWriter *writer, const Checkpoint *checkpoint, const int *numbers) {
    writer_begin_list(writer, "taken");
    LIST_EACH (prop, checkpoint->taken)
        writer_integer(writer, NULL, numbers[*prop]);
    writer_end_list(writer);
    writer_begin_list(writer, "riders");
    LIST_EACH (rider, checkpoint->riders) {
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", numbers[rider->prop]);
        write_pose(writer, pose_of(rider->direction, rider->rotation));
        writer_end_object(writer);
    }
    writer_end_list(writer);
    writer_begin_list(writer, "moved");
    for (int i = (int)fmax(checkpoint->moved.count - MOST_MOVED, 0); i < checkpoint->moved.count;
         i++) {
        const MovedProp *moved = &checkpoint->moved.items[i];
        writer_begin_object(writer, NULL);
        writer_integer(writer, "prop", numbers[moved->prop]);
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
    Numbering numbering = number_props(sim);
    write_groups(&writer, &numbering);
    write_props(&writer, &checkpoint, numbering.numbers);
    numbering_destroy(&numbering);
    write_integers(&writer, "opened", checkpoint.opened.items, checkpoint.opened.count);
    writer_end_object(&writer);
    fclose(writer.file);
    checkpoint_destroy(&checkpoint);
    return data;
}

// The round's prop for each of the file's numbers, or NO_PROP where it has fewer of that kind.
static PropList match_props(Node saved_groups, const Sim *sim) {
    Numbering own = number_props(sim);
    int *by_number = memory_zeroed((size_t)sim->props.count, sizeof(int));
    for (int prop = 0; prop < sim->props.count; prop++)
        by_number[own.numbers[prop]] = prop;
    PropList props = {0};
    NODE_EACH (saved, saved_groups) {
        PropGroup wanted = {.name = node_text(node_at(saved, 0), "")};
        const PropGroup *group = own.groups.items
                                     ? bsearch(&wanted, own.groups.items, (size_t)own.groups.count,
                                               sizeof wanted, by_name)
                                     : NULL;
        int count = node_integer(node_at(saved, 1), (Range){0, LEVEL_MAX_PROPS - props.count}, 0);
        for (int i = 0; i < count; i++)
            LIST_PUSH(props, group && i < group->count ? by_number[group->first + i] : NO_PROP);
    }
    free(by_number);
    numbering_destroy(&own);
    return props;
}

static int read_prop(Node node, const PropList *numbers) {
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
    PropList numbers = match_props(node_get(root, "props"), sim);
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
