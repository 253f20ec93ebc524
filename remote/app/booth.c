#include "booth.h"

#include "base/clock.h"
#include "base/log.h"
#include "thumbs.h"

#include <math.h>
#include <string.h>

static const struct {
    double flash_s; // a whole one; under three a second is safe for people with epilepsy
    double ring_gap_s;
    double deaf_s; // at a result, as the player is still pressing things
    double double_tap_s, confirm_s;
} TUNING = {.flash_s = 0.8, .ring_gap_s = 3, .deaf_s = 1, .double_tap_s = 0.4, .confirm_s = 4};

static const struct {
    SDL_Keycode key;
    SDL_GameControllerButton button;
    const char *names[BOOTH_FINGERS + 1];
} SHORTCUTS[] = {
    [SHEET_START] = {SDLK_RETURN, SDL_CONTROLLER_BUTTON_A, {"Enter", "A"}},
    [SHEET_LEAVE] = {SDLK_l, SDL_CONTROLLER_BUTTON_B, {"L", "B"}},
    [SHEET_RENAME] = {SDLK_n, SDL_CONTROLLER_BUTTON_Y, {"N", "Y"}},
    [SHEET_SAVE] = {SDLK_s, SDL_CONTROLLER_BUTTON_X, {"S", "X"}},
    [SHEET_TAKE_NAME] = {SDLK_RETURN, SDL_CONTROLLER_BUTTON_A, {"Enter", "A"}},
    [SHEET_CANCEL] = {SDLK_ESCAPE, SDL_CONTROLLER_BUTTON_B, {"Esc", "B"}},
    [SHEET_DRAW] = {SDLK_d, SDL_CONTROLLER_BUTTON_INVALID, {"D"}},
    [SHEET_CHEER] = {SDLK_SPACE, SDL_CONTROLLER_BUTTON_X, {"Space", "X"}},
    [SHEET_NEXT_COLOR] = {SDLK_c, SDL_CONTROLLER_BUTTON_Y, {"C", "Y"}},
    [SHEET_SEND_DRAWING] = {SDLK_RETURN, SDL_CONTROLLER_BUTTON_A, {"Enter", "A"}},
};

void booth_close(Booth *booth) {
    sheet_view_destroy(&booth->view);
}

static void begin_naming(Booth *booth, KorokoroClient *client) {
    booth->naming = true;
    booth->typed[0] = '\0';
    booth->holds_place = visit_is_queued(korokoro_ticket(client));
    if (booth->holds_place)
        korokoro_wish(client, KOROKORO_WISH_SET_UP, NULL);
    SDL_StartTextInput();
}

static void end_naming(Booth *booth, KorokoroClient *client) {
    // Only READY ends a set-up, and without a place it would take one.
    if (booth->holds_place && visit_is_queued(korokoro_ticket(client)))
        korokoro_wish(client, KOROKORO_WISH_READY, NULL);
    booth->naming = booth->awaits_verdict = booth->holds_place = false;
    SDL_StopTextInput();
}

static void hear_verdict(Booth *booth, Visit *visit, KorokoroClient *client,
                         const KorokoroTicket *ticket) {
    booth->awaits_verdict = false;
    snprintf(booth->notice, sizeof booth->notice, "%s", visit_verdict_text(ticket->name_verdict));
    if (ticket->name_verdict != KOROKORO_NAME_FINE)
        return;
    if (!ticket->house)
        snprintf(visit->name, sizeof visit->name, "%s", ticket->name);
    end_naming(booth, client);
}

static void follow_drawing(Booth *booth, const KorokoroClient *client, KorokoroDrawing drawing) {
    booth->is_cheering |= drawing == KOROKORO_DRAWING_ROLLED_UP && booth->last_drawing != drawing;
    booth->last_drawing = drawing;
    booth->drawing &= drawing != KOROKORO_DRAWING_CLOSED;
    if (!booth->awaits_drawing || korokoro_wishes_waiting(client))
        return;
    booth->awaits_drawing = false;
    booth->drawing &= drawing < KOROKORO_DRAWING_HELD;
    snprintf(booth->notice, sizeof booth->notice, "%s",
             booth->drawing ? sheet_drawing_news(drawing) : "");
}

