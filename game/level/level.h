// A level in memory. It does not change once read, so any number of rounds can share it.
// docs/levels.md describes the file.
#pragma once

#include "level/circuit.h"
#include "level/kind.h"
#include "level/logo.h"
#include "level/mission.h"
#include "level/mood.h"
#include "level/region.h"
#include "level/stencil.h"
#include "physics/physics.h"

enum { LEVEL_FORMAT = 1, LEVEL_MAX_PROPS = 1000000 };
enum { LEVEL_MAX_EXHIBITOR_MODELS = 100 }; // models in the folder of --props

// From a ball of this size on, stick_ratio is multiplied by `factor`. It eases there over the
// doubling of the ball before.
typedef struct {
    double ball_m3, factor;
} RatioStep;

typedef struct {
    double stick_ratio;           // largest prop volume, as a share of the ball's
    double growth;                // ball volume gained per unit of prop volume
    double goal_diameter_m;       // 0: none
    double seconds;               // 0: no limit
    bool keep_rolling;            // with a limit, the goal is only the pass mark
    double ignore_ratio;          // a prop under this share of the ball's volume is passed over
    const RatioStep *ratio_steps; // smallest first
    int ratio_step_count;
} Rules;

enum { HABIT_NO_PATH = -1 };

// A platform keeps its heading along its path, and carries the ball instead of bumping it.
typedef enum { PLATFORM_IF_FLAT, PLATFORM_YES, PLATFORM_NO } PlatformChoice;

typedef struct {
    int path;       // that it follows
    float wander_m; // or how far it strays from its place
    float speed;    // m/s
    PlatformChoice platform;
    bool is_hinged;
    Hinge hinge; // in the frame that its kind was written in
} Habit;

// The list of the level's own file that a thing comes from. The last few are only for an editor.
typedef enum {
    SOURCE_BASE, // none: a base placed it, and it is as it was there
    SOURCE_TERRAIN,
    SOURCE_CHANGES,
    SOURCE_LEVELS,
    SOURCE_SCENERY,
    SOURCE_PROPS,
    SOURCE_SCATTER,
    SOURCE_PATHS,
    SOURCE_NOTES,
    SOURCE_BALL,
    SOURCE_COUNT
} SourceList;

typedef struct {
    unsigned list : 4, entry : 27;
    unsigned drops : 1; // "on_ground" set its height
} ThingSource;

typedef struct {
    Pose pose; // of the kind's centre
    int kind;
    Color tint;
    bool fixed;
    int habit; // counted from 1 in the level's; 0 for its kind's own
    // Scenery that becomes one prop, and that prop, share a number from 1. Otherwise it is 0.
    int assembly;
    int inner_level; // that it came with, from 1 in the order of reading; 0 for the level's own
    ThingSource source;
} Placement;

typedef LIST(Placement) PlacementList;

#define SCATTER_FIGURE_NAMES "trails rings patches"

typedef enum { SCATTER_TRAILS, SCATTER_RINGS, SCATTER_PATCHES, SCATTER_FIGURE_COUNT } ScatterFigure;

typedef struct {
    int kind;
    int count;
    unsigned figures; // a bit for each that it is arranged in; with none, each prop lies by itself
    bool fixed;
    vec2s min, max; // x and z, in the frame of the level that it was written in
    vec2s origin;   // of that frame, where that level is placed inside another
    float heading_rad;
    int first_inner, last_inner; // it then rests only on the scenery of these; otherwise 0
    float y;                     // props take the surface nearest to this height
    versors rotation;            // before each gets its random heading
    const char *path;            // of the file that it is in, which may be a base
    const char *place;           // in that file, as messages name it
    const Stencil *stencil;      // NULL: the whole area
    const Region *within;        // a circle or polygon that `min` and `max` hold, or NULL
    const Region *keep_out;
    int keep_out_count;
    // Above 0 for an exhibitor's model, whose file `path` then is. It has no area, and goes where a
    // ball of this size can roll from the start.
    float taker_diameter_m;
    int habit;
    ThingSource source;
} Scatter;

typedef LIST(Scatter) ScatterList;

typedef struct {
    const Terrain *terrain;
    Pose frame;
} PlacedTerrain;

// A box that scenery closes on every side, but for its openings. Nothing that is beyond its walls
// need be drawn.
typedef struct {
    Pose frame;
    Bounds inside;
    const Bounds *openings;
    int opening_count;
    int assembly; // that its walls go with
} Interior;

// A base's thing as it was, before an entry of the level's own "changes" moved or removed it.
typedef struct {
    Placement placement; // its source is that entry
    bool is_prop;
} Original;

// An entry of the level's own "props" that has a "name", by which scenarios and programs find it.
typedef struct {
    const char *name;
    int entry;
} PropName;

