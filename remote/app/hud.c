#include "hud.h"

#include "core/log.h"
#include "i18n/figures.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float HURRY_S = 30;
static const SDL_Color PAD = {0xff, 0xfd, 0xf6, 0xc0}, PAD_MARK = {0x3b, 0x2f, 0x2a, 0x30};

static const struct {
    const char *banner, *button, *key_advice;
} PHASES[] = {
    [KOROKORO_PHASE_TITLE] = {"Korokoro", "Start", "Press Enter to start"},
    [KOROKORO_PHASE_COUNTDOWN] = {"Hold still", "", ""},
    [KOROKORO_PHASE_PLAYING] = {"", "", ""},
    [KOROKORO_PHASE_PAUSED] = {"Paused", "Resume", ""},
    [KOROKORO_PHASE_WON] = {"You did it!", "Play again", "Press Enter to play again"},
    [KOROKORO_PHASE_TIME_UP] = {"Time's up!", "Play again", "Press Enter to play again"},
};

static const struct {
    const char *banner, *advice;
} TROUBLES[KOROKORO_STATE_FAILED + 1] = {
    [KOROKORO_STATE_JOINING] = {"Joining...", ""},
    [KOROKORO_STATE_NO_PICTURES] = {"The picture has stopped", "You can still steer"},
    [KOROKORO_STATE_LOST] = {"Reconnecting...", "Check the Wi-Fi if this lasts"},
    [KOROKORO_STATE_GAME_CLOSED] = {"The game has closed", "Waiting for it to start again"},
};

static const struct {
    const char *name;
    const SDL_Color *colour;
} BUTTONS[LAYOUT_BUTTON_COUNT] = {
    [KOROKORO_BUTTON_DASH] = {"Dash", &PAINT_CORAL},
    [KOROKORO_BUTTON_TURN] = {"Turn", &PAINT_SKY},
    [KOROKORO_BUTTON_RECENTRE] = {"Recentre", &PAINT_PAPER},
    [KOROKORO_BUTTON_CONFIRM] = {NULL, &PAINT_GREEN},
    [KOROKORO_BUTTON_PAUSE] = {"Pause", &PAINT_PAPER},
    [KOROKORO_BUTTON_VIEW] = {"View", &PAINT_PAPER},
    [KOROKORO_BUTTON_HINTS] = {"Turn hints off", &PAINT_PAPER},
    [KOROKORO_BUTTON_RESTART] = {"Start over", &PAINT_GREEN},
};

void hud_open(Hud *hud, SDL_Renderer *renderer) {
    paint_open(&hud->paint, renderer);
    if (TTF_Init() != 0 || !label_open_fonts(&hud->fonts))
        log_warning("no font, so the size and clock are not shown: install fonts-quicksand");
}

void hud_close(Hud *hud) {
    label_destroy(&hud->size);
    label_destroy(&hud->clock);
    label_destroy(&hud->message);
    label_destroy(&hud->hint);
    label_destroy(&hud->near_miss);
    label_destroy(&hud->summary);
    label_destroy(&hud->banner);
    label_destroy(&hud->advice);
    for (int i = 0; i < LAYOUT_BUTTON_COUNT; i++)
        label_destroy(&hud->buttons[i]);
    menu_close(&hud->menu);
    paint_close(&hud->paint);
    label_close_fonts(&hud->fonts);
    TTF_Quit();
}

static void set_text(Hud *hud, Label *label, const char *text) {
    label_set(label, hud->paint.renderer, &hud->fonts, text);
}

static const char *lesson_of(const KorokoroStatus *status) {
    if (status->teaches_roll)
        return "Tilt, or push the stick, to roll";
    return status->teaches_look ? "Drag to look" : "";
}

