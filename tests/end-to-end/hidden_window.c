// Preloaded into the game, it follows XWayland's rule: while the file $KOROKORO_HIDDEN exists, a
// swap that waits for the display takes a second. It notes each such swap, and text input being on,
// on standard error.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static int swap_interval = 1;

// Xvfb has no vertical sync to turn on.
int SDL_GL_SetSwapInterval(int interval) {
    swap_interval = interval;
    return 0;
}

void SDL_GL_SwapWindow(SDL_Window *window) {
    void (*swap)(SDL_Window *) = dlsym(RTLD_NEXT, "SDL_GL_SwapWindow");
    const char *path = getenv("KOROKORO_HIDDEN");
    if (SDL_IsTextInputActive())
        fputs("text input\n", stderr);
    if (swap_interval && path && access(path, F_OK) == 0) {
        fputs("slow swap\n", stderr);
        SDL_Delay(1000);
    }
    swap(window);
}