void booth_follow(Booth *booth, Visit *visit, KorokoroClient *client) {
    const KorokoroTicket *ticket = korokoro_ticket(client);
    KorokoroState state = korokoro_state(client);
    booth->house = ticket ? ticket->house : visit->seat.house;
    booth->shown = ticket && ticket->stage != KOROKORO_STAGE_PLAYING &&
                   (state == KOROKORO_STATE_JOINED || state == KOROKORO_STATE_NO_PICTURES);
    if (!ticket)
        return;
    if (ticket->stage != booth->stage) {
        booth->stage = ticket->stage;
        booth->stage_s = booth->alarm_s = clock_seconds();
        booth->notice[0] = '\0';
        if (booth->naming && !visit_is_queued(ticket))
            end_naming(booth, client);
    }
    if (booth->awaits_verdict && !korokoro_wishes_waiting(client))
        hear_verdict(booth, visit, client, ticket);
    if (booth->view.photo && !visit->photo.count) {
        SDL_DestroyTexture(booth->view.photo);
        booth->view.photo = NULL;
    }
    follow_drawing(booth, client, ticket->drawing);
    booth->sheet = booth->drawing  ? sheet_of_drawing(booth->notice)
                   : booth->naming ? sheet_of_naming(ticket, booth->typed, booth->notice)
                                   : sheet_of_ticket(ticket, visit->photo.count > 0, booth->notice);
}

static void save_photo(Booth *booth, const Visit *visit) {
    Path path;
    Error error;
    if (visit_save_photo(visit, &path, &error)) {
        snprintf(booth->notice, sizeof booth->notice, "Saved as %.200s", path.text);
    } else {
        log_warning("%s", error.text);
        snprintf(booth->notice, sizeof booth->notice, "Could not save it: try --photos DIR");
    }
}

static void act_at_easel(Booth *booth, SheetAction action, KorokoroClient *client) {
    booth->drawing = action != SHEET_CANCEL;
    booth->easel.color += action == SHEET_NEXT_COLOR;
    if (action == SHEET_DRAW)
        booth->easel.count = 0;
    else if (action == SHEET_SEND_DRAWING && !booth->awaits_drawing)
        booth->awaits_drawing = easel_send(&booth->easel, client);
}

static void act(Booth *booth, SheetAction action, const Visit *visit, KorokoroClient *client) {
    booth->notice[0] = '\0';
    double asked_s = clock_seconds() - booth->leave_asked_s;
    if (action == SHEET_LEAVE && (asked_s < TUNING.double_tap_s || asked_s > TUNING.confirm_s)) {
        // A place may have taken an hour to earn.
        booth->leave_asked_s = clock_seconds();
        snprintf(booth->notice, sizeof booth->notice, "Sure? Press it again to leave");
    } else if (action == SHEET_START || action == SHEET_LEAVE)
        korokoro_wish(client, action == SHEET_START ? KOROKORO_WISH_READY : KOROKORO_WISH_LEAVE,
                      NULL);
    else if (action == SHEET_RENAME)
        begin_naming(booth, client);
    else if (action == SHEET_SAVE)
        save_photo(booth, visit);
    else if (action == SHEET_CHEER)
        korokoro_wish(client, KOROKORO_WISH_CHEER, NULL);
    else if (action == SHEET_DRAW || booth->drawing)
        act_at_easel(booth, action, client);
    else if (action == SHEET_TAKE_NAME && booth->typed[0])
        booth->awaits_verdict = korokoro_wish(client, KOROKORO_WISH_RENAME, booth->typed);
    else
        end_naming(booth, client);
}

static void type(Booth *booth, const SDL_Event *event) {
    size_t size = strlen(booth->typed);
    if (event->type == SDL_TEXTINPUT && size + strlen(event->text.text) < sizeof booth->typed)
        SDL_strlcat(booth->typed, event->text.text, sizeof booth->typed);
    if (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_BACKSPACE)
        return;
    while (size && (booth->typed[--size] & 0xc0) == 0x80)
        continue;
    booth->typed[size] = '\0';
}

