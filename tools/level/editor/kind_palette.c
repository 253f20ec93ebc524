#include "editor/kind_palette.h"

#include "core/log.h"
#include "core/text.h"
#include "i18n/figures.h"
#include "sim/sticking.h"

#include <ctype.h>
#include <string.h>

enum { COLUMNS = 3, EVERY_FAMILY = 0, OWN_FAMILY = 1 };
static const float TILE_HEIGHT = 84, PICTURE_SIDE = 54, PICTURE_TURN_RAD = 0.5f;
static const Color TILE = {112, 120, 146, 255};

// By the size of ball at which a kind sticks, over the slider's.
static const struct {
    const char *name;
    float least, most;
} SIZE_RANGES[] = {{"For this ball", 0.2f, 1},
                   {"A little too big", 1, 2},
                   {"Much too big", 2, INFINITY},
                   {"Tiny", 0, 0.2f},
                   {"Any size", 0, INFINITY}};

static void load(void *context) {
    KindPalette *palette = context;
    palette->shipped = level_load_shipped_kinds(&palette->fault);
    if (palette->shipped && !models_build(&palette->models, palette->shipped, &palette->fault))
        log_warning("%s", palette->fault.text);
    palette->is_loaded = true;
}

void kind_palette_start(KindPalette *palette) {
    palette->chosen.scale = 1;
    palette->family_names[EVERY_FAMILY] = "Every family";
    palette->family_names[OWN_FAMILY] = "This level's own";
    palette->family_count = OWN_FAMILY + 1;
    document_open(&palette->families, paths_shared("assets/families.json").text, &palette->fault);
    if (!thread_start(&palette->loader, load, palette))
        load(palette);
}

void kind_palette_destroy(KindPalette *palette) {
    thread_join(&palette->loader);
    scene_destroy(palette->scene);
    models_destroy(&palette->models);
    level_destroy(palette->shipped);
    document_close(&palette->families);
    LIST_FREE(palette->entries);
    arena_destroy(&palette->names);
}

const PaletteEntry *kind_palette_find(const KindPalette *palette, const char *id) {
    LIST_EACH (entry, palette->entries) {
        if (strcmp(entry->kind->id, id) == 0)
            return entry;
    }
    return NULL;
}

static void join_family(KindPalette *palette, const char *key, const char *id) {
    char name[40];
    text_copy(name, sizeof name, key);
    name[0] = (char)toupper((unsigned char)name[0]);
    int family = 0;
    while (family < palette->family_count && strcmp(palette->family_names[family], name) != 0)
        family++;
    PaletteEntry *entry = (PaletteEntry *)kind_palette_find(palette, id);
    if (!entry || family == PANELS_MOST_CHOICES)
        return;
    if (family == palette->family_count)
        palette->family_names[palette->family_count++] = arena_text(&palette->names, name);
    entry->families |= (uint64_t)1 << family;
}

static bool join_by_file(Node kind, void *context) {
    join_family(context, paths_stem(kind.document->path).text, kind.key);
    return true;
}

static bool join_by_list(Node family, void *context) {
    NODE_EACH (id, family)
        join_family(context, family.key, node_text(id, ""));
    return true;
}

// Those that a mission can name, and one for each file of shipped kinds.
static void sort_into_families(KindPalette *palette, const Editing *editing) {
    node_each_member(node_get(node_root(&palette->families), "families"), join_by_list, palette);
    LIST_EACH (file, editing->shipped)
        node_each_member(node_get(node_root(*file), "kinds"), join_by_file, palette);
}

static int smallest_first(const void *left, const void *right) {
    const PaletteEntry *a = left, *b = right;
    return a->kind->volume_m3 != b->kind->volume_m3
               ? (a->kind->volume_m3 < b->kind->volume_m3 ? -1 : 1)
               : a->model - b->model;
}

void kind_palette_list(KindPalette *palette, Editing *editing) {
    int kept = 0;
    LIST_EACH (entry, palette->entries) {
        if (!entry->is_own)
            palette->entries.items[kept++] = *entry;
    }
    palette->entries.count = kept;
    const Level *level = editing->build->level;
    for (int i = 0; i < level->own_kind_count; i++)
        LIST_PUSH(palette->entries,
                  (PaletteEntry){&level->kinds.items[i], i, true, 1 << OWN_FAMILY});
    if (palette->entries.count > 0)
        qsort(palette->entries.items, (size_t)palette->entries.count, sizeof(PaletteEntry),
              smallest_first);
}

