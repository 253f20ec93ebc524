#include "posing.h"

#include "level/animation/posture.h"
#include "phrase.h"

#include <string.h>

static const float FLAT_SHARE = 0.3f, FLAT_PITCH_DEG = 48, USUAL_PITCH_DEG = 26;

static bool refuse_clip(const Kind *kind, const char *name, Error *error) {
    const Rig *rig = kind->rig;
    Phrase clips = {""}, sets = {""};
    for (int i = 0; rig && i < rig->clip_count; i++)
        phrase_join(&clips, ", ", phrase("%s", rig->clips[i].name));
    for (int i = 0; rig && i < rig->set_count; i++)
        phrase_join(&sets, ", ", phrase("%s", rig->sets[i].name));
    return error_set(error, "%s cannot play \"%s\": its clips are %s, and its sets are %s",
                     phrase("%s", kind->id).text, name, *clips.text ? clips.text : "none",
                     *sets.text ? sets.text : "none");
}

// A clip's own name may have an equals sign in it.
static bool play_named(const Rig *rig, const char *name, Animator *animator) {
    int set = RIG_WHOLE_BODY, clip = rig_clip(rig, name);
    const char *equals = strchr(name, '=');
    if (clip == RIG_NO_CLIP && equals) {
        set = rig_set(rig, phrase("%.*s", (int)(equals - name), name).text);
        clip = set == RIG_WHOLE_BODY ? RIG_NO_CLIP : rig_clip(rig, equals + 1);
    }
    if (clip != RIG_NO_CLIP)
        animator_play(animator, set, (Cue){.clip = clip}, 0);
    return clip != RIG_NO_CLIP;
}

bool posing_choose_clips(const Kind *kind, const OptionList *names, Animator *animator,
                         Error *error) {
    const Rig *rig = kind->rig;
    *animator = rig && names->count == 0 ? animator_looping(rig, kind->clips, 0) : (Animator){0};
    for (int i = 0; i < names->count; i++) {
        if (!rig || !play_named(rig, names->items[i], animator))
            return refuse_clip(kind, names->items[i], error);
    }
    return true;
}

Bounds posing_bounds(const Kind *kind, const Animator *animator, double now_s) {
    if (!kind->rig || !kind->figurine)
        return kind->drawn;
    const Figurine *figurine = kind->figurine;
    Posture posture;
    posture_init(&posture, figurine->rig);
    posture_update(&posture, animator, now_s);
    Bounds box = bounds_empty();
    for (int i = 0; i < figurine->vertex_count; i++)
        box = bounds_including(
            box, posture_skin_point(&posture, &figurine->skinning[i], figurine->bound[i].position));
    posture_destroy(&posture);
    // A clip can shrink it to nothing.
    return glms_vec3_max(bounds_size(box)) > 0.01f * kind->radius_m ? box : kind->drawn;
}

float posing_distance_m(Bounds box, versors rotation, float vertical_fov_rad, float aspect) {
    vec3s half = glms_vec3_scale(bounds_size(box), 0.5f);
    float slope = tanf(vertical_fov_rad / 2), distance_m = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3s signs = v3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1);
        vec3s seen = rotate_back(rotation, glms_vec3_mul(half, signs));
        distance_m =
            fmaxf(distance_m, seen.z + fmaxf(fabsf(seen.x) / aspect, fabsf(seen.y)) / slope);
    }
    return distance_m;
}

float posing_pitch_rad(Bounds box) {
    vec3s size = bounds_size(box);
    return glm_rad(size.y < FLAT_SHARE * fminf(size.x, size.z) ? FLAT_PITCH_DEG : USUAL_PITCH_DEG);
}
