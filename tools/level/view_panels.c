// The words over the viewer's picture: what is on show, its clips, the ruler and the keys.
#include "phrase.h"
#include "viewer.h"

static const float MARGIN = 12, WIDTH = 250;
static const float KEY_COLUMN = 92, SET_COLUMN = 70, CLIPS_WIDTH = 330, BANNER_TOP = 130;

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

static bool has_clips(const Viewer *viewer) {
    return viewer->deck.rig && viewer->deck.rig->clip_count > 0;
}

static void draw_keys(Viewer *viewer, vec2s size) {
    const bool applies[] = {[FOR_ALL] = true,
                            [FOR_LEVEL] = viewer->sim,
                            [FOR_KIND] = !viewer->sim,
                            [FOR_KINDS] = !viewer->sim && viewer->level->kinds.count > 1,
                            [FOR_CLIPS] = has_clips(viewer),
                            [FOR_SETS] = has_clips(viewer) && viewer->deck.rig->set_count > 0};
    int rows = 0;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        rows += applies[KEYS[i].use];
    float height = panel_height_for(rows);
    Panel panel =
        panel_open(&viewer->panels, (Rect){MARGIN, size.y - MARGIN - height, WIDTH, height});
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        if (!applies[KEYS[i].use])
            continue;
        panels_label(panel.all,
                     panel_labelled(&panel, KEY_COLUMN, PANEL_ROW, PANEL_COLORS.white, KEYS[i].key),
                     ALIGN_LEFT, PANEL_COLORS.faint, KEYS[i].meaning);
    }
}

static void draw_facts(Viewer *viewer) {
    Panel panel = panel_open(&viewer->panels,
                             (Rect){MARGIN, MARGIN, WIDTH, panel_height_for(viewer->sim ? 3 : 4)});
    if (viewer->sim) {
        panel_text(&panel, PANEL_COLORS.white, phrase("%s", viewer->level->name));
        panel_text(
            &panel, PANEL_COLORS.faint,
            phrase("%d props, %d triangles in view", viewer->sim->props.count, viewer->triangles));
        panel_text(&panel, PANEL_COLORS.faint,
                   phrase("from %s", phrase_place(lens_eye(&viewer->lens)).text));
    } else {
        const Kind *kind = viewer_kind(viewer);
        panel_text(&panel, PANEL_COLORS.white, phrase("%s", kind->name));
        panel_text(&panel, PANEL_COLORS.faint, phrase_size(bounds_size(kind->drawn)));
        panel_text(
            &panel, PANEL_COLORS.faint,
            phrase("%s, %d triangles", phrase_volume(kind->volume_m3).text, viewer->triangles));
        panel_text(&panel, PANEL_COLORS.faint,
                   viewer->shows_colliders
                       ? phrase(kind->solid ? "collider, at rest" : "not solid")
                       : phrase("a square is %s", phrase_length(viewer_grid_step_m(viewer)).text));
    }
}

static Phrase describe_clip(const Deck *deck, int set) {
    int clip = animator_clip(&deck->animator, set);
    if (clip == RIG_NO_CLIP)
        return phrase(set == RIG_WHOLE_BODY ? "at rest" : "follows the body");
    return phrase("%s   %.2f of %.2f s", deck->rig->clips[clip].name, deck_time_s(deck, set),
                  deck->rig->clips[clip].duration_s);
}

static void draw_clips(Viewer *viewer, vec2s size) {
    const Deck *deck = &viewer->deck;
    Panel panel =
        panel_open(&viewer->panels, (Rect){size.x - MARGIN - CLIPS_WIDTH, MARGIN, CLIPS_WIDTH,
                                           panel_height_for(2 + deck_set_count(deck))});
    panel_text(&panel, PANEL_COLORS.white,
               phrase("%d clip%s, %d bones%s", deck->rig->clip_count,
                      deck->rig->clip_count == 1 ? "" : "s", deck->rig->bone_count,
                      deck->paused ? ": paused" : ""));
    for (int set = RIG_WHOLE_BODY; set < deck_set_count(deck); set++) {
        Color color = set == deck->set ? PANEL_COLORS.accent : PANEL_COLORS.faint;
        const char *name = set == RIG_WHOLE_BODY ? "body" : deck->rig->sets[set].name;
        panels_label(panel.all, panel_labelled(&panel, SET_COLUMN, PANEL_ROW, color, name),
                     ALIGN_LEFT, color, describe_clip(deck, set).text);
    }
}

void viewer_draw_ruler(const Viewer *viewer, Panel *panel) {
    const Ruler *ruler = &viewer->ruler;
    panel_text(panel, PANEL_COLORS.accent,
               ruler->count < 2
                   ? phrase("click a %s point", ruler->count ? "second" : "first")
                   : phrase_length(glms_vec3_distance(ruler->points[0], ruler->points[1])));
    for (int i = 0; i < ruler->count; i++) {
        panel_text(panel, PANEL_COLORS.faint,
                   phrase("%s %s", i ? "to" : "from", phrase_place(ruler->points[i]).text));
        vec2s at;
        if (!viewer_project(viewer, ruler->points[i], &at))
            continue;
        canvas_disc(viewer->canvas, at, 6, PANEL_COLORS.backing);
        canvas_disc(viewer->canvas, at, 4, PANEL_COLORS.accent);
    }
}

void viewer_draw_panels(Viewer *viewer) {
    panels_begin(&viewer->panels, viewer->target.width, viewer->target.height);
    vec2s size = viewer->panels.size;
    if (viewer->ruler.count > 0) {
        float height = panel_height_for(viewer->ruler.count + 1);
        Panel panel = panel_open(&viewer->panels, (Rect){size.x - MARGIN - WIDTH,
                                                         size.y - MARGIN - height, WIDTH, height});
        viewer_draw_ruler(viewer, &panel);
    }
    draw_facts(viewer);
    if (has_clips(viewer))
        draw_clips(viewer, size);
    if (!viewer->hides_keys)
        draw_keys(viewer, size);
    panels_finish(&viewer->panels);
    banner_draw(&viewer->banner, viewer->canvas, size.x,
                viewer->banner.fault.text[0] ? BANNER_TOP : MARGIN);
}
