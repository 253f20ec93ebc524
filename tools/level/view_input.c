// The viewer's keys and mouse. view_panels.c lists them on the screen.
#include "phrase.h"
#include "viewer.h"

static const struct {
    float click_px;              // a longer drag measures nothing
    float orbit_rad, look_rad;   // for a drag of the window's height
    float slide;                 // the same, in shares of the lens's distance
    float flight_per_s, hurried; // in those shares, and with Shift
} TUNING = {.click_px = 4,
            .orbit_rad = 4,
            .look_rad = 1.6f,
            .slide = 0.77f,
            .flight_per_s = 0.8f,
            .hurried = 4};

vec2s viewer_window_size(const Viewer *viewer) {
    int width, height;
    SDL_GetWindowSize(viewer->window.handle, &width, &height);
    return (vec2s){{(float)width, (float)height}};
}

void viewer_measure(Viewer *viewer, vec2s at_px) {
    Ruler *ruler = &viewer->ruler;
    vec3s point;
    if (!viewer_pick(viewer, glms_vec2_div(glms_vec2_adds(at_px, 0.5f), viewer_window_size(viewer)),
                     &point)) {
        ruler->count = 0;
        return;
    }
    ruler->count %= 2;
    ruler->points[ruler->count++] = point;
    if (ruler->count < 2)
        return;
    printf("%s from %s to %s\n", phrase_length(glms_vec3_distance(ruler->points[0], point)).text,
           phrase_place(ruler->points[0]).text, phrase_place(point).text);
    fflush(stdout);
}

void viewer_turn(Viewer *viewer, vec2s moved_px) {
    float radians = viewer->lens.flies ? TUNING.look_rad : TUNING.orbit_rad;
    lens_turn(&viewer->lens, glms_vec2_scale(moved_px, radians / viewer_window_size(viewer).y));
}

void viewer_slide(Viewer *viewer, vec2s moved_px) {
    lens_slide(&viewer->lens, glms_vec3_scale(v3(-moved_px.x, moved_px.y, 0),
                                              TUNING.slide / viewer_window_size(viewer).y));
}

static void drag(Viewer *viewer, const SDL_MouseMotionEvent *motion) {
    vec2s moved_px = {{(float)motion->xrel, (float)motion->yrel}};
    if (motion->state & SDL_BUTTON_LMASK) {
        viewer->dragged_px += glms_vec2_norm(moved_px);
        if (viewer->dragged_px > TUNING.click_px)
            viewer_turn(viewer, moved_px);
    } else if (motion->state) {
        viewer_slide(viewer, moved_px);
    }
}

static void next_kind(Viewer *viewer, int step) {
    int count = viewer->level->kinds.count;
    if (viewer->sim || count < 2)
        return;
    viewer_show_kind(viewer, (viewer->kind + step + count) % count);
    viewer_reset_lens(viewer);
    viewer->ruler.count = 0;
}

void viewer_press(Viewer *viewer, SDL_Keycode key) {
    Deck *deck = &viewer->deck;
    switch (key) {
    case SDLK_ESCAPE:
        viewer->quit = true;
        break;
    case SDLK_c:
        viewer->shows_colliders = !viewer->shows_colliders;
        break;
    case SDLK_h:
        viewer->hides_keys = !viewer->hides_keys;
        break;
    case SDLK_p:
        viewer->wants_picture = true;
        break;
    case SDLK_r:
        viewer_reset_lens(viewer);
        break;
    case SDLK_o:
        if (viewer->sim)
            viewer->lens = lens_over(viewer->sim, viewer_aspect(viewer));
        break;
    case SDLK_PAGEUP:
    case SDLK_PAGEDOWN:
        next_kind(viewer, key == SDLK_PAGEDOWN ? 1 : -1);
        break;
    case SDLK_UP:
    case SDLK_DOWN:
        deck_next_set(deck, key == SDLK_DOWN ? 1 : -1);
        break;
    case SDLK_LEFT:
    case SDLK_RIGHT:
        deck_next_clip(deck, key == SDLK_RIGHT ? 1 : -1);
        break;
    case SDLK_COMMA:
    case SDLK_PERIOD:
        deck_step_frames(deck, key == SDLK_PERIOD ? 1 : -1);
        break;
    case SDLK_SPACE:
        deck->paused = !deck->paused;
        break;
    default:
        break;
    }
}

static void handle(Viewer *viewer, const SDL_Event *event) {
    viewer->quit |= event->type == SDL_QUIT;
    if (event->type == SDL_KEYDOWN)
        viewer_press(viewer, event->key.keysym.sym);
    else if (event->type == SDL_MOUSEMOTION)
        drag(viewer, &event->motion);
    else if (event->type == SDL_MOUSEWHEEL)
        lens_zoom(&viewer->lens, (float)event->wheel.y);
    else if (event->type == SDL_MOUSEBUTTONDOWN)
        viewer->dragged_px = 0;
    else if (event->type == SDL_MOUSEBUTTONUP && event->button.button == SDL_BUTTON_LEFT &&
             viewer->dragged_px <= TUNING.click_px)
        viewer_measure(viewer, (vec2s){{(float)event->button.x, (float)event->button.y}});
}

// By place on the keyboard, as in the game. A lens that circles a point keeps its height.
bool viewer_fly(Viewer *viewer, float elapsed_s) {
    Lens *lens = &viewer->lens;
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    vec3s way =
        v3(held[SDL_SCANCODE_D] - held[SDL_SCANCODE_A], held[SDL_SCANCODE_E] - held[SDL_SCANCODE_Q],
           held[SDL_SCANCODE_W] - held[SDL_SCANCODE_S]);
    float share =
        TUNING.flight_per_s * elapsed_s * (SDL_GetModState() & KMOD_SHIFT ? TUNING.hurried : 1);
    lens_slide(lens, glms_vec3_scale(v3(way.x, 0, lens->flies ? way.z : 0), share));
    if (!lens->flies)
        lens->focus = v3_along(lens->focus, heading_forward(lens->heading_rad),
                               way.z * share * lens->distance_m);
    lens->focus.y += way.y * share * lens->distance_m;
    return glms_vec3_norm2(way) > 0;
}

bool viewer_take_input(Viewer *viewer, float elapsed_s) {
    // A picture is of what was on show when it was asked for.
    for (SDL_Event event; !viewer->wants_picture && SDL_PollEvent(&event);)
        handle(viewer, &event);
    return viewer->sim && viewer_fly(viewer, elapsed_s);
}
