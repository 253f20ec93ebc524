// The words over the viewer's picture: what is on show, its clips, the ruler and the keys.
#include "phrase.h"
#include "viewer.h"

static const vec2s LAYOUT = {{1000, 640}};
static const float MARGIN = 12, INSET = 12, ROW = 21, TEXT_SIZE = 15, WIDTH = 250;
static const float KEY_COLUMN = 92, SET_COLUMN = 70, CLIPS_WIDTH = 330, BANNER_TOP = 130;
static const Color SLATE = {28, 30, 42, 215}, CHALK = {180, 184, 200, 255},
                   WHITE = {255, 255, 255, 255}, SUN = {255, 214, 56, 255};

typedef enum { FOR_ALL, FOR_LEVEL, FOR_KIND, FOR_KINDS, FOR_CLIPS, FOR_SETS } Use;

static const struct {
    Use use;
    const char *key, *meaning;
} KEYS[] = {
    {FOR_KIND, "drag", "orbit"},
    {FOR_LEVEL, "drag", "look round"},
    {FOR_LEVEL, "W A S D", "fly; Shift is faster"},
    {FOR_LEVEL, "Q  E", "down, up"},
    {FOR_ALL, "right drag", "slide"},
    {FOR_ALL, "wheel", "nearer, farther"},
    {FOR_ALL, "two clicks", "measure"},
    {FOR_ALL, "C", "colliders"},
    {FOR_ALL, "R", "first view"},
    {FOR_LEVEL, "O", "from above"},
    {FOR_KINDS, "PgUp PgDn", "other kinds"},
    {FOR_SETS, "Up  Down", "choose a set"},
    {FOR_CLIPS, "Left  Right", "change the clip"},
    {FOR_CLIPS, "Space", "pause"},
    {FOR_CLIPS, "<  >", "a frame back, on"},
    {FOR_ALL, "P", "save a picture"},
    {FOR_ALL, "H", "hide these keys"},
    {FOR_ALL, "Esc", "quit"},
};

// Rows from its top down; the backing is added when its height is known.
typedef struct {
    Canvas *canvas;
    Rect rect;
} Panel;

static void write_cell(const Panel *panel, float x, float width, Color color, Phrase text) {
    vec2s at = {
        {panel->rect.x + INSET + x, panel->rect.y + panel->rect.height + (INSET + ROW) / 2}};
    canvas_text(panel->canvas, at, (TextStyle){TEXT_SIZE, color, ALIGN_LEFT, width}, text.text);
}

static void write_row(Panel *panel, float x, Color color, Phrase text) {
    write_cell(panel, x, panel->rect.width - 2 * INSET - x, color, text);
    panel->rect.height += ROW;
}

static void finish_panel(Panel *panel) {
    panel->rect.height += INSET;
    canvas_panel(panel->canvas, panel->rect, 10, SLATE);
}

static bool has_clips(const Viewer *viewer) {
    return viewer->deck.rig && viewer->deck.rig->clip_count > 0;
}

static void draw_keys(const Viewer *viewer, vec2s size) {
    const bool applies[] = {[FOR_ALL] = true,
                            [FOR_LEVEL] = viewer->sim,
                            [FOR_KIND] = !viewer->sim,
                            [FOR_KINDS] = !viewer->sim && viewer->level->kinds.count > 1,
                            [FOR_CLIPS] = has_clips(viewer),
                            [FOR_SETS] = has_clips(viewer) && viewer->deck.rig->set_count > 0};
    int rows = 0;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        rows += applies[KEYS[i].use];
    Panel panel = {viewer->canvas, {MARGIN, size.y - MARGIN - INSET - rows * ROW, WIDTH, 0}};
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        if (!applies[KEYS[i].use])
            continue;
        write_cell(&panel, 0, KEY_COLUMN - 6, WHITE, phrase("%s", KEYS[i].key));
        write_row(&panel, KEY_COLUMN, CHALK, phrase("%s", KEYS[i].meaning));
    }
    finish_panel(&panel);
}

