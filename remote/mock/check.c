#include "check.h"

#include "commands.h"

static const struct {
    int first_inputs;
    uint32_t frames; // to acknowledge in a step: more than can be on their way as it begins
    int inputs;
    double dwell_s; // for a status or an event to arrive and be shown
    double quiet_s; // after GOODBYE
} TUNING = {.first_inputs = WITNESS_GAPS + 1,
            .frames = WIRE_FRAME_WINDOW + 2,
            .inputs = 2,
            .dwell_s = 0.2,
            .quiet_s = 1};

typedef struct {
    const Witness *before, *now;
    double elapsed_s, now_s;
    bool has_played; // at a stand

} Progress;

static bool has_joined(Progress progress) {
    return progress.now->welcomes > 0;
}

static bool sends_input(Progress progress) {
    return progress.now->visit.inputs >= TUNING.first_inputs;
}

static bool has_view(Progress progress) {
    return progress.now->visit.has_view;
}

static bool takes_frames(Progress progress) {
    return progress.now->acknowledged_frame >= progress.before->sent_frame + TUNING.frames;
}

static bool carries_on(Progress progress) {
    return takes_frames(progress) && progress.elapsed_s >= TUNING.dwell_s &&
           progress.now->inputs >= progress.before->inputs + TUNING.inputs;
}

static bool has_played(Progress progress) {
    return progress.has_played;
}

static bool has_returned(Progress progress) {
    return progress.now->welcomes > progress.now->welcomes_when_dropped;
}

static bool sends_input_again(Progress progress) {
    return progress.now->visit.inputs >= TUNING.inputs;
}

static bool has_stopped(Progress progress) {
    const Witness *now = progress.now;
    return now->goodbye_s &&
           (now->hellos_since_goodbye || (progress.now_s - now->goodbye_s > TUNING.quiet_s &&
                                          progress.now_s - now->heard_input_s > TUNING.quiet_s));
}

typedef struct {
    const char *name;
    bool (*is_done)(Progress progress);
    const char *problem, *remedy; // if it is not done in time
    const char *commands[4];
    bool needs_stand;
    bool drops, follows_on; // otherwise it begins with nothing forced
} Step;

static const char STALLED[] = "its ACKs or its INPUT stopped";
static const char ANY_PNG[] = "decode frames with a full PNG library, read each one's size from "
                              "the PNG, and acknowledge even one that cannot be shown";
static const char ANY_PHASE[] = "go on sending INPUT and ACK in every phase";

static const char ANY_STAGE[] = "go on sending INPUT and ACK at every stage of a TICKET";

