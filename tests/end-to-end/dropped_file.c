// Preloaded into a program, it drops a file on its window, as SDL reports that: once the file
// $KOROKORO_DROP exists, the path that it holds. xdotool cannot drag between programs.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for RTLD_NEXT

#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

int SDL_PollEvent(SDL_Event *event) {
    int (*poll)(SDL_Event *) = dlsym(RTLD_NEXT, "SDL_PollEvent");
    const char *note = getenv("KOROKORO_DROP");
    char *path = note && event ? SDL_LoadFile(note, NULL) : NULL;
    if (!path || !*path) {
        SDL_free(path);
        return poll(event);
    }
    remove(note);
    *event = (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = path}};
    return 1;
}