void hud_set_status(Hud *hud, const KorokoroStatus *status) {
    char near_miss[sizeof hud->near_miss.text] = "";
    if (status->near_miss_m > 0)
        snprintf(near_miss, sizeof near_miss, "%s: %s", status->near_miss_name,
                 figures_length(status->near_miss_m).text);
    set_text(hud, &hud->near_miss, near_miss);
    set_text(hud, &hud->hint, *status->hint ? status->hint : SAY(lesson_of(status)));
    set_text(hud, &hud->message, status->message);
    // A result's lines go side by side. Until there is one, the goal stands in their place.
    char summary[sizeof hud->summary.text] = "";
    for (const char *line = status->phase >= KOROKORO_PHASE_WON ? status->summary : status->goal;
         *line;) {
        size_t length = SDL_strlen(summary), size = strcspn(line, "\n");
        snprintf(summary + length, sizeof summary - length, "%s%.*s", length ? "  ·  " : "",
                 (int)size, line);
        line += size + (line[size] != '\0');
    }
    set_text(hud, &hud->summary, summary);
    SDL_utf8strlcpy(hud->headline, status->headline, sizeof hud->headline);
    menu_follow(&hud->menu, status, &hud->paint, &hud->fonts);
    hud->status = *status;
    hud->status.menu = NULL;
    hud->status.message = hud->status.near_miss_name = hud->status.hint = NULL;
    hud->status.goal = hud->status.headline = hud->status.summary = hud->status.speech = NULL;
    hud->has_status = true;
}

static void draw_caption(Hud *hud, const Label *label, SDL_FRect room, SDL_Color colour) {
    if (label->texture)
        label_draw(label, &hud->paint, label_snug(label, room), colour);
}

static void draw_figures(Hud *hud, const Layout *layout) {
    const KorokoroStatus *status = &hud->status;
    char text[64] = "";
    if (status->player)
        snprintf(text, sizeof text, "P%d  ", status->player);
    SDL_strlcat(text, status->diameter_m > 0 ? figures_length(status->diameter_m).text : "?",
                sizeof text);
    set_text(hud, &hud->size, text);
    label_draw(&hud->size, &hud->paint, layout->size, PAINT_PAPER);

    SDL_FRect bar = layout->size;
    bar.y += bar.h + layout->unit;
    bar.h = 3 * layout->unit;
    paint_plate(&hud->paint, bar, PAINT_PAPER);
    bar.w = bar.h + (bar.w - bar.h) * status->progress;
    paint_plate(&hud->paint, bar, PAINT_GREEN);

    if (status->hides_clock)
        return;
    float seconds = status->counts_down ? ceilf(status->seconds) : status->seconds;
    set_text(hud, &hud->clock, figures_clock(seconds).text);
    bool hurry = status->counts_down && status->seconds <= HURRY_S;
    label_draw(&hud->clock, &hud->paint, layout->clock, hurry ? PAINT_CORAL : PAINT_PAPER);
}

// Under a thumb it is the stick. Otherwise it is a level: what the game makes of the lean.
static void draw_pad(const Hud *hud, const Layout *layout, const Thumbs *thumbs) {
    SDL_FRect pad = layout->pad;
    if (!thumbs->shown)
        pad = (SDL_FRect){pad.x, pad.y + 0.4f * pad.h, 0.6f * pad.w, 0.6f * pad.h};
    SDL_FPoint centre = layout_centre(pad);
    paint_pill(&hud->paint, pad, PAD);
    paint_pill(&hud->paint, layout_around(centre, 0.46f * pad.w, 0.46f * pad.h), PAD_MARK);

    const float *move = thumbs->stick.down ? thumbs->push : hud->status.move;
    float reach = 0.32f * pad.w / fmaxf(1, hypotf(move[0], move[1]));
    SDL_FPoint knob = {centre.x + move[0] * reach, centre.y - move[1] * reach};
    paint_plate(&hud->paint, layout_around(knob, 0.36f * pad.w, 0.36f * pad.h), PAINT_GREEN);
}

static void draw_buttons(Hud *hud, const Layout *layout, const Thumbs *thumbs) {
    for (int i = 0; i < LAYOUT_BUTTON_COUNT; i++) {
        if (!thumbs_offer(i, &hud->status))
            continue;
        const char *name =
            i == KOROKORO_BUTTON_HINTS && hud->status.hints_off ? "Turn hints on" : BUTTONS[i].name;
        set_text(hud, &hud->buttons[i], SAY(name ? name : PHASES[hud->status.phase].button));
        SDL_FRect place = layout->buttons[i], shadow = place;
        shadow.y += layout->unit;
        paint_pill(&hud->paint, shadow, PAINT_INK);
        label_draw(&hud->buttons[i], &hud->paint, thumbs->buttons[i].down ? shadow : place,
                   *BUTTONS[i].colour);
    }
}

