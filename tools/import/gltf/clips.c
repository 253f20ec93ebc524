// Animations. A cubic spline becomes many straight keys.
#include "gltf.h"

#include "clip.h"

static const double SPLINE_KEYS_PER_S = 60;
enum { FEWEST_SPLINE_STEPS = 2, MOST_SPLINE_STEPS = 32 };

static vec4s value_at(GltfArray values, int index) {
    vec4s value = {0};
    for (int i = 0; i < values.width; i++)
        value.raw[i] = (float)values.values[(size_t)index * (size_t)values.width + (size_t)i];
    return value;
}

// Each key of a spline is a slope in, a value and a slope out. This adds what lies between two.
static void add_curve(ClipTrack *track, GltfArray times, GltfArray values, int key) {
    double from_s = times.values[key], length_s = times.values[key + 1] - from_s;
    vec4s from = value_at(values, 3 * key + 1),
          out = glms_vec4_scale(value_at(values, 3 * key + 2), (float)length_s),
          in = glms_vec4_scale(value_at(values, 3 * key + 3), (float)length_s),
          to = value_at(values, 3 * key + 4);
    int steps =
        (int)fmin(fmax(ceil(length_s * SPLINE_KEYS_PER_S), FEWEST_SPLINE_STEPS), MOST_SPLINE_STEPS);
    for (int step = 1; step < steps; step++) {
        float share = (float)step / (float)steps;
        ClipKey between = {.time_s = from_s + share * length_s};
        for (int i = 0; i < 4; i++)
            between.value.raw[i] =
                glm_hermite(share, from.raw[i], out.raw[i], in.raw[i], to.raw[i]);
        LIST_PUSH(track->keys, between);
    }
}

static void take_track(Gltf *gltf, json_object *sampler, int width, ClipTrack *track) {
    GltfArray times = gltf_accessor(gltf, member(sampler, "input")),
              values = gltf_accessor(gltf, member(sampler, "output"));
    bool is_spline = is_text(member(sampler, "interpolation"), "CUBICSPLINE");
    if (times.width != 1 || values.width != width ||
        values.count / (is_spline ? 3 : 1) < times.count)
        gltf_refuse("a clip's keys lack their values");
    track->steps = is_text(member(sampler, "interpolation"), "STEP");
    track->keys.count = 0;
    for (int key = 0; key < times.count; key++) {
        LIST_PUSH(track->keys,
                  (ClipKey){times.values[key], value_at(values, is_spline ? 3 * key + 1 : key)});
        if (is_spline && key + 1 < times.count)
            add_curve(track, times, values, key);
    }
    free(times.values);
    free(values.values);
}

static ClipChannel *channel_for(ClipChannels *channels, int bone) {
    LIST_EACH (channel, *channels) {
        if (channel->bone == bone)
            return channel;
    }
    LIST_PUSH(*channels, (ClipChannel){.bone = bone});
    return &channels->items[channels->count - 1];
}

static void send_clip(Gltf *gltf, json_object *animation, int number) {
    static const char *const PATHS[CLIP_TRACK_COUNT] = {"translation", "rotation", "scale"};
    ClipChannels channels = {0};
    bool moves_shape_keys = false;
    for (int i = 0; i < length_of(member(animation, "channels")); i++) {
        json_object *channel = item(member(animation, "channels"), i),
                    *target = member(channel, "target"),
                    *sampler = item(member(animation, "samplers"),
                                    integer_or(member(channel, "sampler"), -1));
        int bone = gltf_entry(gltf, "nodes", member(target, "node"))
                       ? gltf->bones[integer_or(member(target, "node"), 0)]
                       : RIG_NO_BONE;
        moves_shape_keys |= is_text(member(target, "path"), "weights");
        for (int which = 0; which < CLIP_TRACK_COUNT && bone != RIG_NO_BONE; which++) {
            if (is_text(member(target, "path"), PATHS[which]))
                take_track(gltf, sampler, which == CLIP_ROTATION ? 4 : 3,
                           &channel_for(&channels, bone)->tracks[which]);
        }
    }
    clip_send(text_of(member(animation, "name")), number, &channels, moves_shape_keys);
}

void gltf_send_clips(Gltf *gltf) {
    json_object *animations = member(gltf->root, "animations");
    for (int i = 0; i < length_of(animations); i++)
        send_clip(gltf, item(animations, i), i);
}