// What an exhibitor adds to any level without editing it. Either may be NULL.
typedef struct {
    const char *props_folder; // every model in it is scattered
    const char *logo;
} LevelExtras;

// Rows for a program's option table.
// clang-format off
#define LEVEL_EXTRAS_OPTIONS(extras)                                                               \
    {"props", "DIR", "scatter every model in this folder, sized to fit the level",                 \
     .text = &(extras).props_folder, .path = OPTION_PATH},                                         \
    {"logo", "FILE", "a picture for the ball, a poster and the postcard",                          \
     .text = &(extras).logo, .path = OPTION_PATH}
// clang-format on

// Every file and folder that a load read or looked for, each once. Starts zeroed.
typedef struct {
    Arena arena;
    PathList paths;
    double began_s; // by the wall clock; a file that was saved later may have been read too soon
} LevelSources;

typedef struct {
    Arena arena;
    const char *path;
    LevelExtras extras; // as it was loaded with
    Logo logo;          // of those; it is no part of the fingerprint
    LIST(const char *) base_paths;
    PathList sources; // further files that were read or looked for, such as models
    const char *name;
    double scale;
    struct {
        bool is_set;
        vec3s from, toward;
    } picture;            // the view that menus show of it
    uint64_t fingerprint; // of its JSON and its bases', however that is laid out or commented
    Rules rules;
    Mission mission;
    LIST(int) goal_kinds;
    bool has_finish; // which is then the goal
    struct {
        vec3s at; // its lowest point
        double diameter_m;
        float heading_rad;
    } ball;
    LevelMood mood;
    Color sky;
    bool haze; // far things fade into the sky
    LIST(Kind) kinds;
    int own_kind_count; // the first are those that it or a base defines
    TextureList textures;
    LIST(PlacedTerrain) terrains; // its own and its inner levels'; they are among the scenery too
    int assembly_count;
    LIST(Interior) interiors;
    PlacementList scenery;
    PlacementList props;
    ScatterList scatters;
    LIST(Circuit) circuits;
    LIST(Habit) habits;
    LIST(Original) originals;
    LIST(PropName) prop_names;
} Level;

// `name` is a shipped level's name or a path. Returns NULL on failure.
Level *level_load(const char *name, Error *error);

// The same with extras. `sources` is replaced even where the load fails, so that a broken level can
// be watched until it is mended. Either may be NULL.
Level *level_load_with(const char *name, const LevelExtras *extras, LevelSources *sources,
                       Error *error);
void level_sources_destroy(LevelSources *sources);

// Reads a level from JSON that is already open, such as one written inside a scenario.
Level *level_read(Node root);

// The same from text; `path` only names it in messages and anchors relative paths.
Level *level_parse(const char *path, const char *text, Error *error);

// Opens the files of shipped kinds, for a caller that reads many levels on one thread.
typedef LIST(Document *) ShippedKinds;
bool level_open_shipped_kinds(ShippedKinds *files, Error *error);
void level_close_shipped_kinds(ShippedKinds *shipped);

// Only the file's own "scenery" and "props", with the kinds and groups that they name: a quick
// look at a few entries. "on_ground" drops them onto the scenery of another level.
typedef struct {
    const ShippedKinds *shipped;
    Physics *ground;
    Bounds ground_bounds;
} ExcerptContext;
Level *level_read_excerpt(Node root, const ExcerptContext *context);

// A level of nothing but kinds, to look at: one shipped kind, a model file, or those that a JSON
// file defines.
Level *level_load_kinds(const char *kind_or_file, Error *error);
Level *level_load_kinds_with(const char *kind_or_file, LevelSources *sources, Error *error);

// The same of every shipped kind.
Level *level_load_shipped_kinds(Error *error);

// Accepts NULL.
void level_destroy(Level *level);

// Fails where writing `output` would destroy the level's file, a base or a texture. Accepts NULL.
bool level_spares(const Level *level, const char *output, Error *error);

// No scenery or fixed prop, nor the start, is above it.
float level_highest_solid_y(const Level *level);
// Listed and scattered.
int level_prop_count(const Level *level);

// The prop that a number or a name stands for. `name+2` is the third that its entry makes. The
// reason for a failure lacks a place.
bool level_find_prop(const Level *level, const char *name, int *prop, Error *error);

// How far a point is under any terrain; 0 where it is not.
float level_depth_under_terrain(const Level *level, vec3s point);

// From a scatter's own frame to the level's.
Pose level_scatter_frame(const Scatter *scatter);

// Whether a part of the scenery that is water lies at a point, or within `above_m` over or under
// it.
bool level_is_wet(const Level *level, vec3s point, float above_m);