static const Step STEPS[] = {
    {"join", has_joined, "no client joined",
     .remedy = "send HELLO by ENet to the port, or to /link/send/HEX on the next port up"},
    {"input", sends_input, "too little INPUT came",
     .remedy = "start playing, and send INPUT at least every 100 ms even when nothing has changed"},
    {"view", has_view, "no VIEW asked for a picture",
     .remedy = "after WELCOME, send ATTACH and then a VIEW whose sides are not zero"},
    {"acknowledgements", takes_frames, "frames were not acknowledged",
     .remedy = "read each FRAME, from TCP or a poll, and send ACK with its number"},
    {"a turn", has_played, "it never took the ball",
     "at a stand, send the WISH to join and then, when called, the WISH that it is ready",
     .needs_stand = true},
    {"waiting", carries_on, STALLED, ANY_STAGE,
     .commands = {"stage waiting", "place 65535", "remark passed-over", "drawing queued"},
     .needs_stand = true},
    {"called", carries_on, STALLED, ANY_STAGE, .commands = {"stage called", "name japanese"},
     .needs_stand = true},
    {"longest result", carries_on, STALLED, "leave room for every text of a TICKET",
     .commands = {"stage finished", "result long", "name long"}, .needs_stand = true},
    {"unknown stage and remark", carries_on, STALLED,
     "take an unknown stage as waiting, and ignore an unknown remark, verdict or drawing",
     .commands = {"stage later", "remark later", "verdict later", "drawing later"},
     .needs_stand = true},
    {"filtered PNG", carries_on, STALLED, ANY_PNG, .commands = {"png filtered"}},
    {"palette PNG", carries_on, STALLED, ANY_PNG, .commands = {"png palette"}},
    {"grey PNG", carries_on, STALLED, ANY_PNG, .commands = {"png grey"}},
    {"RGBA PNG", carries_on, STALLED, ANY_PNG, .commands = {"png rgba"}},
    {"16-bit PNG", carries_on, STALLED, ANY_PNG, .commands = {"png 16-bit"}},
    {"interlaced PNG", carries_on, STALLED, ANY_PNG, .commands = {"png interlaced"}},
    {"smaller frames", carries_on, STALLED, ANY_PNG, .commands = {"png odd"}},
    {"one-pixel frames", carries_on, STALLED, ANY_PNG, .commands = {"png pixel"}},
    {"uncompressed frames", carries_on, STALLED,
     "gather a message from as many reads as it takes: a frame may have 6 MiB",
     .commands = {"png stored"}},
    {"title", carries_on, STALLED, ANY_PHASE, .commands = {"phase title"}},
    {"countdown", carries_on, STALLED, ANY_PHASE, .commands = {"phase countdown"}},
    {"paused", carries_on, STALLED, ANY_PHASE, .commands = {"phase paused"}},
    {"won", carries_on, STALLED, ANY_PHASE, .commands = {"phase won"}},
    {"time up", carries_on, STALLED, ANY_PHASE, .commands = {"phase time-up"}},
    {"watching", carries_on, STALLED, "go on sending INPUT and ACK while steering is false",
     .commands = {"watching on"}},
    {"longest message", carries_on, STALLED, "leave room for a message of 95 bytes",
     .commands = {"message long"}},
    {"Japanese message", carries_on, STALLED, "read text as UTF-8: its count is of bytes",
     .commands = {"message japanese"}},
    {"events", carries_on, STALLED, "read every message of a packet or an answer, EVENT included",
     .commands = {"event pickup", "event bump", "event milestone", "event won"}},
    {"unknown phase and event", carries_on, STALLED,
     "take an unknown phase as playing, and ignore an unknown event",
     .commands = {"phase later", "event later"}},
    {"unknown messages and fields", carries_on, STALLED,
     "find the next message by length, passing over unknown types and trailing fields",
     .commands = {"later on"}},
    {"dropped connection", has_returned, "it did not come back",
     "when any connection ends, or reason 4 comes, close the others and say HELLO again",
     .drops = true},
    {"input after returning", sends_input_again, "no INPUT came that the game would take",
     "go on sending INPUT after the new WELCOME", .follows_on = true},
    {"frames after returning", takes_frames, "no more frames were acknowledged",
     "every HELLO clears the view: send ATTACH and VIEW again", .follows_on = true},
    {"goodbye", has_stopped, "it went on sending INPUT after GOODBYE",
     "on GOODBYE, tell the player that the game has closed, and send nothing but a new HELLO",
     .commands = {"goodbye"}},
};

static void complain(Check *check, const char *problem, const char *remedy) {
    printf("FAIL  %s: %s\n      mend: %s\n", STEPS[check->step].name, problem, remedy);
    check->problems++;
    check->step_has_problem = true;
}

static void begin_step(Check *check, Mock *mock, double now_s) {
    const Step *step = &STEPS[check->step];
    // The phase is held, or a long check would run out of the round's time.
    if (!step->follows_on)
        mock->forced = (Forced){.has_phase = true,
                                .status.phase = WIRE_PHASE_PLAYING,
                                .dropping = step->drops,
                                .shift_counters = step->drops};
    // So is the stage, as a turn may end meanwhile.
    mock->forced.has_stage =
        mock->is_stand && !step->needs_stand && mock->stand.queue.past_turns.count > 0;
    mock->forced.ticket.stage = WIRE_STAGE_PLAYING;
    mock_apply(mock);
    for (int i = 0; i < COUNT_OF(step->commands) && step->commands[i]; i++) {
        MockCommand command;
        Error error;
        if (command_parse(step->commands[i], &command, &error))
            command_run(&command, mock);
        else
            complain(check, error.text, "report this fault in the mock");
    }
    check->before = mock_witness(mock);
    check->began_s = now_s;
}