static bool presses_button(const Booth *booth, int index, const SDL_Event *event,
                           const Layout *layout) {
    SheetAction action = booth->sheet.buttons[index].action;
    if (event->type == SDL_KEYDOWN)
        return (event->key.keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->key.keysym.sym) ==
               SHORTCUTS[action].key;
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        return event->cbutton.button == SHORTCUTS[action].button;
    SDL_FPoint point =
        event->type == SDL_FINGERDOWN
            ? (SDL_FPoint){event->tfinger.x * layout->width, event->tfinger.y * layout->height}
            : (SDL_FPoint){event->button.x, event->button.y};
    return layout_hits(layout, sheet_view_button(&booth->sheet, layout, index), point);
}

static SheetAction action_of(const Booth *booth, const SDL_Event *event, const Layout *layout) {
    if (booth->stage == KOROKORO_STAGE_FINISHED && clock_seconds() - booth->stage_s < TUNING.deaf_s)
        return SHEET_NO_ACTION;
    for (int i = 0; i < booth->sheet.button_count; i++) {
        if (booth->sheet.any_press_starts || presses_button(booth, i, event, layout))
            return booth->sheet.buttons[i].action;
    }
    return SHEET_NO_ACTION;
}

bool booth_handle(Booth *booth, const SDL_Event *event, const Layout *layout, Visit *visit,
                  KorokoroClient *client) {
    bool is_key = event->type == SDL_KEYDOWN;
    bool is_finger = event->type == SDL_FINGERDOWN && !thumbs_is_trackpad(event->tfinger.touchId);
    bool is_press = is_key || is_finger || event->type == SDL_MOUSEBUTTONDOWN ||
                    event->type == SDL_CONTROLLERBUTTONDOWN;
    if (is_press)
        booth->device = is_finger                                 ? BOOTH_FINGERS
                        : event->type == SDL_CONTROLLERBUTTONDOWN ? BOOTH_GAMEPAD
                                                                  : BOOTH_KEYS;
    bool leaves =
        is_key && event->key.keysym.sym == SDLK_ESCAPE && !booth->naming && !booth->drawing;
    if (booth->shown && booth->drawing &&
        easel_handle(&booth->easel, event, layout, sheet_view_pad(&booth->sheet, layout)))
        return true;
    if (!booth->shown || leaves || (!is_press && event->type != SDL_TEXTINPUT))
        return false;
    if (booth->naming)
        type(booth, event);
    SheetAction action = is_press && !(is_key && event->key.repeat)
                             ? action_of(booth, event, layout)
                             : SHEET_NO_ACTION;
    if (action)
        act(booth, action, visit, client);
    booth_follow(booth, visit, client);
    return true;
}

static bool is_calling(const Booth *booth) {
    return booth->shown && booth->sheet.backdrop == SHEET_FLASHING;
}

bool booth_rings(Booth *booth) {
    if (booth->is_cheering) {
        booth->is_cheering = false;
        return true;
    }
    if (!is_calling(booth) || clock_seconds() < booth->alarm_s)
        return false;
    booth->alarm_s = clock_seconds() + TUNING.ring_gap_s;
    return true;
}

bool booth_blinks(Booth *booth) {
    bool was_lit = booth->view.lit;
    booth->view.lit = is_calling(booth) &&
                      fmod(clock_seconds() - booth->stage_s, TUNING.flash_s) < TUNING.flash_s / 2;
    return booth->view.lit != was_lit;
}

void booth_draw(Booth *booth, const Layout *layout, const Paint *paint, LabelFonts *fonts) {
    for (int i = 0; i < booth->sheet.button_count; i++)
        booth->view.hints[i] = SHORTCUTS[booth->sheet.buttons[i].action].names[booth->device];
    sheet_view_draw(&booth->view, &booth->sheet, layout, paint, fonts);
    if (booth->drawing)
        easel_draw(&booth->easel, paint, sheet_view_pad(&booth->sheet, layout));
}
