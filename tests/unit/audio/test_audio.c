// The sound device is SDL's disk driver, writing into a pipe that the test plugs in and pulls out.
#include "audio/audio.h"
#include "audio/effects.h"
#include "audio/music.h"
#include "audio/score.h"
#include "audio/speaker.h"
#include "census.h"
#include "overhear.h"
#include "platform/clock.h"
#include "scratch.h"
#include "testing.h"

#include <SDL.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const double RETRY_S = 0.01;

static int cable = -1;

// The folder appears with its pipe already being read.
static void plug_in(void) {
    Path pipe = scratch_path("spare/out");
    mkdir(scratch_path("spare").text, 0700);
    mkfifo(pipe.text, 0600);
    cable = open(pipe.text, O_RDONLY | O_NONBLOCK);
    require(cable >= 0 && rename(scratch_path("spare").text, scratch_path("socket").text) == 0,
            "cannot make the pipe");
}

static void unplug(void) {
    rename(scratch_path("socket").text, scratch_path("spare").text);
    close(cable);
}

// The loudest of the next samples. CTest's limit ends a wait for a device that never opens.
static float listen_for(double seconds) {
    float loudest = 0, values[1024];
    for (long left = (long)(seconds * SOUND_RATE_HZ); left > 0;) {
        long count = read(cable, values, sizeof values) / (long)sizeof(float);
        if (count <= 0)
            clock_sleep(0.001);
        for (long i = 0; i < count; i++, left--)
            loudest = fmaxf(loudest, fabsf(values[i]));
    }
    return loudest;
}

static void wait_until_open(const Speaker *speaker, bool open) {
    while (speaker_is_open(speaker) != open)
        clock_sleep(0.001);
}

static void every_sound_starts_and_ends_without_a_click(void **state) {
    (void)state;
    for (int sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++) {
        Samples samples = sounds_make((Sound)sound);
        assert_true(samples.count > SOUND_RATE_HZ / 20);
        assert_near(samples.values[0], 0, 0.002);
        assert_near(samples.values[samples.count - 1], 0, 0.002);
        free(samples.values);
    }
}

static int pitch_hz(Sound sound) {
    Samples samples = sounds_make(sound);
    int rises = 0;
    for (int i = 1; i < samples.count; i++)
        rises += samples.values[i - 1] < 0 && samples.values[i] >= 0;
    free(samples.values);
    return (int)((long)rises * SOUND_RATE_HZ / samples.count);
}

static void pops_are_lower_for_bigger_things_and_rise_through_a_streak(void **state) {
    (void)state;
    int big_hz = pitch_hz(streak_next_pop(&(Streak){0}, 10, 0.9));
    assert_true(pitch_hz(streak_next_pop(&(Streak){0}, 10, 0.01)) > 2 * big_hz);
    Streak streak = {0};
    for (int pickup = 0, last_hz = 0; pickup < 8; pickup++) {
        int hz = pitch_hz(streak_next_pop(&streak, 30 * pickup, 0.9));
        assert_true(hz > last_hz);
        last_hz = hz;
    }
    assert_int_equal(pitch_hz(streak_next_pop(&streak, 1000, 0.9)), big_hz);
    for (int tick = 0; tick < 100; tick++)
        assert_in_range(streak_next_pop(&streak, tick, 1e-9), SOUND_LOWEST_POP, SOUND_COUNT - 1);
}

typedef struct {
    float loudest, quietest; // of the peaks of its quarter seconds
    int steps;
} Hearing;

static Hearing hear(Band *band, Mood mood, int seconds) {
    static float values[SOUND_RATE_HZ / 4];
    Hearing heard = {0, 1, -band->next_step};
    for (int quarter = 0; quarter < 4 * seconds; quarter++) {
        band_play(band, mood, values, COUNT_OF(values));
        float peak = 0;
        for (int i = 0; i < COUNT_OF(values); i++)
            peak = fmaxf(peak, fabsf(values[i]));
        heard.loudest = fmaxf(heard.loudest, peak);
        heard.quietest = fminf(heard.quietest, peak);
    }
    heard.steps += band->next_step;
    return heard;
}

