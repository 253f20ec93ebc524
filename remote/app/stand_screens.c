#include "stand_screens.h"

#include "core/log.h"
#include "core/text.h"
#include "platform/clock.h"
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
    const char *names[STAND_SCREENS_FINGERS + 1];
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

void stand_screens_close(StandScreens *stand_screens) {
    sheet_view_destroy(&stand_screens->view);
}

static void begin_naming(StandScreens *stand_screens, KorokoroClient *client) {
    stand_screens->naming = true;
    stand_screens->typed[0] = '\0';
    stand_screens->holds_place = visit_is_queued(korokoro_ticket(client));
    if (stand_screens->holds_place)
        korokoro_wish(client, KOROKORO_WISH_SET_UP, NULL);
    SDL_StartTextInput();
}

static void end_naming(StandScreens *stand_screens, KorokoroClient *client) {
    // Only READY ends a set-up, and without a place it would take one.
    if (stand_screens->holds_place && visit_is_queued(korokoro_ticket(client)))
        korokoro_wish(client, KOROKORO_WISH_READY, NULL);
    stand_screens->naming = stand_screens->awaits_verdict = stand_screens->holds_place = false;
    SDL_StopTextInput();
}

static void hear_verdict(StandScreens *stand_screens, Visit *visit, KorokoroClient *client,
                         const KorokoroTicket *ticket) {
    stand_screens->awaits_verdict = false;
    snprintf(stand_screens->notice, sizeof stand_screens->notice, "%s",
             SAY(visit_verdict_text(ticket->name_verdict)));
    if (ticket->name_verdict != KOROKORO_NAME_FINE)
        return;
    if (!ticket->house)
        snprintf(visit->name, sizeof visit->name, "%s", ticket->name);
    end_naming(stand_screens, client);
}

static void follow_drawing(StandScreens *stand_screens, const KorokoroClient *client,
                           KorokoroDrawing drawing) {
    stand_screens->is_cheering |=
        drawing == KOROKORO_DRAWING_ROLLED_UP && stand_screens->last_drawing != drawing;
    stand_screens->last_drawing = drawing;
    stand_screens->drawing &= drawing != KOROKORO_DRAWING_CLOSED;
    if (!stand_screens->awaits_drawing || korokoro_wishes_waiting(client))
        return;
    stand_screens->awaits_drawing = false;
    stand_screens->drawing &= drawing < KOROKORO_DRAWING_HELD;
    snprintf(stand_screens->notice, sizeof stand_screens->notice, "%s",
             stand_screens->drawing ? sheet_drawing_news(drawing) : "");
}

void stand_screens_follow(StandScreens *stand_screens, Visit *visit, KorokoroClient *client) {
    const KorokoroTicket *ticket = korokoro_ticket(client);
    KorokoroState state = korokoro_state(client);
    stand_screens->house = ticket ? ticket->house : visit->seat.house;
    stand_screens->shown = ticket && ticket->stage != KOROKORO_STAGE_PLAYING &&
                           (state == KOROKORO_STATE_JOINED || state == KOROKORO_STATE_NO_PICTURES);
    if (!ticket)
        return;
    if (ticket->stage != stand_screens->stage) {
        stand_screens->stage = ticket->stage;
        stand_screens->stage_s = stand_screens->alarm_s = clock_seconds();
        stand_screens->notice[0] = '\0';
        if (stand_screens->naming && !visit_is_queued(ticket))
            end_naming(stand_screens, client);
    }
    if (stand_screens->awaits_verdict && !korokoro_wishes_waiting(client))
        hear_verdict(stand_screens, visit, client, ticket);
    if (stand_screens->view.photo && !visit->photo.count) {
        SDL_DestroyTexture(stand_screens->view.photo);
        stand_screens->view.photo = NULL;
    }
    follow_drawing(stand_screens, client, ticket->drawing);
    stand_screens->sheet =
        stand_screens->drawing ? sheet_of_drawing(stand_screens->notice)
        : stand_screens->naming
            ? sheet_of_naming(ticket, stand_screens->typed, stand_screens->notice)
            : sheet_of_ticket(ticket, visit->photo.count > 0, stand_screens->notice);
}

