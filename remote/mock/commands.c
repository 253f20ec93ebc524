#include "commands.h"

#include "core/suggest.h"
#include "names.h"
#include "platform/clock.h"
#include "samples.h"

#include <math.h>
#include <string.h>

static const char *const SWITCH[] = {"off", "on", NULL};
static const char *const LESSONS[] = {"none", "roll", "look", "both", NULL};
static const char *const PHONE[] = {"phone", NULL};
static const char *const SAMPLE_NAMES[] = {"long", "japanese", "markup", "empty", NULL};
// The first two are as long as a message can be.
static const char *const SAMPLES[] = {
    ("A grandfather clock, two wheelbarrows and my neighbours' sleeping tortoise are now within "
     "reach"),
    "大きな古時計と手押し車と、おとなりの庭で眠るカメ12匹も拾えるよ！",
    "<b>Tom & \"Jerry\"</b> 100%s \\n <img src=x>",
    "",
};
static const char *const VISITOR_NAMES[] = {"long", "japanese", "markup", NULL};
static const char *const VISITORS[] = {"WWWWWWWWWWWWWWWW", "ころころ転がす大きな古時計の名人",
                                       "<b>\"Al\" & %s</b>"};

static void force_phase(Mock *mock, const MockCommand *command) {
    mock->forced.has_phase = true;
    mock->forced.status.phase = (WirePhase)names_number(PHASE_NAMES, command->choice);
}

static void force_watching(Mock *mock, const MockCommand *command) {
    mock->forced.watching = command->choice;
}

static void force_message(Mock *mock, const MockCommand *command) {
    mock->forced.has_message = true;
    snprintf(mock->forced.status.message, sizeof mock->forced.status.message, "%s",
             command->choice < 0 ? command->text : SAMPLES[command->choice]);
}

static void force_hint(Mock *mock, const MockCommand *command) {
    WireCoaching *coaching = &mock->forced.status.coaching;
    snprintf(coaching->hint, sizeof coaching->hint, "%s",
             command->choice < 0 ? command->text : SAMPLES[command->choice]);
}

static void force_stuck(Mock *mock, const MockCommand *command) {
    mock->forced.status.coaching.offers_restart = command->choice;
}

static void force_player(Mock *mock, const MockCommand *command) {
    mock->forced.status.player = (uint8_t)command->number;
}

static void force_host(Mock *mock, const MockCommand *command) {
    mock->forced.has_host = command->choice;
}

static void force_collection(Mock *mock, const MockCommand *command) {
    mock->forced.shows_cards = command->choice;
}

static void force_still(Mock *mock, const MockCommand *command) {
    mock->forced.status.reduces_motion = command->choice;
}

static void force_answered(Mock *mock, const MockCommand *command) {
    mock->forced.ticket.has_answered = command->choice;
}

static void force_lesson(Mock *mock, const MockCommand *command) {
    mock->forced.status.coaching.teaches_roll = command->choice & 1;
    mock->forced.status.coaching.teaches_look = command->choice & 2;
}

static void force_near_miss(Mock *mock, const MockCommand *command) {
    WireCoaching *coaching = &mock->forced.status.coaching;
    coaching->near_miss_m = (float)command->number;
    snprintf(coaching->near_miss_name, sizeof coaching->near_miss_name, "%s",
             command->number > 0 ? "Milk carton" : "");
}

static void force_diameter(Mock *mock, const MockCommand *command) {
    mock->forced.has_diameter = true;
    mock->forced.status.diameter_m = (float)command->number;
}

static void force_clock(Mock *mock, const MockCommand *command) {
    mock->forced.has_clock = true;
    mock->forced.status.seconds = (float)command->number;
}

static void send_event(Mock *mock, const MockCommand *command) {
    mock_send_event(mock, (WireEvent){(WireEventType)names_number(EVENT_NAMES, command->choice),
                                      isnan(command->number) ? 1 : (float)command->number});
}

static void force_refusal(Mock *mock, const MockCommand *command) {
    mock->forced.refusing = true;
    mock->forced.refusal = (uint8_t)names_number(REFUSAL_NAMES, command->choice);
}