bool kind_palette_finish_loading(KindPalette *palette, Editing *editing) {
    if (!palette->is_loaded || !palette->models.ball)
        return false;
    palette->scene = scene_create(NULL, &palette->fault);
    if (!palette->scene ||
        !scene_take_models(palette->scene, palette->shipped, &palette->models, &palette->fault)) {
        log_warning("%s", palette->fault.text);
        models_destroy(&palette->models);
        return false;
    }
    for (int i = 0; i < palette->shipped->kinds.count; i++)
        LIST_PUSH(palette->entries, (PaletteEntry){&palette->shipped->kinds.items[i], i, false, 0});
    sort_into_families(palette, editing);
    kind_palette_list(palette, editing);
    return true;
}

float kind_palette_scale(const PaletteEntry *entry, const Editing *editing) {
    return entry->is_own ? 1 : (float)editing->build->level->scale;
}

void kind_palette_choose(KindPalette *palette, const char *id) {
    palette->chosen = (ChosenKind){.scale = 1, .is_scenery = palette->chosen.is_scenery};
    text_copy(palette->chosen.id, sizeof palette->chosen.id, id);
}

const PaletteEntry *kind_palette_chosen(KindPalette *palette, const Editing *editing) {
    const PaletteEntry *entry = kind_palette_find(palette, palette->chosen.id);
    // One of the level's own hides a shipped one of the same name.
    LIST_EACH (other, palette->entries)
        entry = other->is_own && strcmp(other->kind->id, palette->chosen.id) == 0 ? other : entry;
    palette->chosen.model = entry ? entry->kind : NULL;
    if (entry)
        palette->chosen.size_m =
            glms_vec3_scale(bounds_size(entry->kind->bounds),
                            palette->chosen.scale * kind_palette_scale(entry, editing));
    return entry;
}

static double sticks_from_m(const PaletteEntry *entry, const Editing *editing) {
    return sticking_diameter_for(editing->build->sim->rules,
                                 entry->kind->volume_m3 *
                                     pow(kind_palette_scale(entry, editing), 3));
}

static bool mentions(const char *text, const char *part) {
    size_t length = strlen(part);
    for (; text && *text; text++) {
        if (SDL_strncasecmp(text, part, length) == 0)
            return true;
    }
    return false;
}

// A search goes through every family and every size.
static bool is_listed(const KindPalette *palette, const PaletteEntry *entry, double size) {
    const Kind *kind = entry->kind;
    if (*palette->search)
        return mentions(kind->name, palette->search) || mentions(kind->plural, palette->search) ||
               mentions(kind->id, palette->search) || mentions(kind->name_ja, palette->search);
    return (palette->family == EVERY_FAMILY || entry->families >> palette->family & 1) &&
           size > SIZE_RANGES[palette->size_range].least &&
           size <= SIZE_RANGES[palette->size_range].most;
}

static void draw_tile(KindPalette *palette, Panels *panels, Rect tile, const PaletteEntry *entry,
                      double from_m, float ball_m) {
    bool is_chosen = strcmp(entry->kind->id, palette->chosen.id) == 0;
    if (panels_button(panels, tile, "", is_chosen))
        kind_palette_choose(palette, entry->kind->id);
    Rect back = {tile.x + 2, tile.y + 2, tile.width - 4, PICTURE_SIDE};
    canvas_panel(panels->canvas, back, 5, TILE);
    Color ink = is_chosen ? PANEL_COLORS.backing : PANEL_COLORS.white;
    panels_label(panels, (Rect){back.x, back.y + PICTURE_SIDE, back.width, 14}, ALIGN_CENTRE, ink,
                 entry->kind->name);
    panels_label(panels, (Rect){back.x, back.y + PICTURE_SIDE + 13, back.width, 13}, ALIGN_CENTRE,
                 is_chosen          ? ink
                 : from_m <= ball_m ? PANEL_COLORS.good
                                    : PANEL_COLORS.faint,
                 entry->kind->power ? "power-up"
                                    : phrase("from %s", figures_length(from_m).text).text);
    palette->pictures[palette->picture_count].rect =
        (Rect){tile.x + (tile.width - PICTURE_SIDE) / 2, back.y, PICTURE_SIDE, PICTURE_SIDE};
    palette->pictures[palette->picture_count++].entry = entry;
}

