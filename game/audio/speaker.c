#include "audio/speaker.h"

#include "core/log.h"
#include "core/memory.h"

#include <SDL.h>
#include <SDL_mixer.h>
#include <math.h>
#include <stdatomic.h>

enum { BUFFER_SAMPLES = 1024, POP_CHANNELS = 10, POP_GROUP = 1, STEADY_ROUNDS = 12 };

static const float CEILING = 0.95f, RECOVERY_S = 0.2f;

struct Speaker {
    SDL_Thread *thread;
    SDL_sem *stop;
    SDL_mutex *mixer; // held to play, and to change `open`
    Uint32 retry_ms;
    atomic_bool open, lost;
    atomic_int attempts;
    _Atomic float gain;
    float crest;                   // the loudest sample of late; the device's thread owns it
    Mix_Chunk chunks[SOUND_COUNT]; // they outlive any one device
    _Atomic float music, pace, rumble, rumble_hz; // the mood
    atomic_int tune, parts;
    Band band; // the device's thread owns it
    void *alsa;
};

static void play_band(void *context, Uint8 *stream, int size) {
    Speaker *speaker = context;
    Mood mood = {speaker->music,     speaker->pace, speaker->rumble,
                 speaker->rumble_hz, speaker->tune, speaker->parts};
    band_play(&speaker->band, mood, (float *)(void *)stream, size / (int)sizeof(float));
}

// The gain falls at once to what the loudest sample allows, and comes back slowly.
static void limit(void *context, Uint8 *stream, int size) {
    Speaker *speaker = context;
    float *values = (float *)(void *)stream, gain = speaker->gain;
    for (size_t i = 0; i < (size_t)size / sizeof(float); i++) {
        float eased = speaker->crest * (1 - 1 / (RECOVERY_S * SOUND_RATE_HZ));
        speaker->crest = fmaxf(fmaxf(eased, fabsf(values[i])), CEILING);
        values[i] *= gain * CEILING / speaker->crest;
    }
}

// From SDL 2.24, a device that was not open is reported too, with a `which` of zero.
static int notice_loss(void *context, SDL_Event *event) {
    if (event->type == SDL_AUDIODEVICEREMOVED && !event->adevice.iscapture && event->adevice.which)
        ((Speaker *)context)->lost = true;
    return 0;
}

static void ignore_complaint(const char *file, int line, const char *function, int code,
                             const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

// ALSA prints eight lines whenever it finds no card. Returns the library, which must stay loaded.
static void *hush_alsa(void) {
    void *alsa = SDL_LoadObject("libasound.so.2");
    int (*set_handler)(__typeof__(ignore_complaint) *) = NULL;
    if (alsa)
        *(void **)&set_handler = SDL_LoadFunction(alsa, "snd_lib_error_set_handler");
    if (set_handler)
        set_handler(ignore_complaint);
    return alsa;
}

static void set_open(Speaker *speaker, bool open) {
    SDL_LockMutex(speaker->mixer);
    speaker->open = open;
    SDL_UnlockMutex(speaker->mixer);
}

// The driver too is chosen afresh each time, since a sound server may have come or gone.
static bool open_device(Speaker *speaker) {
    speaker->lost = false;
    speaker->attempts++;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0)
        return false;
    if (Mix_OpenAudioDevice(SOUND_RATE_HZ, AUDIO_F32SYS, 1, BUFFER_SAMPLES, NULL, 0) != 0) {
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return false;
    }
    // Each sound has a channel of its own, so that no shower of pops can crowd out a call.
    Mix_AllocateChannels(SOUND_LOWEST_POP + POP_CHANNELS);
    Mix_GroupChannels(SOUND_LOWEST_POP, SOUND_LOWEST_POP + POP_CHANNELS - 1, POP_GROUP);
    Mix_HookMusic(play_band, speaker);
    Mix_SetPostMix(limit, speaker);
    set_open(speaker, true);
    return true;
}

static void close_device(Speaker *speaker) {
    if (!speaker->open)
        return;
    set_open(speaker, false);
    Mix_HookMusic(NULL, NULL);
    Mix_SetPostMix(NULL, NULL);
    Mix_CloseAudio();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

static int keep_device(void *context) {
    Speaker *speaker = context;
    for (int sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++) {
        Samples samples = sounds_make((Sound)sound);
        speaker->chunks[sound] = (Mix_Chunk){.abuf = (Uint8 *)samples.values,
                                             .alen = (Uint32)samples.count * sizeof(float),
                                             .volume = MIX_MAX_VOLUME};
    }
    // Never having had a device is no news, and one that keeps failing is reported once.
    int rounds_to_forget = 0;
    do {
        if (speaker->open && speaker->lost) {
            if (rounds_to_forget == 0)
                log_line("The sound device has gone: sound starts again when one is plugged in");
            rounds_to_forget = STEADY_ROUNDS;
            close_device(speaker);
        }
        if (speaker->open || open_device(speaker))
            rounds_to_forget -= rounds_to_forget > 0;
    } while (SDL_SemWaitTimeout(speaker->stop, speaker->retry_ms) != 0);
    close_device(speaker);
    return 0;
}

Speaker *speaker_create(double retry_s) {
    Speaker *speaker = memory_zeroed(1, sizeof *speaker);
    speaker->retry_ms = (Uint32)(retry_s * 1000);
    speaker->alsa = hush_alsa();
    speaker->stop = SDL_CreateSemaphore(0);
    speaker->mixer = SDL_CreateMutex();
    SDL_InitSubSystem(SDL_INIT_EVENTS);
    SDL_AddEventWatch(notice_loss, speaker);
    if (speaker->stop && speaker->mixer)
        speaker->thread = SDL_CreateThread(keep_device, "speaker", speaker);
    return speaker;
}

void speaker_destroy(Speaker *speaker) {
    if (!speaker)
        return;
    SDL_SemPost(speaker->stop);
    SDL_WaitThread(speaker->thread, NULL);
    SDL_DelEventWatch(notice_loss, speaker);
    SDL_QuitSubSystem(SDL_INIT_EVENTS);
    SDL_DestroySemaphore(speaker->stop);
    SDL_DestroyMutex(speaker->mixer);
    SDL_UnloadObject(speaker->alsa);
    for (int sound = SOUND_NONE + 1; sound < SOUND_COUNT; sound++)
        free(speaker->chunks[sound].abuf);
    free(speaker);
}

bool speaker_is_open(const Speaker *speaker) {
    return speaker->open && !speaker->lost;
}

int speaker_attempts(const Speaker *speaker) {
    return speaker->attempts;
}

void speaker_set_gain(Speaker *speaker, float gain) {
    speaker->gain = gain;
}

void speaker_play(Speaker *speaker, Sound sound, float loudness) {
    if (SDL_TryLockMutex(speaker->mixer) != 0)
        return;
    if (speaker_is_open(speaker)) {
        int channel = sound < SOUND_LOWEST_POP ? (int)sound : Mix_GroupAvailable(POP_GROUP);
        if (channel >= 0) {
            Mix_Volume(channel, (int)(loudness * MIX_MAX_VOLUME));
            Mix_PlayChannel(channel, &speaker->chunks[sound], 0);
        }
    }
    SDL_UnlockMutex(speaker->mixer);
}

void speaker_set_mood(Speaker *speaker, Mood mood) {
    speaker->music = mood.music;
    speaker->pace = mood.pace;
    speaker->rumble = mood.rumble;
    speaker->rumble_hz = mood.rumble_hz;
    speaker->tune = mood.tune;
    speaker->parts = mood.parts;
}