static void the_tune_has_no_gap_and_hurries_and_fades(void **state) {
    (void)state;
    Band band = {0};
    hear(&band, (Mood){.music = 1, .pace = 1}, 1); // the first step takes no time
    Hearing usual = hear(&band, (Mood){.music = 1, .pace = 1}, 10),
            hurried = hear(&band, (Mood){.music = 1, .pace = 1.25f}, 10);
    assert_true(usual.quietest > 0.02f && usual.loudest < 0.6f);
    assert_near(hurried.steps, 1.25 * usual.steps, 2);
    hear(&band, (Mood){.pace = 1}, 2);
    assert_near(hear(&band, (Mood){.pace = 1}, 1).loudest, 0, 0);
    assert_int_equal(band.next_step, 0);
}

static void the_tune_stays_in_the_key_of_the_pops(void **state) {
    (void)state;
    const unsigned white_keys = 0xab5;
    for (int step = 0; step < 5000; step++) {
        ScoreStep played = score_step(step % TUNE_COUNT, step / TUNE_COUNT, SCORE_ADDED_PARTS);
        const int pitches[] = {played.lead,     played.bass,     played.chord[0],
                               played.chord[2], played.arpeggio, played.harmony};
        for (int i = 0; i < COUNT_OF(pitches); i++)
            assert_true(white_keys >> pitches[i] % 12 & 1);
    }
}

static bool play_alike(int tune, int step, int other_tune, int other_step, int count) {
    for (int i = 0; i < count; i++) {
        if (score_step(tune, step + i, 0).lead != score_step(other_tune, other_step + i, 0).lead)
            return false;
    }
    return true;
}

static void each_tune_is_its_own_and_lasts_two_minutes_even_in_a_hurry(void **state) {
    (void)state;
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        int steps = (int)(120 * 1.25f * score_style(tune).steps_a_s);
        for (int later = 1; later < steps; later++)
            require(!play_alike(tune, 0, tune, later, 2 * steps), "tune %d repeats after %d", tune,
                    later);
        for (int other = 0; other < tune; other++)
            assert_false(play_alike(tune, 0, other, 0, 8));
    }
}

static void each_added_part_is_heard_and_all_together_do_not_clip(void **state) {
    (void)state;
    static float values[3 * SOUND_RATE_HZ];
    for (int tune = 0; tune < TUNE_COUNT; tune++) {
        double last_energy = 0;
        for (int parts = 0; parts <= SCORE_ADDED_PARTS; parts++) {
            band_play(&(Band){0}, (Mood){.music = 1, .pace = 1, .tune = tune, .parts = parts},
                      values, COUNT_OF(values));
            double energy = 0, peak = 0;
            for (int i = 0; i < COUNT_OF(values); i++) {
                energy += values[i] * values[i];
                peak = fmax(peak, fabsf(values[i]));
            }
            require(energy > last_energy && peak < 0.8, "tune %d with %d parts", tune, parts);
            last_energy = energy;
        }
    }
}

static void the_rumble_is_as_loud_at_any_pitch(void **state) {
    (void)state;
    float high = hear(&(Band){0}, (Mood){.rumble = 1, .rumble_hz = 280}, 3).loudest,
          low = hear(&(Band){0}, (Mood){.rumble = 1, .rumble_hz = 50}, 3).loudest;
    assert_true(high > 0.05f && high < 0.2f && low > 0.6f * high && low < 1.6f * high);
}

static void everything_at_once_does_not_clip(void **state) {
    (void)state;
    plug_in();
    Speaker *speaker = speaker_create(RETRY_S);
    speaker_set_gain(speaker, 1);
    wait_until_open(speaker, true);
    listen_for(0.1);
    for (int sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++)
        speaker_play(speaker, (Sound)sound, 1);
    float loudest = listen_for(3);
    unplug();
    speaker_destroy(speaker);
    assert_near(loudest, 0.95, 0.001);
}

static float loudness_of(Audio *audio, EventType type, int volume) {
    static const Sim SIM;
    audio_follow(audio, &SIM, &(Event){.type = type, .prop = NO_PROP, .strength = 1}, 1,
                 (Volumes){volume, 100, 100});
    return listen_for(3);
}

