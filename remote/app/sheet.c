#include "sheet.h"

#include "core/memory.h"
#include "label.h"
#include "remote/label.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_HAUL_LINES = 4 };

static const char *const REMARKS[] = {
    [KOROKORO_REMARK_NONE] = "",
    [KOROKORO_REMARK_PASSED_OVER] = "We missed you, and will call once more",
    [KOROKORO_REMARK_MISSED] = "We called twice, so your place has gone",
    [KOROKORO_REMARK_ADDRESS_FULL] = "This device already has two places",
    [KOROKORO_REMARK_QUEUE_FULL] = "The queue is full: try again soon",
    [KOROKORO_REMARK_REMOVED] = "The staff took you out of the queue",
    [KOROKORO_REMARK_NEWCOMERS_FIRST] = "Newcomers go first, so the wait may grow",
};

// An empty line is left out.
__attribute__((format(printf, 3, 4))) static void say(Sheet *sheet, SheetStyle style,
                                                      const char *format, ...) {
    if (sheet->line_count == SHEET_MOST_LINES)
        return;
    char *text = sheet->lines[sheet->line_count].text;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof sheet->lines[0].text, SAY(format), arguments);
    va_end(arguments);
    sheet->lines[sheet->line_count].style = style;
    sheet->line_count += *text != '\0';
}

// Returns how many it said.
static int say_lines(Sheet *sheet, SheetStyle style, const char *line, int most) {
    int count = 0;
    for (; count < most && *line; count++) {
        int length = (int)strcspn(line, "\n");
        say(sheet, style, "%.*s", length, line);
        line += length + (line[length] != '\0');
    }
    return count;
}

static void offer(Sheet *sheet, SheetAction action, const char *text) {
    assert(sheet->button_count < COUNT_OF(sheet->buttons));
    sheet->buttons[sheet->button_count].text = SAY(text);
    sheet->buttons[sheet->button_count++].action = action;
}

static const char *ordinal_ending(int number) {
    static const char *const ENDINGS[] = {"th", "st", "nd", "rd"};
    if (label_language() != LANGUAGE_ENGLISH)
        return ""; // a translation has its own sign beside the number
    return ENDINGS[number % 10 > 3 || number % 100 / 10 == 1 ? 0 : number % 10];
}

static void write_visiting(Sheet *sheet, const KorokoroTicket *ticket) {
    sheet->backdrop = ticket->house ? SHEET_OVER_VEIL : SHEET_OVER_VIEW;
    sheet->any_press_starts = ticket->house;
    if (ticket->house) {
        say(sheet, SHEET_HEADING, "Roll everything up!");
        offer(sheet, SHEET_START, "Start");
        return;
    }
    say(sheet, SHEET_HEADING, "Hello, %s", ticket->name);
    say(sheet, SHEET_ALERT, "%s", SAY(REMARKS[ticket->remark]));
    offer(sheet, SHEET_START, "Join the queue");
    offer(sheet, SHEET_RENAME, "Change name");
}

static void write_waiting(Sheet *sheet, const KorokoroTicket *ticket) {
    if (ticket->place > 1)
        say(sheet, SHEET_HEADING, "You are %d%s in the queue", ticket->place,
            ordinal_ending(ticket->place));
    else
        say(sheet, SHEET_HEADING, "You are next");
    // Rounded up, as a wait that ends early is the better surprise.
    if (ticket->seconds > 60)
        say(sheet, SHEET_PLAIN, "About %.0f minutes, %s", ceilf(ticket->seconds / 60),
            ticket->name);
    else
        say(sheet, SHEET_PLAIN, "Under a minute, %s", ticket->name);
    say(sheet, ticket->remark == KOROKORO_REMARK_NEWCOMERS_FIRST ? SHEET_PLAIN : SHEET_ALERT, "%s",
        SAY(REMARKS[ticket->remark]));
    offer(sheet, SHEET_RENAME, "Change name");
    offer(sheet, SHEET_LEAVE, "Leave the queue");
    KorokoroDrawing drawing = ticket->drawing;
    if (drawing >= KOROKORO_DRAWING_HELD)
        say(sheet, drawing == KOROKORO_DRAWING_ROLLED_UP ? SHEET_HEADING : SHEET_PLAIN, "%s",
            sheet_drawing_news(drawing));
    if (drawing && (drawing < KOROKORO_DRAWING_HELD || drawing > KOROKORO_DRAWING_DROPPED))
        offer(sheet, SHEET_DRAW, "Draw");
    if (ticket->takes_cheers)
        offer(sheet, SHEET_CHEER, "Cheer");
}

