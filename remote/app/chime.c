#include "chime.h"

#include <math.h>

enum { SAMPLES_PER_S = 22050, NOTE_SAMPLES = SAMPLES_PER_S / 6 };

// A rising major chord, high enough for a small speaker.
static const float NOTES_HZ[] = {784, 988, 1175, 1568};
static const float LOUDNESS = 0.6f, ATTACK_SAMPLES = 60;

void chime_play(Chime *chime) {
    const SDL_AudioSpec wanted = {
        .freq = SAMPLES_PER_S, .format = AUDIO_F32SYS, .channels = 1, .samples = 1024};
    if (chime->device && SDL_GetAudioDeviceStatus(chime->device) == SDL_AUDIO_STOPPED)
        chime_close(chime); // it was unplugged
    if (!chime->device && (SDL_WasInit(SDL_INIT_AUDIO) || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0))
        chime->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    if (!chime->device)
        return;
    for (size_t note = 0; note < SDL_arraysize(NOTES_HZ); note++) {
        float samples[NOTE_SAMPLES];
        for (int i = 0; i < NOTE_SAMPLES; i++) {
            float level = LOUDNESS * fminf(1, i / ATTACK_SAMPLES) * (1 - (float)i / NOTE_SAMPLES);
            samples[i] = level * sinf(2 * (float)M_PI * NOTES_HZ[note] * i / SAMPLES_PER_S);
        }
        SDL_QueueAudio(chime->device, samples, sizeof samples);
    }
    SDL_PauseAudioDevice(chime->device, 0);
}

void chime_close(Chime *chime) {
    if (chime->device)
        SDL_CloseAudioDevice(chime->device);
    chime->device = 0;
}