static void events_and_cues_are_heard_at_the_volume(void **state) {
    (void)state;
    plug_in();
    Audio *audio = audio_create();
    while (loudness_of(audio, EVENT_MILESTONE, 100) == 0)
        continue;
    float full = loudness_of(audio, EVENT_WON, 100), half = loudness_of(audio, EVENT_WON, 50),
          muted = loudness_of(audio, EVENT_WON, 0), thud = loudness_of(audio, EVENT_BUMP, 100),
          time_up = loudness_of(audio, EVENT_TIMEOUT, 100),
          turn = loudness_of(audio, EVENT_TURN, 100);
    audio_cue(audio, CUE_CALL);
    float call = listen_for(3);
    unplug();
    audio_destroy(audio);
    assert_true(call > full && full > 0.5f && thud > 0.3f && time_up > 0.3f);
    assert_near(half, full / 4, 0.01);
    assert_near(muted + turn, 0, 0);
}

static void a_device_may_come_and_go_with_nothing_leaked(void **state) {
    (void)state;
    enum { PLUGS = 6 };
    overhear_start();
    Speaker *speaker = speaker_create(RETRY_S);
    speaker_set_gain(speaker, 1);
    float quietest = 1;
    int descriptors[PLUGS], threads[PLUGS];
    for (int plug = 0; plug < PLUGS; plug++) {
        speaker_play(speaker, SOUND_CALL, 1);
        plug_in();
        wait_until_open(speaker, true);
        listen_for(0.1);
        speaker_play(speaker, SOUND_GO, 1);
        quietest = fminf(quietest, listen_for(1));
        descriptors[plug] = census_descriptors();
        threads[plug] = census_threads();
        unplug();
        wait_until_open(speaker, false);
    }
    speaker_destroy(speaker);
    int lines = 0;
    for (const char *said = overhear_stop(); (said = strstr(said, "plugged in")); said++)
        lines++;
    assert_in_range(lines, 1, PLUGS);
    assert_true(quietest > 0.5f);
    assert_int_equal(descriptors[PLUGS - 1], descriptors[0]);
    assert_int_equal(threads[PLUGS - 1], threads[0]);
}

static void unplugging_an_output_that_is_not_in_use_changes_nothing(void **state) {
    (void)state;
    setenv("SDL_AUDIODRIVER", "dummy", true);
    Speaker *speaker = speaker_create(RETRY_S);
    wait_until_open(speaker, true);
    SDL_PushEvent(&(SDL_Event){.adevice = {.type = SDL_AUDIODEVICEREMOVED, .which = 0}});
    bool stays_open = speaker_is_open(speaker) && speaker_attempts(speaker) == 1;
    speaker_destroy(speaker);
    setenv("SDL_AUDIODRIVER", "disk", true);
    assert_true(stays_open);
}

static void a_missing_device_is_looked_for_in_silence(void **state) {
    (void)state;
    overhear_start();
    Speaker *speaker = speaker_create(0);
    while (speaker_attempts(speaker) < 20)
        clock_sleep(0.001);
    speaker_destroy(speaker);
    assert_string_equal(overhear_stop(), "");
}

int main(void) {
    signal(SIGPIPE, SIG_IGN);
    setenv("SDL_AUDIODRIVER", "disk", true);
    setenv("SDL_DISKAUDIOFILE", scratch_path("socket/out").text, true);
    setenv("SDL_DISKAUDIODELAY", "0", true);
    setenv("SDL_NO_SIGNAL_HANDLERS", "1", true);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sound_starts_and_ends_without_a_click),
        cmocka_unit_test(pops_are_lower_for_bigger_things_and_rise_through_a_streak),
        cmocka_unit_test(the_tune_has_no_gap_and_hurries_and_fades),
        cmocka_unit_test(the_tune_stays_in_the_key_of_the_pops),
        cmocka_unit_test(each_tune_is_its_own_and_lasts_two_minutes_even_in_a_hurry),
        cmocka_unit_test(each_added_part_is_heard_and_all_together_do_not_clip),
        cmocka_unit_test(the_rumble_is_as_loud_at_any_pitch),
        cmocka_unit_test(everything_at_once_does_not_clip),
        cmocka_unit_test(events_and_cues_are_heard_at_the_volume),
        cmocka_unit_test(a_device_may_come_and_go_with_nothing_leaked),
        cmocka_unit_test(unplugging_an_output_that_is_not_in_use_changes_nothing),
        cmocka_unit_test(a_missing_device_is_looked_for_in_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