static void say_goodbye(Mock *mock, const MockCommand *command) {
    (void)command;
    mock->forced.closed = true;
    mock_apply(mock);
    // An event takes the way that a goodbye would, and is now replaced by one.
    mock_send_event(mock, (WireEvent){0});
}

static void force_later(Mock *mock, const MockCommand *command) {
    mock->forced.later = command->choice;
}

static void force_png(Mock *mock, const MockCommand *command) {
    mock->forced.recoding = (Recoding)command->choice;
}

static void force_stage(Mock *mock, const MockCommand *command) {
    mock->forced.has_stage = true;
    mock->forced.ticket.stage = (WireStage)names_number(STAGE_NAMES, command->choice);
}

static void force_remark(Mock *mock, const MockCommand *command) {
    mock->forced.has_remark = true;
    mock->forced.ticket.remark = (WireRemark)names_number(REMARK_NAMES, command->choice);
}

static void force_verdict(Mock *mock, const MockCommand *command) {
    mock->forced.has_verdict = true;
    mock->forced.ticket.name_verdict =
        (WireNameVerdict)names_number(VERDICT_NAMES, command->choice);
}

static void force_drawing(Mock *mock, const MockCommand *command) {
    mock->forced.has_drawing = true;
    mock->forced.ticket.drawing = (WireDrawing)names_number(DRAWING_NAMES, command->choice);
}

static void force_place(Mock *mock, const MockCommand *command) {
    mock->forced.has_place = true;
    mock->forced.ticket.place = (uint16_t)command->number;
}

static void force_due(Mock *mock, const MockCommand *command) {
    mock->forced.has_due = true;
    mock->forced.ticket.seconds = (float)command->number;
}

static void force_name(Mock *mock, const MockCommand *command) {
    mock->forced.has_name = true;
    snprintf(mock->forced.ticket.name, sizeof mock->forced.ticket.name, "%s",
             VISITORS[command->choice]);
}

static void force_result(Mock *mock, const MockCommand *command) {
    mock->forced.has_result = true;
    mock->forced.ticket.result = samples_held_result((SampleResult)command->choice);
}

static void set_crowd(Mock *mock, const MockCommand *command) {
    mock->stand.crowd = (int)command->number;
}

static void set_house(Mock *mock, const MockCommand *command) {
    mock->stand.house = command->choice;
}

static void set_deaf(Mock *mock, const MockCommand *command) {
    mock->stand.deaf = command->choice;
}

static void force_nothing(Mock *mock, const MockCommand *command) {
    (void)command;
    mock->forced = (Forced){0};
}

static void set_delay(Mock *mock, const MockCommand *command) {
    mock->faults.delay_s = command->number / 1000;
}

static void set_jitter(Mock *mock, const MockCommand *command) {
    mock->faults.jitter_s = command->number / 1000;
}

static void set_loss(Mock *mock, const MockCommand *command) {
    mock->faults.loss = command->number / 100;
}

static void set_bandwidth(Mock *mock, const MockCommand *command) {
    mock->faults.bits_per_s = command->number * 1000;
}

static void disconnect(Mock *mock, const MockCommand *command) {
    (void)command;
    relay_cut_tcp(mock->relay, 0);
}

static void fall_silent(Mock *mock, const MockCommand *command) {
    mock->faults.udp_silent = mock->faults.tcp_silent = true;
    mock->silent_until_s = clock_seconds() + command->number;
}

static void print_help(Mock *mock, const MockCommand *command) {
    (void)mock;
    (void)command;
    commands_print(stderr);
}

static void quit(Mock *mock, const MockCommand *command) {
    (void)command;
    mock->quitting = true;
}

typedef struct CommandKind {
    const char *name, *help;
    void (*run)(Mock *mock, const MockCommand *command);
    const char *const *choices;
    const char *unit; // of its number, if it takes one
    double max;
    CommandSort sort;
    bool either;     // a choice or the number; otherwise a number after a choice is optional
    bool takes_text; // in place of a choice
} CommandKind;

