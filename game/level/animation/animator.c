#include "level/animation/animator.h"

#include <string.h>

int rig_clip(const Rig *rig, const char *name) {
    for (int clip = 0; clip < rig->clip_count; clip++) {
        if (strcmp(rig->clips[clip].name, name) == 0)
            return clip;
    }
    return RIG_NO_CLIP;
}

int rig_set(const Rig *rig, const char *name) {
    for (int set = 0; set < rig->set_count; set++) {
        if (strcmp(rig->sets[set].name, name) == 0)
            return set;
    }
    return RIG_WHOLE_BODY;
}

int rig_bone(const Rig *rig, const char *name) {
    for (int bone = 0; bone < rig->bone_count; bone++) {
        if (strcmp(rig->bones[bone].name, name) == 0)
            return bone;
    }
    return RIG_NO_BONE;
}

static double unwrapped_time_s(const Playing *playing, double now_s) {
    return playing->clip_zero_s + playing->cue.speed * (now_s - playing->began_s);
}

float playing_time_s(const Playing *playing, const Rig *rig, double now_s) {
    double duration_s = rig->clips[playing->cue.clip].duration_s;
    double time_s = unwrapped_time_s(playing, now_s);
    if (playing->cue.once || duration_s <= 0)
        return (float)fmax(fmin(time_s, duration_s), 0);
    return (float)(time_s - duration_s * floor(time_s / duration_s));
}

float playing_share(const Playing *playing, double now_s) {
    if (playing->cue.fade_s <= 0)
        return 1;
    return glm_clamp_zo((float)(now_s - playing->began_s) / playing->cue.fade_s);
}

static void forget(Track *track, int first, int count) {
    track->count -= count;
    memmove(track->playing + first, track->playing + first + count,
            (size_t)(track->count - first) * sizeof(Playing));
}

// Forgets the clips that have faded out. Failing that, the faintest goes, for the smallest jump.
static void make_room(Track *track, double now_s) {
    float uncovered = 1, least = INFINITY;
    int faintest = 0;
    for (int i = track->count - 1; i >= 0; i--) {
        float share = playing_share(&track->playing[i], now_s);
        if (share == 1 && i > 0) {
            forget(track, 0, i);
            return;
        }
        if (uncovered * share < least) {
            least = uncovered * share;
            faintest = i;
        }
        uncovered *= 1 - share;
    }
    if (track->count < ANIMATOR_MOST_BLENDED)
        return;
    // The next must then cover the rest pose, as the oldest did.
    if (faintest == 0 && playing_share(&track->playing[0], now_s) == 1)
        track->playing[1].cue.fade_s = 0;
    forget(track, faintest, 1);
}

static Track *track_of(Animator *animator, int set) {
    return set == RIG_WHOLE_BODY ? &animator->body : &animator->sets[set];
}

static const Playing *newest(const Animator *animator, int set) {
    const Track *track = set == RIG_WHOLE_BODY ? &animator->body : &animator->sets[set];
    return track->count > 0 ? &track->playing[track->count - 1] : NULL;
}

void animator_play(Animator *animator, int set, Cue cue, double now_s) {
    Track *track = track_of(animator, set);
    make_room(track, now_s);
    cue.speed = cue.speed == 0 ? 1 : cue.speed;
    track->playing[track->count++] = (Playing){cue, now_s, cue.from_s};
}

void animator_keep_playing(Animator *animator, int set, Cue cue, double now_s) {
    if (animator_clip(animator, set) != cue.clip)
        animator_play(animator, set, cue, now_s);
}

void animator_set_speed(Animator *animator, int set, float speed, double now_s) {
    Track *track = track_of(animator, set);
    if (track->count == 0)
        return;
    Playing *playing = &track->playing[track->count - 1];
    playing->clip_zero_s += (double)(playing->cue.speed - speed) * (now_s - playing->began_s);
    playing->cue.speed = speed;
}

// Turns are kept in the order of their bones, so that a neck is turned before its head.
bool animator_turn(Animator *animator, BoneTurn turn) {
    BoneTurn kept[ANIMATOR_MOST_TURNS + 1];
    int count = 0;
    for (int i = 0; i < animator->turn_count; i++) {
        if (animator->turns[i].bone < turn.bone)
            kept[count++] = animator->turns[i];
    }
    if (turn.bone != RIG_NO_BONE && turn.most_rad > 0)
        kept[count++] = turn;
    for (int i = 0; i < animator->turn_count; i++) {
        if (animator->turns[i].bone > turn.bone)
            kept[count++] = animator->turns[i];
    }
    if (count > ANIMATOR_MOST_TURNS)
        return false;
    memcpy(animator->turns, kept, (size_t)count * sizeof *kept);
    animator->turn_count = count;
    return true;
}

int animator_clip(const Animator *animator, int set) {
    const Playing *playing = newest(animator, set);
    return playing ? playing->cue.clip : RIG_NO_CLIP;
}

bool animator_finished(const Animator *animator, const Rig *rig, int set, double now_s) {
    const Playing *playing = newest(animator, set);
    if (!playing || !playing->cue.once || playing->cue.clip == RIG_NO_CLIP)
        return false;
    double time_s = unwrapped_time_s(playing, now_s);
    return playing->cue.speed < 0 ? time_s <= 0
                                  : time_s >= rig->clips[playing->cue.clip].duration_s;
}

Animator animator_looping(const Rig *rig, const int *clips, float phase) {
    Animator animator = {0};
    for (int set = RIG_WHOLE_BODY; clips && set < rig->set_count && set < RIG_MOST_SETS; set++) {
        int clip = clips[set + 1];
        if (clip != RIG_NO_CLIP)
            animator_play(&animator, set,
                          (Cue){.clip = clip, .from_s = phase * rig->clips[clip].duration_s}, 0);
    }
    return animator;
}
