// What the game needs for itself: OpenGL and sound.
#include "app/doctor/checks.h"
#include "gfx/target.h"
#include "gfx/window.h"
#include "platform/terminal.h"

void check_opengl(Doctor *doctor) {
    Window window;
    Error error;
    if (!window_open(&window, "Korokoro", 320, 180, doctor->headless, &error)) {
        doctor_say(doctor, HEALTH_WRONG, "%s", error.text);
    } else if (target_is_software()) {
        doctor_say(doctor, HEALTH_NOTE, "drawn in software, by %s", target_renderer_name());
        doctor_advise(
            "If it is slow, install the graphics card's driver, or pass --window 960x540.");
    } else {
        doctor_say(doctor, HEALTH_OK, "%s", target_renderer_name());
    }
    window_close(&window);
}

// ALSA writes a screenful on standard error where there is no card.
static bool open_sound_quietly(void) {
    terminal_hush_errors(true);
    SDL_AudioSpec wanted = {.freq = 48000, .format = AUDIO_S16SYS, .channels = 2, .samples = 1024};
    bool opened =
        SDL_Init(SDL_INIT_AUDIO) == 0 && SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) != 0;
    terminal_hush_errors(false);
    return opened;
}

void check_sound(Doctor *doctor) {
    if (doctor->headless) {
        doctor_say(doctor, HEALTH_OK, "not needed with --headless");
        return;
    }
    if (open_sound_quietly()) {
        doctor_say(doctor, HEALTH_OK, "a device opens, through %s", SDL_GetCurrentAudioDriver());
    } else {
        doctor_say(doctor, HEALTH_NOTE, "no device opens (%s)", SDL_GetError());
        doctor_advise(
            "The game plays without one. Choose an output in the system's sound settings.");
    }
    SDL_Quit();
}
