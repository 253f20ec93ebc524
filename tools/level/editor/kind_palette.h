// The kinds that can be placed, with their pictures, by family and by size.
#pragma once

#include "edit/adding.h"
#include "panels.h"
#include "view/world/scene.h"

enum { KIND_PALETTE_MOST_SHOWN = 18 };

typedef struct {
    const Kind *kind;
    int model; // in the palette's scene, or for the level's own in the level's
    bool is_own;
    uint64_t families; // a bit for each
} PaletteEntry;

// Starts zeroed.
typedef struct {
    Thread loader;
    atomic_bool is_loaded;
    Level *shipped;
    Models models;
    Error fault;
    Scene *scene; // NULL until the shipped kinds are loaded

    LIST(PaletteEntry) entries; // smallest first
    Document families;          // that a mission can name
    Arena names;
    const char *family_names[PANELS_MOST_CHOICES];
    int family_count, family, size_range, first_line;
    char search[64];
    ChosenKind chosen; // its size is set by kind_palette_chosen

    struct {
        Rect rect;
        const PaletteEntry *entry;
    } pictures[KIND_PALETTE_MOST_SHOWN];
    int picture_count;
} KindPalette;

// The shipped kinds take a second to build, which a thread does.
void kind_palette_start(KindPalette *palette);
void kind_palette_destroy(KindPalette *palette);
// Returns true once, when they are there.
bool kind_palette_finish_loading(KindPalette *palette, Editing *editing);
// Call it for each new build, whose own kinds it lists.
void kind_palette_list(KindPalette *palette, Editing *editing);

// NULL where there is none with that key yet.
const PaletteEntry *kind_palette_find(const KindPalette *palette, const char *id);
// The chosen one's, which also sets its size.
const PaletteEntry *kind_palette_chosen(KindPalette *palette, const Editing *editing);
void kind_palette_choose(KindPalette *palette, const char *id);
// How many times as large as its model it stands in the level.
float kind_palette_scale(const PaletteEntry *entry, const Editing *editing);

// Fills the rest of the panel. `ball_m` is what "this ball" means.
void kind_palette_draw(KindPalette *palette, const Editing *editing, Panel *panel, float ball_m);
// Once the panels have been flushed.
void kind_palette_draw_pictures(KindPalette *palette, Scene *own, const Canvas *canvas);