static void write_called(Sheet *sheet, const KorokoroTicket *ticket) {
    if (ticket->has_answered) {
        say(sheet, SHEET_HEADING, "You're in, %s!", ticket->name);
        say(sheet, SHEET_PLAIN, "Waiting for the others");
        return;
    }
    sheet->backdrop = SHEET_FLASHING;
    sheet->any_press_starts = true;
    say(sheet, SHEET_HEADING, "Your turn, %s!", ticket->name);
    if (ticket->seconds > 0)
        say(sheet, SHEET_PLAIN, "Press anything within %.0f s", ceilf(ticket->seconds));
    else
        say(sheet, SHEET_PLAIN, "Press anything");
    offer(sheet, SHEET_START, "Play");
}

static void write_finished(Sheet *sheet, const KorokoroTicket *ticket, bool has_photo) {
    const KorokoroResult *result = ticket->result;
    sheet->backdrop = SHEET_BESIDE_PHOTO;
    if (*result->winner)
        say(sheet, SHEET_HEADING, "%s wins!", result->winner);
    else
        say(sheet, SHEET_HEADING, result->won ? "You did it, %s!" : "Well rolled, %s!",
            ticket->name);
    say(sheet, SHEET_FIGURE, "%s", figures_length(result->diameter_m).text);
    say(sheet, SHEET_SMALL, "%s", result->likeness);
    int summary_lines = say_lines(sheet, SHEET_PLAIN, result->summary, MOST_HAUL_LINES);
    if (result->rank)
        say(sheet, SHEET_PLAIN, "%d%s of %d today", result->rank, ordinal_ending(result->rank),
            result->rank_of);
    if (result->picked)
        say(sheet, SHEET_PLAIN,
            i18n_plural("%u thing rolled up", "%u things rolled up", result->picked,
                        label_language()),
            result->picked);
    say_lines(sheet, SHEET_SMALL, result->haul, MOST_HAUL_LINES - summary_lines);
    offer(sheet, SHEET_START, ticket->house ? "Start" : "Play again");
    // The house phone is not the visitor's to take home.
    if (has_photo && !ticket->house)
        offer(sheet, SHEET_SAVE, "Save picture");
    offer(sheet, SHEET_RENAME, "Change name");
}

Sheet sheet_of_ticket(const KorokoroTicket *ticket, bool has_photo, const char *notice) {
    Sheet sheet = {0};
    if (ticket->stage == KOROKORO_STAGE_WAITING)
        write_waiting(&sheet, ticket);
    else if (ticket->stage == KOROKORO_STAGE_CALLED)
        write_called(&sheet, ticket);
    else if (ticket->stage == KOROKORO_STAGE_FINISHED && ticket->result)
        write_finished(&sheet, ticket, has_photo);
    else
        write_visiting(&sheet, ticket);
    say(&sheet, SHEET_PLAIN, "%s", notice);
    return sheet;
}

Sheet sheet_of_naming(const KorokoroTicket *ticket, const char *typed, const char *notice) {
    Sheet sheet = {.backdrop = SHEET_OVER_VEIL};
    say(&sheet, SHEET_HEADING, "Type your name");
    say(&sheet, SHEET_FIELD, "%s|", typed);
    if (*notice)
        say(&sheet, SHEET_ALERT, "%s", notice);
    else if (ticket->stage == KOROKORO_STAGE_CALLED)
        say(&sheet, SHEET_PLAIN, "It is your turn: the ball is waiting");
    else
        say(&sheet, SHEET_PLAIN, "Now it is %s", ticket->name);
    offer(&sheet, SHEET_TAKE_NAME, "OK");
    offer(&sheet, SHEET_CANCEL, "Cancel");
    return sheet;
}

Sheet sheet_of_drawing(const char *notice) {
    Sheet sheet = {.backdrop = SHEET_OVER_PAD};
    say(&sheet, *notice ? SHEET_ALERT : SHEET_PLAIN, "%s",
        *notice ? notice : SAY("Draw a shape in one line"));
    offer(&sheet, SHEET_SEND_DRAWING, "Drop it in");
    offer(&sheet, SHEET_NEXT_COLOR, "Colour");
    offer(&sheet, SHEET_CANCEL, "Cancel");
    return sheet;
}

const char *sheet_drawing_news(KorokoroDrawing drawing) {
    static const char *const NEWS[] = {"",
                                       "",
                                       "Nearly! Try again, nice and big",
                                       "Send it again in a moment",
                                       "The staff will look at your drawing",
                                       "Your drawing drops in soon",
                                       "Your drawing is in the game!",
                                       "Your drawing was rolled up!",
                                       "Your drawing was not used"};
    return SAY(NEWS[drawing]);
}