static const CommandKind KINDS[] = {
    {"phase", "hold a phase", force_phase, .choices = PHASE_NAMES},
    {"watching", "as if another phone had the ball", force_watching, .choices = SWITCH},
    {"message", "hold a sample message, or your own", force_message, .choices = SAMPLE_NAMES,
     .takes_text = true},
    {"hint", "hold a sample hint, or your own", force_hint, .choices = SAMPLE_NAMES,
     .takes_text = true},
    {"stuck", "offer a restart", force_stuck, .choices = SWITCH},
    {"player", "its number in a round of several; 0 is alone", force_player, .unit = "NUMBER",
     .max = 4},
    {"collection", "hold a menu with cards", force_collection, .choices = SWITCH},
    {"host", "have the host speak in the menu and on a result", force_host, .choices = SWITCH},
    {"still", "ask for reduced motion", force_still, .choices = SWITCH},
    {"lesson", "teach the controls", force_lesson, .choices = LESSONS},
    {"miss", "hold a near miss that needs this size; 0 is none", force_near_miss, .unit = "METRES",
     .max = 1e9},
    {"diameter", "hold the ball's size", force_diameter, .unit = "METRES", .max = 1e9},
    {"clock", "hold the clock", force_clock, .unit = "SECONDS", .max = 1e7},
    {"event", "send one", send_event, EVENT_NAMES, "STRENGTH", .max = 1,
     .sort = COMMAND_FOR_PHONES},
    {"refuse", "unseat every phone, and refuse each HELLO", force_refusal,
     .choices = REFUSAL_NAMES},
    {"goodbye", "act as a game that has closed", say_goodbye, .sort = COMMAND_FOR_PHONES},
    {"later", "add unknown messages and trailing fields", force_later, .choices = SWITCH},
    {"png", "send frames as another kind or size of PNG", force_png, .choices = RECODING_NAMES},
    {"stage", "hold a ticket's stage", force_stage, STAGE_NAMES, .sort = COMMAND_FOR_STAND},
    {"answered", "hold a call as answered, as in a party", force_answered, SWITCH,
     .sort = COMMAND_FOR_STAND},
    {"remark", "hold its remark", force_remark, REMARK_NAMES, .sort = COMMAND_FOR_STAND},
    {"place", "hold its place in the queue", force_place, .unit = "NUMBER", .max = UINT16_MAX,
     .sort = COMMAND_FOR_STAND},
    {"due", "hold its wait, or its time to answer", force_due, .unit = "SECONDS", .max = 1e7,
     .sort = COMMAND_FOR_STAND},
    {"name", "hold a sample name", force_name, VISITOR_NAMES, .sort = COMMAND_FOR_STAND},
    {"drawing", "hold what has become of a drawing", force_drawing, DRAWING_NAMES,
     .sort = COMMAND_FOR_STAND},
    {"verdict", "hold the verdict on a new name", force_verdict, VERDICT_NAMES,
     .sort = COMMAND_FOR_STAND},
    {"result", "hold a sample result", force_result, RESULT_NAMES, .sort = COMMAND_FOR_STAND},
    {"auto", "undo all of the above", force_nothing, .sort = COMMAND_PLAIN},
    {"crowd", "made-up visitors ahead of the first in the queue", set_crowd, .unit = "NUMBER",
     .max = STAND_MOST_CROWD, .sort = COMMAND_FOR_STAND},
    {"house", "make every phone the stand's own", set_house, SWITCH, .sort = COMMAND_FOR_STAND},
    {"deaf", "leave wishes unanswered", set_deaf, SWITCH, .sort = COMMAND_FOR_STAND},
    {"delay", "each way", set_delay, .sort = COMMAND_FOR_RELAY, .unit = "MS", .max = 1e4},
    {"jitter", "up to this much more delay", set_jitter, .sort = COMMAND_FOR_RELAY, .unit = "MS",
     .max = 1e4},
    {"loss", "of packets", set_loss, .sort = COMMAND_FOR_RELAY, .unit = "PERCENT", .max = 100},
    {"bandwidth", "a second; 0 is no cap", set_bandwidth, .sort = COMMAND_FOR_RELAY, .unit = "KBIT",
     .max = 1e7},
    {"disconnect", "reset every TCP connection", disconnect, .sort = COMMAND_FOR_RELAY},
    {"silence", "let nothing through", fall_silent, .sort = COMMAND_FOR_RELAY, .unit = "SECONDS",
     .max = 1e6},
    {"wait", "before the next --force", NULL, PHONE, "SECONDS", 1e6, COMMAND_WAIT, .either = true},
    {"repeat", "go back to the first --force", NULL, .sort = COMMAND_REPEAT},
    {"help", "list the commands", print_help, .sort = COMMAND_PLAIN},
    {"quit", "say goodbye and exit", quit, .sort = COMMAND_PLAIN},
};