static void end_step(Check *check) {
    if (!check->step_has_problem) {
        printf("ok    %s\n", STEPS[check->step].name);
        check->passed++;
    }
    check->over = check->step + 1 == COUNT_OF(STEPS);
    check->step++;
    check->began_s = 0;
    check->step_has_problem = check->step_restarted = false;
}

// The step's own remedy is only a guess, so it is left out where a fault has been seen.
static void give_up(Check *check, const char *problem, const char *remedy) {
    if (!check->step_has_problem)
        complain(check, problem, remedy);
    check->over = true;
}

// After these nothing more can happen, so waiting would be no use.
static bool is_stuck(const Witness *witness) {
    return witness->refused || witness->faults[FAULT_SEQUENCE_STUCK][0] ||
           witness->faults[FAULT_SEQUENCE_RESTARTED][0] ||
           (!witness->welcomes &&
            (witness->faults[FAULT_HALF_MESSAGE][0] || witness->faults[FAULT_SHORT_MESSAGE][0] ||
             witness->faults[FAULT_NO_SEAT][0]));
}

void check_update(Check *check, Mock *mock, double now_s) {
    while (STEPS[check->step].needs_stand && !mock->is_stand)
        check->step++;
    const Step *step = &STEPS[check->step];
    if (!check->began_s)
        begin_step(check, mock, now_s);
    const Witness witness = mock_witness(mock);
    for (int i = 0; i < FAULT_COUNT; i++) {
        if (witness.faults[i][0] && !check->told[i])
            complain(check, witness.faults[i], fault_remedy((NetworkFault)i));
        check->told[i] = witness.faults[i][0];
    }
    const Progress progress = {&check->before, &witness, now_s - check->began_s, now_s,
                               mock->stand.queue.past_turns.count > 0};
    const bool rejoined = step->is_done == carries_on && witness.welcomes > check->before.welcomes;
    if (rejoined && check->step_restarted) {
        give_up(check, "it broke off and joined again, twice", step->remedy);
    } else if (rejoined) { // once may be the network's doing
        check->step_restarted = true;
        check->began_s = 0;
    } else if (step->is_done(progress)) {
        end_step(check);
    } else if (witness.left && !witness.goodbye_s && witness.welcomes) {
        give_up(check, "it said GOODBYE before the check was over",
                step->is_done == carries_on ? step->remedy : "let it run until the mock closes");
    } else if (is_stuck(&witness) || (witness.welcomes && progress.elapsed_s > check->patience_s)) {
        give_up(check, step->problem, step->remedy);
    }
    fflush(stdout);
}

static int step_count(const Mock *mock) {
    int count = 0;
    for (int i = 0; i < COUNT_OF(STEPS); i++)
        count += mock->is_stand || !STEPS[i].needs_stand;
    return count;
}

int check_finish(Check *check, Mock *mock) {
    if (!check->over)
        give_up(check, check->step ? "the mock was stopped" : STEPS[0].problem,
                check->step ? "let the check run to its end" : STEPS[0].remedy);
    const Witness witness = mock_witness(mock);
    const struct {
        bool seen;
        const char *name;
    } controls[] = {{witness.accel_count > 0, "tilt"},
                    {witness.saw_stick, "the stick"},
                    {witness.saw_touch, "the camera finger"},
                    {witness.saw_press, "a button"}};
    for (int i = 0; witness.inputs && i < COUNT_OF(controls); i++) {
        if (!controls[i].seen)
            printf("note  %s was never used, so it was not checked\n", controls[i].name);
    }
    printf("note  the PNG steps show only that the client went on: see that its picture did too\n");
    if (!check->problems)
        printf("The client passed all %d steps.\n", check->passed);
    else
        printf("The client has %d problem%s, and passed %d of %d steps. See docs/protocol.md.\n",
               check->problems, check->problems == 1 ? "" : "s", check->passed, step_count(mock));
    fflush(stdout);
    return check->problems ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}
