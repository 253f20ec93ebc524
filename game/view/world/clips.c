#include "view/world/clips.h"

#include "level/animation/posture.h"
#include "sim/rovers.h"
#include "view/world/footing.h"

#include <string.h>

static const float FADE_S = 0.15f, FLINCH_S = 0.45f, CHEER_S = 0.9f, OUT_OF_STEP_S = 0.37f;
static const float PUSHER_HEIGHT_R = 0.95f, PUSHER_BACK_R = 1.3f, PUSHER_DROP_R = 1.5f;

// A model of one's own may lack some.
static int gait_clip(const Kind *kind, const char *name) {
    static const char *const GAITS[] = {"wriggle", "run", "walk"};
    bool reached = false;
    for (int i = 0; i < COUNT_OF(GAITS); i++) {
        reached |= strcmp(GAITS[i], name) == 0;
        if (reached && rig_clip(kind->rig, GAITS[i]) != RIG_NO_CLIP)
            return rig_clip(kind->rig, GAITS[i]);
    }
    return kind->clips[0];
}

static double seconds_at(int tick) {
    return (double)tick / SIM_TICK_HZ;
}

static Animator animator_of(const Sim *sim, int prop, const Rover *rover, double now_s) {
    const Kind *kind = sim_kind_of(sim, prop);
    Animator animator = {0};
    Cue cue = {.clip = kind->clips[0], .from_s = OUT_OF_STEP_S * (float)(prop % 64)};
    if (!rover || rover->mode == ROVER_FOLLOWING) {
        bool is_upset = sim->props.items[prop].state != PROP_DORMANT;
        cue.clip = rover      ? gait_clip(kind, "walk")
                   : is_upset ? gait_clip(kind, "wriggle")
                              : cue.clip;
        animator_play(&animator, RIG_WHOLE_BODY, cue, 0);
        return animator;
    }
    const Stroll *stroll = &rover->stroll;
    animator_play(&animator, RIG_WHOLE_BODY, cue, 0);
    if (stroll->ends == stroll->began)
        return animator;
    animator_play(&animator, RIG_WHOLE_BODY,
                  (Cue){.clip = gait_clip(kind, stroll->runs ? "run" : "walk"), .fade_s = FADE_S},
                  seconds_at(stroll->began - 1));
    cue.fade_s = FADE_S;
    if (now_s >= seconds_at(stroll->ends))
        animator_play(&animator, RIG_WHOLE_BODY, cue, seconds_at(stroll->ends));
    return animator;
}

void clips_add_prop(Scene *scene, const Sim *sim, int prop, const Figure *figure, double now_s) {
    const Kind *kind = sim_kind_of(sim, prop);
    const Rover *rover = rovers_find(sim, prop);
    if (!(rover || kind->creature.speed > 0) || !scene_animates(scene, figure)) {
        scene_add_playing(scene, figure, prop, now_s);
        return;
    }
    Animator animator = animator_of(sim, prop, rover, now_s);
    scene_add_animated(scene, figure, &animator, now_s);
}

static void play(Animator *animator, const Rig *rig, const char *set, const char *clip,
                 double at_s) {
    animator_play(animator, rig_set(rig, set), (Cue){.clip = rig_clip(rig, clip), .fade_s = FADE_S},
                  at_s);
}

static double time_of(const Sim *sim, float blend) {
    return (sim->tick - 1 + (double)blend) / SIM_TICK_HZ;
}

static void pace_legs(Animator *animator, const Rig *rig, const Pusher *pusher, float blend,
                      double at_s, double now_s) {
    int clip = rig_clip(rig, "run");
    float strides = glm_lerp(pusher->previous_strides, pusher->strides, fminf(blend, 1));
    // Begun at whichever moment puts it at this stride now.
    float length_s = rig->clips[clip].duration_s;
    double from_s = strides * length_s - (now_s - at_s);
    animator_play(animator, rig_set(rig, "legs"),
                  (Cue){.clip = clip,
                        .fade_s = FADE_S,
                        .from_s = (float)(from_s - length_s * floor(from_s / length_s))},
                  at_s);
}