typedef struct {
    char text[160];
} Usage;

static void add_word(Usage *usage, const char *before, const char *word, const char *after) {
    size_t length = strlen(usage->text);
    snprintf(usage->text + length, sizeof usage->text - length, "%s%s%s", before, word, after);
}

static Usage usage_of(const CommandKind *kind) {
    Usage usage = {""};
    add_word(&usage, "", kind->name, "");
    for (int i = 0; kind->choices && kind->choices[i]; i++)
        add_word(&usage, i ? "|" : " ", kind->choices[i], "");
    if (kind->takes_text || kind->either)
        add_word(&usage, "|", kind->either ? kind->unit : "TEXT", "");
    else if (kind->unit)
        add_word(&usage, kind->choices ? " [" : " ", kind->unit, kind->choices ? "]" : "");
    return usage;
}

void commands_print(FILE *file) {
    for (int i = 0; i < COUNT_OF(KINDS); i++) {
        Usage usage = usage_of(&KINDS[i]);
        if (strlen(usage.text) < 24)
            fprintf(file, "  %-24s%s\n", usage.text, KINDS[i].help);
        else
            fprintf(file, "  %s\n  %24s%s\n", usage.text, "", KINDS[i].help);
    }
}

static const char SPACES[] = " \t\r";

// Moves past the word, and the spaces after it, if it is next.
static bool take_word(const char **text, const char *word) {
    size_t length = strcspn(*text, SPACES);
    if (length != strlen(word) || strncmp(*text, word, length) != 0)
        return false;
    *text += length + strspn(*text + length, SPACES);
    return true;
}

static bool parse_arguments(const char *text, MockCommand *command) {
    const CommandKind *kind = command->kind;
    const char *rest = text;
    for (int i = 0; kind->choices && kind->choices[i] && command->choice < 0; i++)
        command->choice = take_word(&rest, kind->choices[i]) ? i : -1;
    if (kind->takes_text && *rest) {
        command->choice = -1;
        snprintf(command->text, sizeof command->text, "%s", text);
        return strlen(text) < sizeof command->text;
    }
    if (command->choice >= 0 && (!*rest || kind->either))
        return !*rest;
    if (kind->choices && command->choice < 0 && !kind->either)
        return false;
    if (!kind->unit)
        return !*rest;
    char *end;
    command->number = strtod(rest, &end);
    return end != rest && !end[strspn(end, SPACES)] && command->number >= 0 &&
           command->number <= kind->max;
}

bool command_parse(const char *line, MockCommand *command, Error *error) {
    line += strspn(line, SPACES);
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(line, SPACES), line);
    Suggestion suggestion = {.typed = name};
    for (const CommandKind *kind = KINDS; kind < KINDS + COUNT_OF(KINDS); kind++) {
        suggest_consider(&suggestion, kind->name);
        if (!take_word(&line, kind->name))
            continue;
        *command = (MockCommand){kind, kind->sort, .choice = -1, .number = NAN};
        if (parse_arguments(line, command))
            return true;
        char limit[64] = "";
        if (kind->unit)
            snprintf(limit, sizeof limit, ", with %s from 0 to %.10g", kind->unit, kind->max);
        else if (kind->takes_text)
            snprintf(limit, sizeof limit, ", of at most %zu bytes", sizeof command->text - 1);
        return error_set(error, "write it as: %s%s", usage_of(kind).text, limit);
    }
    return error_set(error, "no command \"%s\"%s", name,
                     suggest_phrase(&suggestion, " (\"help\" lists them)"));
}

void command_run(const MockCommand *command, Mock *mock) {
    if (command->kind->run)
        command->kind->run(mock, command);
    mock_apply(mock);
}
