#include "play/ghost.h"

#include "core/file.h"
#include "core/json/node.h"
#include "core/json/writer.h"
#include "core/log.h"
#include "core/saved_file.h"
#include "platform/libc.h"
#include "round/round.h"
#include "sim/outcome.h"

#include <string.h>
#include <time.h>

enum { HZ = 10, MOST_POSES = 3600 * HZ };

static bool read_run(void *context, Node root) {
    GhostRun *run = context;
    run->seconds = node_number(node_get(root, "seconds"), (Range){1e-3, 1e6}, 0);
    run->hz = (int)node_number(node_get(root, "hz"), (Range){1, 1000}, HZ);
    Node poses = node_get(root, "poses");
    for (int i = 0, count = node_count(poses); i < count && node_ok(root); i++) {
        GhostPose pose;
        if (node_count(node_at(poses, i)) != COUNT_OF(pose.values))
            return node_fail(node_at(poses, i), "a pose is 8 numbers");
        for (int n = 0; n < COUNT_OF(pose.values); n++)
            pose.values[n] =
                (float)node_number(node_at(node_at(poses, i), n), (Range){-1e9, 1e9}, 0);
        LIST_PUSH(run->poses, pose);
    }
    return node_ok(root) && ((run->seconds > 0 && run->poses.count > 0) ||
                             node_fail(root, "it has no seconds, or no poses"));
}

static void load(Ghost *ghost) {
    SavedFileState state =
        saves_load(ghost->path.text, GHOST_FORMAT, read_run, &ghost->best, &(Error){""});
    if (state != SAVED_READ)
        ghost->best.seconds = 0;
    if (state == SAVED_LEFT_ALONE)
        ghost->path.text[0] = '\0';
}

static void note_pose(GhostRun *run, const Ball *ball) {
    GhostPose pose = {.values[7] = (float)ball->diameter_m};
    memcpy(pose.values, ball->pose.position.raw, sizeof(float[3]));
    memcpy(pose.values + 3, ball->pose.rotation.raw, sizeof(float[4]));
    LIST_PUSH(run->poses, pose);
}

void ghost_begin(Ghost *ghost, const Sim *sim, const char *level_source) {
    ghost->best.seconds = ghost->best.poses.count = ghost->present.poses.count = 0;
    ghost->path.text[0] = '\0';
    if (!ghost->data_folder || !sim->level->has_finish || sim->party != PARTY_NONE)
        return;
    ghost->path = paths_format("%s/ghosts/%s.json", ghost->data_folder,
                               round_file_name_for(level_source).text);
    if (file_exists(ghost->path.text))
        load(ghost);
    note_pose(&ghost->present, &sim->balls[0]);
}

static void save(const GhostRun *run, const char *path) {
    FileData data = {0};
    JsonWriter writer = {.file = open_memstream(&data.bytes, &data.size)};
    if (!writer.file)
        return;
    writer_begin_object(&writer, NULL);
    writer_integer(&writer, "format", GHOST_FORMAT);
    writer_number(&writer, "seconds", run->seconds);
    writer_integer(&writer, "hz", HZ);
    writer_begin_list(&writer, "poses");
    LIST_EACH (pose, run->poses)
        writer_numbers(&writer, NULL, pose->values, COUNT_OF(pose->values));
    writer_end_list(&writer);
    writer_end_object(&writer);
    fclose(writer.file);
    saves_write(path, data.bytes, data.size, &(Error){""});
    free(data.bytes);
}

void ghost_follow(Ghost *ghost, const Sim *sim) {
    GhostRun *run = &ghost->present;
    if (!ghost->path.text[0] || run->poses.count >= MOST_POSES)
        return;
    if (sim->tick % (SIM_TICK_HZ / HZ) == 0 || sim->finisher)
        note_pose(run, &sim->balls[0]);
    run->seconds = sim_seconds(sim);
    if (sim->finisher && (ghost->best.seconds == 0 || run->seconds < ghost->best.seconds))
        save(run, ghost->path.text);
}

void ghost_destroy(Ghost *ghost) {
    LIST_FREE(ghost->best.poses);
    LIST_FREE(ghost->present.poses);
}

static Pose pose_in(const GhostPose *pose) {
    const float *v = pose->values;
    return pose_of(v3(v[0], v[1], v[2]),
                   glms_quat_normalize(glms_quat_init(v[3], v[4], v[5], v[6])));
}

bool ghost_pose(const Ghost *ghost, double seconds, Pose *pose, float *diameter_m) {
    const GhostRun *run = &ghost->best;
    double place = fmax(seconds, 0) * run->hz;
    if (run->seconds == 0 || place >= run->poses.count - 1)
        return false;
    const GhostPose *from = &run->poses.items[(int)place];
    float share = (float)(place - floor(place));
    *pose = pose_blend(pose_in(from), pose_in(from + 1), share);
    *diameter_m = glm_lerp(from[0].values[7], from[1].values[7], share);
    return true;
}