Animator acting_pusher(const Rig *rig, const Sim *sim, const Ball *ball, float blend) {
    const Pusher *pusher = &ball->pusher;
    double now_s = time_of(sim, blend);
    double idle_s = seconds_at(pusher->idle_from - 1), push_s = seconds_at(pusher->pushes_from - 1);
    Animator animator = {0};
    animator_play(&animator, RIG_WHOLE_BODY, (Cue){.clip = rig_clip(rig, "idle")}, -1);
    if (sim->outcome != OUTCOME_PLAYING) {
        play(&animator, rig, "body", sim->outcome == OUTCOME_WON ? "cheer" : "flinch",
             seconds_at(sim->tick));
        return animator;
    }
    bool is_idle = pusher->idle_from >= pusher->pushes_from;
    if (pusher->pushes_from > 0) {
        pace_legs(&animator, rig, pusher, blend, push_s, now_s);
        play(&animator, rig, "torso", "push", push_s);
    }
    if (is_idle) {
        play(&animator, rig, "legs", "idle", idle_s);
        play(&animator, rig, "torso", "idle", idle_s);
    }
    bool flinches = pusher->flinched > pusher->cheered;
    int reacted = flinches ? pusher->flinched : pusher->cheered;
    double from_s = seconds_at(reacted - 1), until_s = from_s + (flinches ? FLINCH_S : CHEER_S);
    if (reacted > 0 && now_s < until_s + FADE_S) {
        play(&animator, rig, "torso", flinches ? "flinch" : "cheer", from_s);
        if (now_s >= until_s)
            play(&animator, rig, "torso", is_idle ? "idle" : "push", until_s);
    }
    return animator;
}

// A hat's origin is the head's joint.
static void add_hat(Scene *scene, int hat, const Figure *wearer, const Animator *animator,
                    double now_s) {
    const Rig *rig = scene_kind(scene, wearer->model)->rig;
    Posture posture;
    posture_init(&posture, rig);
    posture_update(&posture, animator, now_s);
    mat4s head = posture.bones[rig_bone(rig, "head")];
    posture_destroy(&posture);
    int model = scene_hat_model(scene, hat);
    vec3s centre = glms_mat4_mulv3(head, scene_kind(scene, model)->centre, 1);
    scene_add(scene,
              &(Figure){pose_combine(wearer->pose, pose_of(glms_vec3_scale(centre, wearer->scale),
                                                           glms_mat4_quat(head))),
                        model, wearer->scale, wearer->tint, 0, .layer = LAYER_THINGS});
}

void acting_add_pusher(Scene *scene, const Sim *sim, const Ball *ball, vec3s centre, float radius_m,
                       const Shot *shot) {
    float blend = shot->blend;
    int model = scene_pusher_model(scene);
    const Kind *kind = scene_kind(scene, model);
    float heading_rad =
        glm_lerp(ball->pusher.previous_heading_rad, ball->pusher.heading_rad, fminf(blend, 1));
    vec3s back = glms_vec3_negate(heading_forward(heading_rad));
    Filter solids = {.layers = PHYSICS_SCENERY};
    Hit hit;
    float back_m = PUSHER_BACK_R * radius_m, height_m = PUSHER_HEIGHT_R * radius_m;
    if (physics_cast(sim->physics, centre, v3_along(centre, back, back_m), 0, solids, &hit))
        back_m = 0.9f * hit.distance_m;
    vec3s foot = v3_along(centre, back, back_m);
    bool stands = physics_cast(sim->physics, foot, v3_along(foot, V3_UP, -PUSHER_DROP_R * radius_m),
                               0, solids, &hit);
    foot.y = stands ? hit.point.y : centre.y - radius_m; // or it hangs on
    Pose pose = pose_combine(pose_of(foot, heading_rotation(heading_rad + GLM_PIf)),
                             pose_at(glms_vec3_scale(kind->centre, height_m)));
    Animator animator = acting_pusher(kind->rig, sim, ball, blend);
    Figure figure = {
        pose, model, height_m, kind_tint(kind, (int)(ball - sim->balls)), 0, .layer = LAYER_THINGS};
    scene_add_animated(scene, &figure, &animator, time_of(sim, blend));
    int hat = ball->power_until[POWER_PRESENT] ? sim->level->mood.hat + 1
              : ball == sim->balls             ? shot->hat
                                               : 0;
    if (hat)
        add_hat(scene, hat - 1, &figure, &animator, time_of(sim, blend));
    if (stands)
        scene_add_shadow(scene, pose_at(v3_along(foot, V3_UP, footing_lift_m(sim))),
                         (vec2s){{0.2f * height_m, 0.2f * height_m}}, 1, 1);
}