static void draw_facts(const Viewer *viewer) {
    Panel panel = {viewer->canvas, {MARGIN, MARGIN, WIDTH, 0}};
    if (viewer->sim) {
        write_row(&panel, 0, WHITE, phrase("%s", viewer->level->name));
        write_row(
            &panel, 0, CHALK,
            phrase("%d props, %d triangles in view", viewer->sim->props.count, viewer->triangles));
        write_row(&panel, 0, CHALK, phrase("from %s", phrase_place(lens_eye(&viewer->lens)).text));
    } else {
        const Kind *kind = viewer_kind(viewer);
        write_row(&panel, 0, WHITE, phrase("%s", kind->name));
        write_row(&panel, 0, CHALK, phrase_size(bounds_size(kind->drawn)));
        write_row(
            &panel, 0, CHALK,
            phrase("%s, %d triangles", phrase_volume(kind->volume_m3).text, viewer->triangles));
        write_row(&panel, 0, CHALK,
                  viewer->shows_colliders
                      ? phrase(kind->solid ? "collider, at rest" : "not solid")
                      : phrase("a square is %s", phrase_length(viewer_grid_step_m(viewer)).text));
    }
    finish_panel(&panel);
}

static Phrase describe_clip(const Deck *deck, int set) {
    int clip = animator_clip(&deck->animator, set);
    if (clip == RIG_NO_CLIP)
        return phrase(set == RIG_WHOLE_BODY ? "at rest" : "follows the body");
    return phrase("%s   %.2f of %.2f s", deck->rig->clips[clip].name, deck_time_s(deck, set),
                  deck->rig->clips[clip].duration_s);
}

static void draw_clips(const Viewer *viewer, vec2s size) {
    const Deck *deck = &viewer->deck;
    Panel panel = {viewer->canvas, {size.x - MARGIN - CLIPS_WIDTH, MARGIN, CLIPS_WIDTH, 0}};
    write_row(&panel, 0, WHITE,
              phrase("%d clip%s, %d bones%s", deck->rig->clip_count,
                     deck->rig->clip_count == 1 ? "" : "s", deck->rig->bone_count,
                     deck->paused ? ": paused" : ""));
    for (int set = RIG_WHOLE_BODY; set < deck_set_count(deck); set++) {
        Color color = set == deck->set ? SUN : CHALK;
        write_cell(&panel, 0, SET_COLUMN - 6, color,
                   phrase("%s", set == RIG_WHOLE_BODY ? "body" : deck->rig->sets[set].name));
        write_row(&panel, SET_COLUMN, color, describe_clip(deck, set));
    }
    finish_panel(&panel);
}

static void draw_ruler(const Viewer *viewer, vec2s size) {
    const Ruler *ruler = &viewer->ruler;
    float top = size.y - MARGIN - INSET - (ruler->count + 1) * ROW;
    Panel panel = {viewer->canvas, {size.x - MARGIN - WIDTH, top, WIDTH, 0}};
    write_row(&panel, 0, SUN,
              ruler->count < 2
                  ? phrase("click a second point")
                  : phrase_length(glms_vec3_distance(ruler->points[0], ruler->points[1])));
    for (int i = 0; i < ruler->count; i++) {
        write_row(&panel, 0, CHALK,
                  phrase("%s %s", i ? "to" : "from", phrase_place(ruler->points[i]).text));
        vec4s seen =
            glms_mat4_mulv(scene_view_projection(viewer->scene), glms_vec4(ruler->points[i], 1));
        if (fmaxf(fabsf(seen.x), fabsf(seen.y)) >= seen.w)
            continue;
        vec2s at = {{size.x * (1 + seen.x / seen.w) / 2, size.y * (1 - seen.y / seen.w) / 2}};
        canvas_disc(viewer->canvas, at, 6, SLATE);
        canvas_disc(viewer->canvas, at, 4, SUN);
    }
    finish_panel(&panel);
}

void viewer_draw_panels(Viewer *viewer) {
    vec2s size = canvas_begin(viewer->canvas, viewer->target.width, viewer->target.height, LAYOUT);
    if (viewer->ruler.count > 0)
        draw_ruler(viewer, size);
    draw_facts(viewer);
    if (has_clips(viewer))
        draw_clips(viewer, size);
    if (!viewer->hides_keys)
        draw_keys(viewer, size);
    canvas_flush(viewer->canvas);
    banner_draw(&viewer->banner, viewer->canvas, size.x,
                viewer->banner.fault.text[0] ? BANNER_TOP : MARGIN);
}
