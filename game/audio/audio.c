#include "audio/audio.h"

#include "audio/effects.h"
#include "audio/score.h"
#include "audio/speaker.h"
#include "sim/ball.h"
#include "sim/outcome.h"
#include "sim/powers.h"
#include "sim/sticking.h"

enum { CRY_EVERY_TICKS = SIM_TICK_HZ * 2 / 3 };

static const double RETRY_S = 3, LEAST_GOAL_GAIN = 1.1;
static const float SOFTEST_THUD = 0.35f;
static const float HURRY_S = 30, HURRIED_PACE = 1.25f, STOPPED_PACE = 0.75f,
                   RUMBLE_AT_A_METRE_HZ = 130;

struct Audio {
    Speaker *speaker;
    Streak streak;
    float effects; // their gain
    int cried_tick;
};

Audio *audio_create(void) {
    Audio *audio = memory_zeroed(1, sizeof *audio);
    audio->speaker = speaker_create(RETRY_S);
    return audio;
}

void audio_destroy(Audio *audio) {
    if (audio)
        speaker_destroy(audio->speaker);
    free(audio);
}

// Squared, so that equal steps sound about equal.
static float gain_of(int volume) {
    float share = glm_clamp_zo((float)volume / 100);
    return share * share;
}

// The last part joins at the goal's size.
static int parts_earned(const Sim *sim, const Ball *ball) {
    double start_m = sim->level->ball.diameter_m,
           goal_m = fmax(sim_goal_diameter(sim), LEAST_GOAL_GAIN * start_m);
    return (int)fmin(SCORE_ADDED_PARTS * log(ball->diameter_m / start_m) / log(goal_m / start_m),
                     SCORE_ADDED_PARTS);
}

void audio_accompany(Audio *audio, const Sim *sim, Volumes volumes) {
    if (!audio)
        return;
    Mood mood = {.pace = 1, .rumble_hz = RUMBLE_AT_A_METRE_HZ};
    if (sim) {
        const Ball *ball = sim_leader(sim);
        float speed = glms_vec3_norm(glms_vec3_sub(ball->velocity, ball->drive.carried)) /
                      ball_top_speed(sim, ball);
        mood.music = gain_of(volumes.music);
        if (sim_time_left_s(sim) < HURRY_S)
            mood.pace = HURRIED_PACE;
        mood.pace = powers_stop_clock(sim) ? STOPPED_PACE : mood.pace;
        mood.tune = sim->level->mood.tune;
        mood.parts = parts_earned(sim, ball);
        mood.rumble = ball->surroundings.on_ground ? gain_of(volumes.effects) * fminf(speed, 1) : 0;
        mood.rumble_hz *= powf((float)ball->diameter_m, -0.25f);
    }
    speaker_set_mood(audio->speaker, mood);
}

_Static_assert(SOUND_CRIES == VOICE_COUNT - 1, "each voice has a cry");

// A flock cries as one.
static void cry(Audio *audio, const Sim *sim, int prop) {
    Voice voice = sim_kind_of(sim, prop)->creature.voice;
    if (voice == VOICE_NONE || abs(sim->tick - audio->cried_tick) < CRY_EVERY_TICKS)
        return;
    audio->cried_tick = sim->tick;
    speaker_play(audio->speaker, (Sound)(SOUND_FIRST_CRY + voice - 1), audio->effects);
}

void audio_follow(Audio *audio, const Sim *sim, const Event *events, int event_count,
                  Volumes volumes) {
    static const Sound TUNES[EVENT_TYPE_COUNT] = {[EVENT_MILESTONE] = SOUND_MILESTONE,
                                                  [EVENT_ALTAR] = SOUND_ALTAR,
                                                  [EVENT_GIFT] = SOUND_MILESTONE,
                                                  [EVENT_OPENED] = SOUND_CRUMBLE,
                                                  [EVENT_TACKLED] = SOUND_CRUMBLE,
                                                  [EVENT_CAUGHT] = SOUND_CAUGHT,
                                                  [EVENT_WON] = SOUND_WON,
                                                  [EVENT_GOAL] = SOUND_WON,
                                                  [EVENT_LOST] = SOUND_LOST,
                                                  [EVENT_TIMEOUT] = SOUND_TIME_UP};
    if (!audio)
        return;
    speaker_set_gain(audio->speaker, gain_of(volumes.all));
    audio->effects = gain_of(volumes.effects);
    double largest_m3 = 0; // a frame's pickups make one pop
    for (int i = 0; i < event_count; i++) {
        const Event *event = &events[i];
        // The events may be the last of a round that has just given way to another.
        if ((event->type == EVENT_STICK || event->type == EVENT_CRY) &&
            event->prop < sim->props.count)
            cry(audio, sim, event->prop);
        if (event->type == EVENT_STICK && event->prop < sim->props.count)
            largest_m3 = fmax(largest_m3, sim_kind_of(sim, event->prop)->volume_m3);
        else if (event->type == EVENT_BUMP || event->type == EVENT_LAND ||
                 event->type == EVENT_VAULT)
            speaker_play(audio->speaker, SOUND_THUD,
                         audio->effects * glm_clamp(event->strength, SOFTEST_THUD, 1));
        else if (event->type == EVENT_POWER && event->prop < sim->props.count &&
                 sim_kind_of(sim, event->prop)->power)
            speaker_play(
                audio->speaker,
                (Sound)(SOUND_MAGNET + sim_kind_of(sim, event->prop)->power - POWER_MAGNET),
                audio->effects);
        else if (TUNES[event->type] != SOUND_NONE)
            speaker_play(audio->speaker, TUNES[event->type], audio->effects);
    }
    if (largest_m3 > 0) {
        double size_share = largest_m3 / sticking_limit_m3(sim->rules, sim_leader(sim)->volume_m3);
        speaker_play(audio->speaker, streak_next_pop(&audio->streak, sim->tick, size_share),
                     audio->effects);
    }
}

void audio_cue(Audio *audio, AudioCue cue) {
    static const Sound SOUNDS[] = {
        [CUE_COUNT_DOWN] = SOUND_COUNT_DOWN, [CUE_GO] = SOUND_GO, [CUE_CALL] = SOUND_CALL};
    if (audio)
        speaker_play(audio->speaker, SOUNDS[cue], cue == CUE_CALL ? 1 : audio->effects);
}
