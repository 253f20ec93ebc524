// What the files of `korokoro-level view` share. The editor is built round the same viewer.
#pragma once

#include "gfx/lines.h"
#include "gfx/target.h"
#include "gfx/window.h"
#include "panels.h"
#include "physics/debug.h"
#include "posing.h"
#include "view/ui/banner.h"
#include "view/world/world.h"

// It circles `focus`; one that flies turns about its own eye, and `distance_m` sets its pace.
typedef struct {
    vec3s focus;
    float heading_rad, pitch_rad, distance_m;
    bool flies;
    bool lifts_roof; // while it looks straight down, it sees nothing above `roof_y`
    float roof_y;
} Lens;

// The clips of the kind on show.
typedef struct {
    const Rig *rig; // NULL where it has none
    Animator animator;
    double now_s;
    int set; // that the keys change; RIG_WHOLE_BODY at first
    bool paused;
} Deck;

typedef struct {
    vec3s points[2];
    int count;
} Ruler;

typedef struct {
    Level *level;
    Sim *sim; // NULL where one kind is on show
    int kind;
    Physics *kind_alone; // for its collider

    Window window;
    RenderTarget target;
    Scene *scene;
    World world;
    Canvas *canvas;
    Panels panels;
    Lines *lines;
    Debug *debug;
    Banner banner;

    Lens lens;
    Deck deck;
    Ruler ruler;
    float dragged_px; // since the left button went down
    bool shows_colliders, hides_keys, wants_picture, quit;
    int triangles;
} Viewer;

static inline const Kind *viewer_kind(const Viewer *viewer) {
    return &viewer->level->kinds.items[viewer->kind];
}

// view_lens.c
Lens lens_around(Bounds box, float aspect);
Lens lens_at_start(const Sim *sim);
Lens lens_over(const Sim *sim, float aspect);
vec3s lens_eye(const Lens *lens);
View lens_view(const Lens *lens, float aspect);
void lens_turn(Lens *lens, vec2s right_down_rad);
void lens_slide(Lens *lens, vec3s right_up_forward); // in shares of its distance
void lens_zoom(Lens *lens, float notches);

// view_deck.c
enum { DECK_FRAMES_PER_S = 30 };
int deck_set_count(const Deck *deck);
// Where that set's own clip has got to; 0 with none.
float deck_time_s(const Deck *deck, int set);
void deck_next_set(Deck *deck, int step);
void deck_next_clip(Deck *deck, int step);
void deck_step_frames(Deck *deck, int frames);
// Takes up what `old` was playing, where the names are still there.
void deck_resume(Deck *deck, const Deck *old);

// view.c
void viewer_show_kind(Viewer *viewer, int index);
void viewer_reset_lens(Viewer *viewer);
float viewer_aspect(const Viewer *viewer);
// With no level yet, the scene waits for one.
bool viewer_open_window(Viewer *viewer, const char *name, OptionSize size, bool is_headless,
                        Error *error);
void viewer_close_window(Viewer *viewer);
// Call it when its round or its kind is another.
void viewer_forget_colliders(Viewer *viewer);
// Shows what has been drawn, and saves it where that was asked for.
void viewer_present(Viewer *viewer);

// view_input.c. The first two return whether a held key is moving the lens.
bool viewer_take_input(Viewer *viewer, float elapsed_s);
bool viewer_fly(Viewer *viewer, float elapsed_s);
void viewer_press(Viewer *viewer, SDL_Keycode key);
// These three take the window's own pixels.
void viewer_turn(Viewer *viewer, vec2s moved_px);
void viewer_slide(Viewer *viewer, vec2s moved_px);
void viewer_measure(Viewer *viewer, vec2s at_px);
vec2s viewer_window_size(const Viewer *viewer);

// view_draw.c
// Between these two, the editor adds to the picture.
void viewer_begin_picture(Viewer *viewer);
void viewer_finish_picture(Viewer *viewer);
// Where a point is, in the panels' units. Fails out of sight.
bool viewer_project(const Viewer *viewer, vec3s point, vec2s *at);
// The point of what is drawn at a place given in 0..1 from the top left. Fails on the sky.
bool viewer_pick(Viewer *viewer, vec2s place, vec3s *point);
// The next lower that is 1, 2 or 5 times a power of ten.
float viewer_round_step_m(float wanted_m);
float viewer_grid_step_m(const Viewer *viewer);

// view_panels.c
void viewer_draw_panels(Viewer *viewer);
// Its rows, and its points in the picture.
void viewer_draw_ruler(const Viewer *viewer, Panel *panel);