// Returns whether Enter has ended a search.
static bool draw_filters(KindPalette *palette, Panel *panel) {
    Panels *panels = panel->all;
    bool is_typed = panels->field.name && strcmp(panels->field.name, "search") == 0;
    bool is_entered =
        is_typed && panels->field.is_finished && !panels->field.replaces && !panels->field.is_left;
    if (is_typed && strcmp(palette->search, panels->field.text) != 0) {
        text_copy(palette->search, sizeof palette->search, panels->field.text);
        palette->first_line = 0;
    }
    panels_field(panels, panel_row(panel, PANEL_BUTTON), "search", palette->search,
                 "Search  (Ctrl+F)");
    const char *sizes[COUNT_OF(SIZE_RANGES)];
    for (int i = 0; i < COUNT_OF(sizes); i++)
        sizes[i] = SIZE_RANGES[i].name;
    Rect row = panel_row(panel, PANEL_BUTTON);
    bool has_family = panels_menu(panels, panels_part(row, 0, 2), "family", palette->family_names,
                                  palette->family_count, &palette->family);
    palette->size_range = has_family && palette->family ? COUNT_OF(sizes) - 1 : palette->size_range;
    if (panels_menu(panels, panels_part(row, 1, 2), "size", sizes, COUNT_OF(sizes),
                    &palette->size_range) ||
        has_family)
        palette->search[palette->first_line = 0] = '\0';
    return is_entered;
}

void kind_palette_draw(KindPalette *palette, const Editing *editing, Panel *panel, float ball_m) {
    bool is_entered = draw_filters(palette, panel);
    LIST(const PaletteEntry *) listed = {0};
    const PaletteEntry *best = NULL;
    LIST_EACH (entry, palette->entries) {
        if (!is_listed(palette, entry, sticks_from_m(entry, editing) / ball_m))
            continue;
        LIST_PUSH(listed, entry);
        best = !best || SDL_strcasecmp(entry->kind->name, palette->search) == 0 ? entry : best;
    }
    if (best && (is_entered || !*palette->chosen.id))
        kind_palette_choose(palette,
                            (is_entered ? best : listed.items[listed.count - 1])->kind->id);
    float room = panel->rect.y + panel->rect.height - panel->y - PANEL_BUTTON - 8;
    int lines =
            (int)glm_clamp(room / (TILE_HEIGHT + 4), 1, (float)KIND_PALETTE_MOST_SHOWN / COLUMNS),
        last_line = SDL_max((listed.count + COLUMNS - 1) / COLUMNS - lines, 0);
    palette->first_line -= panels_is_over(panel->all, panel->rect) ? panel->all->wheel : 0;
    palette->first_line = SDL_clamp(palette->first_line, 0, last_line);
    // The largest that the ball can take are the ones that make it grow.
    bool is_reversed = !*palette->search && palette->size_range == 0;
    for (int line = 0, at = COLUMNS * palette->first_line; line < lines; line++) {
        Rect row = panel_row(panel, TILE_HEIGHT);
        for (int column = 0; column < COLUMNS && at < listed.count; column++, at++) {
            const PaletteEntry *entry = listed.items[is_reversed ? listed.count - 1 - at : at];
            draw_tile(palette, panel->all, panels_part(row, column, COLUMNS), entry,
                      sticks_from_m(entry, editing), ball_m);
        }
        if (line == 0 && listed.count == 0)
            panels_label(panel->all, row, ALIGN_CENTRE, PANEL_COLORS.faint,
                         palette->scene ? "Nothing like that" : "Loading…");
    }
    Rect foot = panel_row(panel, PANEL_BUTTON - 4);
    panels_label(panel->all, foot, ALIGN_CENTRE, PANEL_COLORS.faint,
                 phrase("%d kind%s", listed.count, listed.count == 1 ? "" : "s").text);
    if (palette->first_line > 0 &&
        panels_button(panel->all, panels_part(foot, 0, 3), "Back", false))
        palette->first_line -= lines;
    if (palette->first_line < last_line &&
        panels_button(panel->all, panels_part(foot, 2, 3), "More", false))
        palette->first_line += lines;
    LIST_FREE(listed);
}

void kind_palette_draw_pictures(KindPalette *palette, Scene *own, const Canvas *canvas) {
    for (int i = 0; i < palette->picture_count; i++) {
        const PaletteEntry *entry = palette->pictures[i].entry;
        scene_draw_portrait(entry->is_own ? own : palette->scene, entry->model,
                            kind_tint(entry->kind, 0), PICTURE_TURN_RAD,
                            canvas_viewport(canvas, palette->pictures[i].rect));
    }
    palette->picture_count = 0;
}