static void save_photo(StandScreens *stand_screens, const Visit *visit) {
    Path path;
    Error error;
    if (visit_save_photo(visit, &path, &error)) {
        snprintf(stand_screens->notice, sizeof stand_screens->notice, SAY("Saved as %.200s"),
                 path.text);
    } else {
        log_warning("%s", error.text);
        snprintf(stand_screens->notice, sizeof stand_screens->notice, "%s",
                 SAY("Could not save it: try --photos DIR"));
    }
}

static void act_at_pad(StandScreens *stand_screens, SheetAction action, KorokoroClient *client) {
    stand_screens->drawing = action != SHEET_CANCEL;
    stand_screens->drawing_pad.color += action == SHEET_NEXT_COLOR;
    if (action == SHEET_DRAW)
        stand_screens->drawing_pad.count = 0;
    else if (action == SHEET_SEND_DRAWING && !stand_screens->awaits_drawing)
        stand_screens->awaits_drawing = drawing_pad_send(&stand_screens->drawing_pad, client);
}

static void act(StandScreens *stand_screens, SheetAction action, const Visit *visit,
                KorokoroClient *client) {
    stand_screens->notice[0] = '\0';
    double asked_s = clock_seconds() - stand_screens->leave_asked_s;
    if (action == SHEET_LEAVE && (asked_s < TUNING.double_tap_s || asked_s > TUNING.confirm_s)) {
        // A place may have taken an hour to earn.
        stand_screens->leave_asked_s = clock_seconds();
        snprintf(stand_screens->notice, sizeof stand_screens->notice, "%s",
                 SAY("Sure? Press it again to leave"));
    } else if (action == SHEET_START || action == SHEET_LEAVE)
        korokoro_wish(client, action == SHEET_START ? KOROKORO_WISH_READY : KOROKORO_WISH_LEAVE,
                      NULL);
    else if (action == SHEET_RENAME)
        begin_naming(stand_screens, client);
    else if (action == SHEET_SAVE)
        save_photo(stand_screens, visit);
    else if (action == SHEET_CHEER)
        korokoro_wish(client, KOROKORO_WISH_CHEER, NULL);
    else if (action == SHEET_DRAW || stand_screens->drawing)
        act_at_pad(stand_screens, action, client);
    else if (action == SHEET_TAKE_NAME && stand_screens->typed[0])
        stand_screens->awaits_verdict =
            korokoro_wish(client, KOROKORO_WISH_RENAME, stand_screens->typed);
    else
        end_naming(stand_screens, client);
}

static void type(StandScreens *stand_screens, const SDL_Event *event) {
    size_t size = strlen(stand_screens->typed);
    if (event->type == SDL_TEXTINPUT &&
        size + strlen(event->text.text) < sizeof stand_screens->typed)
        SDL_strlcat(stand_screens->typed, event->text.text, sizeof stand_screens->typed);
    if (event->type != SDL_KEYDOWN || event->key.keysym.sym != SDLK_BACKSPACE)
        return;
    size = size ? (size_t)text_fitting_size(stand_screens->typed, size - 1) : 0;
    stand_screens->typed[size] = '\0';
}

static bool presses_button(const StandScreens *stand_screens, int index, const SDL_Event *event,
                           const Layout *layout) {
    SheetAction action = stand_screens->sheet.buttons[index].action;
    if (event->type == SDL_KEYDOWN)
        return (event->key.keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->key.keysym.sym) ==
               SHORTCUTS[action].key;
    if (event->type == SDL_CONTROLLERBUTTONDOWN)
        return event->cbutton.button == SHORTCUTS[action].button;
    SDL_FPoint point =
        event->type == SDL_FINGERDOWN
            ? (SDL_FPoint){event->tfinger.x * layout->width, event->tfinger.y * layout->height}
            : (SDL_FPoint){event->button.x, event->button.y};
    return layout_hits(layout, sheet_view_button(&stand_screens->sheet, layout, index), point);
}

