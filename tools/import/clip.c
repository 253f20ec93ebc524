#include "clip.h"

#include "reply.h"

#include <stdio.h>

static const float STEP_S = 1e-3f;

typedef struct {
    LIST(float) times_s;
    LIST(vec4s) values;
} SentKeys;

// Artists start at frame 1, or anywhere, and a loop should not wait for that. A lone key says
// nothing of time: exporters make them up for what does not move.
static float measure(const ClipChannels *channels, double *start_s) {
    double first_s = INFINITY, last_s = -INFINITY;
    LIST_EACH (channel, *channels) {
        for (const ClipTrack *track = channel->tracks; track < channel->tracks + CLIP_TRACK_COUNT;
             track++) {
            for (int key = 0; key < track->keys.count && track->keys.count > 1; key++) {
                first_s = fmin(first_s, track->keys.items[key].time_s);
                last_s = fmax(last_s, track->keys.items[key].time_s);
            }
        }
    }
    *start_s = first_s > last_s ? 0 : first_s;
    return first_s > last_s ? 0 : (float)(last_s - first_s);
}

static void add_key(SentKeys *sent, bool steps, float time_s, vec4s value) {
    int last = sent->times_s.count - 1;
    if (last >= 0 && !(time_s > sent->times_s.items[last]))
        return;
    if (last >= 0 && steps && time_s - STEP_S > sent->times_s.items[last] &&
        time_s - STEP_S < time_s && !glms_vec4_eqv(value, sent->values.items[last])) {
        vec4s held = sent->values.items[last];
        LIST_PUSH(sent->times_s, time_s - STEP_S);
        LIST_PUSH(sent->values, held);
    }
    LIST_PUSH(sent->times_s, time_s);
    LIST_PUSH(sent->values, value);
}

static void send_track(ClipTrack *track, bool are_rotations, double start_s) {
    SentKeys sent = {0};
    LIST_EACH (key, track->keys) {
        if (are_rotations)
            glm_quat_normalize(key->value.raw);
        add_key(&sent, track->steps, track->keys.count > 1 ? (float)(key->time_s - start_s) : 0,
                key->value);
    }
    reply_list(sent.times_s.items, sent.times_s.count, sizeof(float));
    reply_list(sent.values.items, sent.values.count, sizeof(vec4s));
    LIST_FREE(sent.times_s);
    LIST_FREE(sent.values);
    LIST_FREE(track->keys);
}

void clip_send(const char *name, int number, ClipChannels *channels, bool moves_shape_keys) {
    char made_up[32];
    snprintf(made_up, sizeof made_up, "clip %d", number + 1);
    name = name[0] ? name : made_up;
    if (moves_shape_keys)
        reply_warning(
            "the clip \"%s\" moves shape keys (morph targets), which do not play: use bones", name);
    if (channels->count == 0)
        return;
    double start_s;
    float duration_s = measure(channels, &start_s);
    reply_number(IMPORT_REPLY_CLIP);
    reply_text(name);
    reply_value(&duration_s, sizeof duration_s);
    reply_number(channels->count);
    LIST_EACH (channel, *channels) {
        reply_number(channel->bone);
        for (int which = 0; which < CLIP_TRACK_COUNT; which++)
            send_track(&channel->tracks[which], which == CLIP_ROTATION, start_s);
    }
    LIST_FREE(*channels);
}
