// The pulse power-up's marks.
#include "view/ui/pages.h"

#include "planner/paths/liking.h"
#include "sim/missions.h"
#include "sim/sticking.h"

static const float REACH_D = 22, WORTH_SHOWING = 0.2f, MARK_RADIUS = 11, WAVES_A_S = 0.8f;
enum { MOST_MARKS = 60 };

// What the goal asks for; failing that, the largest things that stick; and what would lose the
// round.
static bool find_colour(const Page *page, const Likings *likings, int prop, Color *colour) {
    const Sim *sim = page->sim;
    const KindState *state = &sim->kinds[sim->props.items[prop].placement.kind];
    double share =
        sim_kind_of(sim, prop)->volume_m3 / sticking_limit_m3(sim->rules, page->ball->volume_m3);
    Liking liking = likings_for(likings, prop);
    *colour = state->in_family && liking == LIKING_SHUNNED ? TOMATO
              : liking == LIKING_SOUGHT                    ? PINK
                                                           : SUN;
    if (state->in_family || (state->is_goal && sim->level->goal_kinds.count > 0))
        return share <= 1 || liking == LIKING_SHUNNED;
    return missions_type(sim) != MISSION_MOST && liking != LIKING_SHUNNED && share <= 1 &&
           share >= WORTH_SHOWING;
}

void pulse_draw(Page *page, mat4s view_projection, Viewport viewport) {
    const Sim *sim = page->sim;
    Rect pane = canvas_rect(page->canvas, viewport);
    Likings likings = likings_of(sim, page->ball);
    float wave = session_reduces_motion(page->session)
                     ? 0.5f
                     : (float)fmod(WAVES_A_S * sim->tick / SIM_TICK_HZ, 1);
    Hits hits =
        physics_near(sim->physics, page->ball->pose.position,
                     REACH_D * (float)page->ball->diameter_m, (Filter){.layers = PHYSICS_PROPS});
    int marks = 0;
    LIST_EACH (hit, hits) {
        Color colour;
        vec4s seen =
            glms_mat4_mulv(view_projection, glms_vec4(sim->props.items[hit->tag].pose.position, 1));
        if (fmaxf(fabsf(seen.x), fabsf(seen.y)) >= 0.95f * seen.w ||
            !find_colour(page, &likings, hit->tag, &colour) || marks++ >= MOST_MARKS)
            continue;
        vec2s at = {{pane.x + pane.width * (1 + seen.x / seen.w) / 2,
                     pane.y + pane.height * (1 - seen.y / seen.w) / 2}};
        canvas_arc(page->canvas, at, MARK_RADIUS * (1 + wave), 7, 1, INK);
        canvas_arc(page->canvas, at, MARK_RADIUS * (1 + wave), 4, 1, colour);
    }
    canvas_flush(page->canvas);
}