static void draw_banner(Hud *hud, const Layout *layout, const char *banner, const char *advice) {
    set_text(hud, &hud->banner, banner);
    set_text(hud, &hud->advice, SAY(advice));
    draw_caption(hud, &hud->banner, layout->banner, PAINT_YELLOW);
    SDL_FRect below = layout->banner;
    below.y += below.h + 2 * layout->unit;
    below.h = layout->message.h;
    draw_caption(hud, &hud->advice, below, PAINT_PAPER);
}

// Whichever have something to say, one above another.
static void draw_captions(Hud *hud, const Layout *layout) {
    const Label *labels[] = {&hud->hint, &hud->near_miss, &hud->message};
    SDL_FRect room = layout->message;
    for (size_t i = 0; i < SDL_arraysize(labels); i++) {
        draw_caption(hud, labels[i], room, labels[i] == &hud->hint ? PAINT_YELLOW : PAINT_PAPER);
        room.y -= labels[i]->texture ? room.h + layout->unit : 0;
    }
}

static const char *key_advice(const KorokoroStatus *status) {
    if (status->phase == KOROKORO_PHASE_PAUSED)
        return status->hints_off ? "Enter resumes, H turns hints on"
                                 : "Enter resumes, H turns hints off";
    return status->offers_restart ? "Press Backspace to start over"
                                  : PHASES[status->phase].key_advice;
}

static void draw_phase(Hud *hud, const Layout *layout, const Thumbs *thumbs) {
    const KorokoroStatus *status = &hud->status;
    char banner[sizeof hud->headline];
    if (status->phase == KOROKORO_PHASE_COUNTDOWN)
        snprintf(banner, sizeof banner, "%s: %.0f", SAY(PHASES[status->phase].banner),
                 fmaxf(1, ceilf(status->seconds)));
    else if (hud->idle_left_s > 0)
        snprintf(banner, sizeof banner, SAY("Still there? %.0f"), ceilf(hud->idle_left_s));
    else
        snprintf(banner, sizeof banner, "%s",
                 *hud->headline ? hud->headline : SAY(PHASES[status->phase].banner));
    draw_banner(hud, layout, banner, thumbs->shown ? "" : key_advice(status));
    if (status->phase == KOROKORO_PHASE_PLAYING)
        draw_captions(hud, layout);
    else
        draw_caption(hud, &hud->summary, layout->message, PAINT_PAPER);
}

void hud_draw(Hud *hud, const Layout *layout, const Thumbs *thumbs) {
    const KorokoroStatus *status = &hud->status;
    bool is_live = hud->has_status && (hud->state == KOROKORO_STATE_JOINED ||
                                       hud->state == KOROKORO_STATE_NO_PICTURES);
    bool watches = !status->steering && status->phase != KOROKORO_PHASE_TITLE;
    if (is_live)
        menu_draw(&hud->menu, layout, &hud->paint);
    if (is_live && hud->menu.row_count > 0)
        return;
    if (hud->state != KOROKORO_STATE_JOINED && hud->has_status)
        paint_everything(&hud->paint, PAINT_VEIL);
    if (is_live && status->phase > KOROKORO_PHASE_COUNTDOWN)
        draw_figures(hud, layout);
    if (is_live && !watches && thumbs_offer(KOROKORO_BUTTON_DASH, status))
        draw_pad(hud, layout, thumbs);
    if (is_live && !watches && thumbs->shown)
        draw_buttons(hud, layout, thumbs);

    if (TROUBLES[hud->state].banner) {
        bool has_room = !is_live || !thumbs_offer(KOROKORO_BUTTON_CONFIRM, status);
        draw_banner(hud, layout, SAY(TROUBLES[hud->state].banner),
                    has_room ? TROUBLES[hud->state].advice : "");
    } else if (is_live && watches) {
        draw_banner(hud, layout, "", "Someone else is playing");
    } else if (is_live) {
        draw_phase(hud, layout, thumbs);
    }
}