static SheetAction action_of(const StandScreens *stand_screens, const SDL_Event *event,
                             const Layout *layout) {
    if (stand_screens->stage == KOROKORO_STAGE_FINISHED &&
        clock_seconds() - stand_screens->stage_s < TUNING.deaf_s)
        return SHEET_NO_ACTION;
    for (int i = 0; i < stand_screens->sheet.button_count; i++) {
        if (stand_screens->sheet.any_press_starts ||
            presses_button(stand_screens, i, event, layout))
            return stand_screens->sheet.buttons[i].action;
    }
    return SHEET_NO_ACTION;
}

bool stand_screens_handle(StandScreens *stand_screens, const SDL_Event *event, const Layout *layout,
                          Visit *visit, KorokoroClient *client) {
    bool is_key = event->type == SDL_KEYDOWN;
    bool is_finger = event->type == SDL_FINGERDOWN && !thumbs_is_trackpad(event->tfinger.touchId);
    bool is_press = is_key || is_finger || event->type == SDL_MOUSEBUTTONDOWN ||
                    event->type == SDL_CONTROLLERBUTTONDOWN;
    if (is_press)
        stand_screens->device = is_finger                                 ? STAND_SCREENS_FINGERS
                                : event->type == SDL_CONTROLLERBUTTONDOWN ? STAND_SCREENS_GAMEPAD
                                                                          : STAND_SCREENS_KEYS;
    bool leaves = is_key && event->key.keysym.sym == SDLK_ESCAPE && !stand_screens->naming &&
                  !stand_screens->drawing;
    if (stand_screens->shown && stand_screens->drawing &&
        drawing_pad_handle(&stand_screens->drawing_pad, event, layout,
                           sheet_view_pad(&stand_screens->sheet, layout)))
        return true;
    if (!stand_screens->shown || leaves || (!is_press && event->type != SDL_TEXTINPUT))
        return false;
    if (stand_screens->naming)
        type(stand_screens, event);
    SheetAction action = is_press && !(is_key && event->key.repeat)
                             ? action_of(stand_screens, event, layout)
                             : SHEET_NO_ACTION;
    if (action)
        act(stand_screens, action, visit, client);
    stand_screens_follow(stand_screens, visit, client);
    return true;
}

static bool is_calling(const StandScreens *stand_screens) {
    return stand_screens->shown && stand_screens->sheet.backdrop == SHEET_FLASHING;
}

bool stand_screens_rings(StandScreens *stand_screens) {
    if (stand_screens->is_cheering) {
        stand_screens->is_cheering = false;
        return true;
    }
    if (!is_calling(stand_screens) || clock_seconds() < stand_screens->alarm_s)
        return false;
    stand_screens->alarm_s = clock_seconds() + TUNING.ring_gap_s;
    return true;
}

bool stand_screens_blinks(StandScreens *stand_screens) {
    bool was_lit = stand_screens->view.lit;
    stand_screens->view.lit =
        is_calling(stand_screens) &&
        fmod(clock_seconds() - stand_screens->stage_s, TUNING.flash_s) < TUNING.flash_s / 2;
    return stand_screens->view.lit != was_lit;
}

void stand_screens_draw(StandScreens *stand_screens, const Layout *layout, const Paint *paint,
                        LabelFonts *fonts) {
    for (int i = 0; i < stand_screens->sheet.button_count; i++)
        stand_screens->view.hints[i] =
            SHORTCUTS[stand_screens->sheet.buttons[i].action].names[stand_screens->device];
    sheet_view_draw(&stand_screens->view, &stand_screens->sheet, layout, paint, fonts);
    if (stand_screens->drawing)
        drawing_pad_draw(&stand_screens->drawing_pad, paint,
                         sheet_view_pad(&stand_screens->sheet, layout));
}
