// Edits that add to the level. Each is one step to undo, selects what it has added, and fails with
// the reason in `refusal`.
#pragma once

#include "edit/editing.h"
#include "edit/recognise.h"

// What is to be placed.
typedef struct {
    char id[128];
    const Kind *model; // which may be of another size
    vec3s size_m;      // as it will stand, with `scale`
    float scale, heading_rad;
    bool is_scenery;
} ChosenKind;

// Where on a surface.
typedef struct {
    vec3s at;
    bool is_ground; // scenery, which it will follow; otherwise the top of a prop
} SurfaceSpot;

// adding.c
// The start of an entry, to which a pattern and then adding_finish are added.
Snippet adding_begin(const Editing *editing, const ChosenKind *kind, vec3s at, float heading_rad);
bool adding_finish(Editing *editing, const ChosenKind *kind, Snippet entry, bool is_on_ground);
bool adding_entry(Editing *editing, SourceList list, Snippet entry);
bool adding_kind(Editing *editing, const ChosenKind *kind, SurfaceSpot spot);
bool adding_note(Editing *editing, vec3s at);
// Round the ball's start, with room to spare.
bool adding_scatter_at_start(Editing *editing, const Kind *kind, int count);
// Copies a model and the files that it uses into the level's folder, and makes it a kind.
bool adding_model(Editing *editing, const char *path, char id[128]);

// pieces.c
typedef enum {
    PIECE_FLOOR,
    PIECE_WALL,
    PIECE_RAMP,
    PIECE_BLOCK,
    PIECE_CONVEYOR,
    PIECE_ICE,
    PIECE_BUMPER, // from here on they are toys, which need only a click
    PIECE_TRAMPOLINE,
    PIECE_SEESAW,
    PIECE_GATE,
    PIECE_LIFT,
    PIECE_COUNT
} PieceType;

typedef struct {
    PieceType type;
    vec3s from, to; // of the drag
    float height_m; // of a wall, a ramp, a block or a lift
    const char *color;
    bool is_on_terrain;
} PiecePlan;

const char *pieces_name(PieceType type);
bool pieces_is_rectangle(PieceType type);
bool pieces_add(Editing *editing, PiecePlan plan);

// sketching.c
typedef LIST(vec3s) GroundStroke;

bool sketching_add(Editing *editing, const ChosenKind *kind, GroundStroke stroke,
                   StrokeShape shape);
// One that the level does not have yet, such as "lift-2".
Snippet sketching_path_name(Editing *editing, const char *stem);
// A path, with `count` of that kind on it; with NULL for the kind, a toy train.
bool sketching_add_path(Editing *editing, const ChosenKind *kind, int count, GroundStroke stroke);

// sculpting.c
typedef enum { BRUSH_RAISE, BRUSH_LOWER, BRUSH_SMOOTH, BRUSH_COUNT } BrushMode;

// One press of the button. The first two are the caller's, and the rest starts zeroed.
typedef struct {
    BrushMode mode;
    float radius_m;
    int dab_count;
    vec3s last; // dab
    float last_height_m;
} BrushStroke;

// The one that the brushes change, or NULL.
const Terrain *sculpting_terrain(const Editing *editing);
// What the level's terrain can show; 0 with none.
float sculpting_least_radius_m(const Editing *editing);
// `pointed` is on the scenery, and `seconds` have passed since the last call.
bool sculpting_dab(Editing *editing, BrushStroke *stroke, Pointed pointed, float seconds);
