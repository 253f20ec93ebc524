#include "gfx/window.h"

#include "core/file.h"
#include "core/memory.h"
#include "platform/host.h"

#include <epoxy/gl.h>
#include <png.h>
#include <string.h>

enum { SMALLEST_WIDTH = 320, SMALLEST_HEIGHT = 180, STALLED_SWAP_MS = 500 };

static bool start_video(bool headless, Error *error) {
    SDL_SetHint(SDL_HINT_ACCELEROMETER_AS_JOYSTICK, "0");
    SDL_SetHint(SDL_HINT_VIDEO_MINIMIZE_ON_FOCUS_LOSS, "0");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // so that a window's size is in points there too
    // Elsewhere SDL has no driver that draws off screen, so the window is only hidden.
    headless &= host_system() == HOST_LINUX;
    if (headless)
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    // With no display, SDL falls back to a driver that shows nothing, and reports success.
    const char *asked = SDL_getenv("SDL_VIDEODRIVER");
    bool was_asked = asked && *asked;
    // libwayland prints a line of its own when it is probed with no session to join.
    if (!was_asked && host_system() == HOST_LINUX && !SDL_getenv("XDG_RUNTIME_DIR"))
        SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,kmsdrm");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && (was_asked || (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0)))
        return true;
    if (headless)
        return error_set(error, "cannot draw off screen (%s): install Mesa (libegl1)",
                         SDL_GetError());
    return error_set(error, "no display to open a window on: run from a desktop session, set "
                            "DISPLAY, or pass --headless");
}

bool window_open(Window *window, const char *title, int width, int height, bool headless,
                 Error *error) {
    *window = (Window){.headless = headless};
    if (!start_video(headless, error))
        return false;
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    if (host_system() == HOST_MACOS) // it has no other core context
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    window->handle =
        SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE |
                             (headless && host_system() != HOST_LINUX ? SDL_WINDOW_HIDDEN
                                                                      : SDL_WINDOW_ALLOW_HIGHDPI));
    window->context = window->handle ? SDL_GL_CreateContext(window->handle) : NULL;
    if (!window->context || epoxy_gl_version() < 33)
        return error_set(
            error, "OpenGL 3.3 is not available (%s): update the graphics driver%s",
            window->context ? "the driver is older" : SDL_GetError(),
            host_system() == HOST_LINUX
                ? ", or install Mesa (libgl1-mesa-dri, libegl1) and set LIBGL_ALWAYS_SOFTWARE=1"
                : "");
    SDL_SetWindowMinimumSize(window->handle, SDL_min(SMALLEST_WIDTH, width),
                             SDL_min(SMALLEST_HEIGHT, height));
    SDL_GL_SetSwapInterval(0);
    // SDL starts with text input on, and an input method would then take W A S D for itself.
    SDL_StopTextInput();
    return true;
}

void window_close(Window *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_Quit();
    *window = (Window){0};
}

// Under Wayland and XWayland, a window that is out of sight waits a second for each refresh, and
// phones would wait with it. Nothing says that it is out of sight, but it loses the focus first.
static void follow_focus(Window *window) {
    bool has_focus = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_INPUT_FOCUS;
    window->has_stalled &= has_focus;
    bool waits = has_focus && !window->has_stalled;
    if (waits != window->waits_for_display)
        SDL_GL_SetSwapInterval(waits);
    window->waits_for_display = waits;
}

void window_present(Window *window) {
    if (window->headless) {
        glFinish();
        return;
    }
    follow_focus(window);
    Uint64 began_ms = SDL_GetTicks64();
    SDL_GL_SwapWindow(window->handle);
    window->has_stalled |= SDL_GetTicks64() - began_ms > STALLED_SWAP_MS;
}

void window_toggle_full_screen(const Window *window) {
    bool is_full = SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->handle, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

void window_take_over(const Window *window) {
    SDL_SetWindowFullscreen(window->handle, SDL_WINDOW_FULLSCREEN_DESKTOP);
    SDL_ShowCursor(SDL_DISABLE);
    SDL_DisableScreenSaver();
}

int window_refresh_hz(const Window *window) {
    SDL_DisplayMode mode;
    int display = SDL_GetWindowDisplayIndex(window->handle);
    bool known = SDL_GetCurrentDisplayMode(display, &mode) == 0 && mode.refresh_rate >= 24;
    return known ? mode.refresh_rate : 60;
}

bool snapshot_save(int width, int height, const char *path, Error *error) {
    FILE *file = file_create(path, error);
    if (!file)
        return false;
    uint8_t *pixels = memory_zeroed((size_t)width * (size_t)height, 3);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGB,
                       .flags = PNG_IMAGE_FLAG_FAST};
    // A negative stride says that the bottom row comes first.
    bool written = png_image_write_to_stdio(&image, file, false, pixels, -3 * width, NULL);
    free(pixels);
    return file_finish(file, path, error) &&
           (written || error_set(error, "%s: cannot write it: %s", path, image.message));
}

void window_size_in_pixels(const Window *window, int *width, int *height) {
    SDL_GL_GetDrawableSize(window->handle, width, height);
}
