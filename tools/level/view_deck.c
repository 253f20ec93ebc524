// Stepping through a model's clips, set by set.
#include "viewer.h"

static const float FADE_S = 0.2f;

int deck_set_count(const Deck *deck) {
    return glm_min(deck->rig->set_count, RIG_MOST_SETS);
}

float deck_time_s(const Deck *deck, int set) {
    if (animator_clip(&deck->animator, set) == RIG_NO_CLIP)
        return 0;
    const Track *track = set == RIG_WHOLE_BODY ? &deck->animator.body : &deck->animator.sets[set];
    return playing_time_s(&track->playing[track->count - 1], deck->rig, deck->now_s);
}

// Round from -1, which is the whole body or no clip, to `count` - 1.
static int next_of(int index, int step, int count) {
    return (index + 1 + step + count + 1) % (count + 1) - 1;
}

void deck_next_set(Deck *deck, int step) {
    if (deck->rig)
        deck->set = next_of(deck->set, step, deck_set_count(deck));
}

void deck_next_clip(Deck *deck, int step) {
    if (!deck->rig)
        return;
    int clip = next_of(animator_clip(&deck->animator, deck->set), step, deck->rig->clip_count);
    animator_play(&deck->animator, deck->set, (Cue){clip, .fade_s = deck->paused ? 0 : FADE_S},
                  deck->now_s);
}

void deck_step_frames(Deck *deck, int frames) {
    deck->paused = true;
    for (int set = RIG_WHOLE_BODY; deck->rig && set < deck_set_count(deck); set++) {
        Cue cue = {.clip = animator_clip(&deck->animator, set), .once = false};
        if (cue.clip != RIG_NO_CLIP) {
            // A loop's last moment is its first again, and is not counted.
            int count = (int)fmax(
                ceil(deck->rig->clips[cue.clip].duration_s * DECK_FRAMES_PER_S - 0.01), 1);
            int frame = (int)lroundf(deck_time_s(deck, set) * DECK_FRAMES_PER_S) + frames;
            cue.from_s = (float)((frame + count) % count) / DECK_FRAMES_PER_S;
        }
        animator_play(&deck->animator, set, cue, deck->now_s);
    }
}

void deck_resume(Deck *deck, const Deck *old) {
    if (!deck->rig || !old->rig)
        return;
    deck->paused = old->paused;
    for (int old_set = RIG_WHOLE_BODY; old_set < deck_set_count(old); old_set++) {
        bool is_body = old_set == RIG_WHOLE_BODY;
        int set = is_body ? RIG_WHOLE_BODY : rig_set(deck->rig, old->rig->sets[old_set].name);
        if (!is_body && set == RIG_WHOLE_BODY)
            continue;
        deck->set = old_set == old->set ? set : deck->set;
        int old_clip = animator_clip(&old->animator, old_set);
        int clip = old_clip == RIG_NO_CLIP ? RIG_NO_CLIP
                                           : rig_clip(deck->rig, old->rig->clips[old_clip].name);
        if (clip != RIG_NO_CLIP)
            animator_play(&deck->animator, set, (Cue){clip, .from_s = deck_time_s(old, old_set)},
                          deck->now_s);
    }
}
