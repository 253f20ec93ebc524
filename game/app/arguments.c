#include "app/arguments.h"

#include "core/memory.h"
#include "play/frame_timing.h"
#include "view/world/scene.h"

#include <string.h>

static const char *check_interval(const char *text) {
    return film_parse_interval(text) > 0 ? NULL : "0.001 seconds or more, such as 0.5 or 1/30";
}

// 0 for anything that is no detail.
static float parse_detail(const char *text) {
    char *end;
    float detail = strtof(text, &end);
    return strcmp(text, "exact") == 0                ? SCENE_EXACT
           : !*end && detail >= 0.1f && detail <= 10 ? detail
                                                     : 0;
}

Arguments arguments_parse(int argc, char **argv, char *config_text) {
    Arguments s = {.rules = STAND_SETTINGS_DEFAULT,
                   .window = {1280, 720},
                   .quality = "auto",
                   .music_volume = -1,
                   .effects_volume = -1,
                   .plan.seed = -1};
    const char *frame_every = "1";
    const char *detail = NULL;
    const Option options[] = {
        {"stand", NULL, "run a demo stand: a queue, scores, and no need of anyone",
         .flag = &s.stand},
        {"config", "FILE", "an INI file whose keys are these options' names", .text = &s.config,
         .reads_config = true},
        {"window", "WxH", "the window's size (1280x720)", .size = &s.window, .min = 64,
         .max = 8192},
        {"headless", NULL, "draw off screen, with no window", .flag = &s.headless},
        {"quality", "LEVEL",
         "plain, smooth (anti-aliased, with sun shadows), or auto: by the graphics card",
         .text = &s.quality},
        {"detail", "N|exact",
         "hold the detail at N (1 is full) whatever the frame rate; exact draws everything at its "
         "finest",
         .text = &detail},
        {"inspect", NULL, "start with the colliders (F3) and the times (F4) shown",
         .flag = &s.inspect},
        {"bind", "ADDR", "listen on this address alone", .text = &s.link.bind_address},
        {"advertise", "ADDR", "the address in the QR code, where it is not the one that is found",
         .text = &s.link.advertised_address},
        {"port", "N", "for the native remote (47470); N+1 is HTTP and N+2 HTTPS",
         .integer = &s.link.port, .min = 1, .max = 65533},
        {"code", "CODE", "the join code (random)", .text = &s.link.code},
        {"data-dir", "DIR", "for scores, the certificate and logs (the XDG data folder)",
         .text = &s.link.data_folder, .path = OPTION_PATH},
        STAND_SETTINGS_OPTIONS(s.rules),
        {"music-volume", "N", "0 to 100, as a share of --volume (as last set)",
         .integer = &s.music_volume, .max = 100},
        {"effects-volume", "N", "the same for the other sounds", .integer = &s.effects_volume,
         .max = 100},
        {"trial", NULL, "as the editor plays a level: no menu, nothing is kept, and Esc quits",
         .flag = &s.is_trial},
        {"doctor", NULL, "check the network, firewall, OpenGL, sound and certificate, and quit",
         .flag = &s.doctor},
        ROUND_OPTIONS(s.plan),
        {"fast", NULL,
         "with --replay or --bot: do not wait, draw only saved frames, quit at the end",
         .flag = &s.fast},
        {"seconds", "N", "quit after N seconds", .number = &s.seconds, .min = 0.001, .max = 1e9},
        {"report", "FILE", "on quitting, write the last round's result as JSON", .text = &s.report,
         .path = OPTION_PATH},
        {"frames", "DIR", "save the window as 0000000.png, 0000001.png, ...", .text = &s.frames,
         .path = OPTION_PATH},
        {"frame-every", "SECONDS", "the time between those, such as 0.5 or 1/30 (1)",
         .text = &frame_every, .check = check_interval},
    };
    const Program program = {
        .name = "korokoro",
        .usage = "[LEVEL] [OPTIONS]",
        .summary = "Roll up a room, with a phone as the controller.\n"
                   "LEVEL is a shipped level's name or a file; the default is the one last\n"
                   "chosen, at first \"desk\", and at a stand \"tour\": each in turn.",
        .options = options,
        .config_text = config_text,
        .option_count = COUNT_OF(options),
        .min_arguments = 0,
        .max_arguments = 1};
    bool named = options_parse(&program, argc, argv);
    s.link.prefers_cable = s.stand;
    s.link.may_move_port = !s.link.port;
    s.link.port = s.link.port ? s.link.port : SERVER_DEFAULT_PORT;
    s.frame_every_s = film_parse_interval(frame_every);
    s.rules.level = named ? argv[1] : s.rules.level ? s.rules.level : s.stand ? STAND_TOUR : NULL;
    s.plan.level = s.stand ? stand_settings_level(&s.rules, 0) : s.rules.level;
    if (s.stand && (s.plan.replay || s.fast))
        options_refuse(&program, "--stand chooses its own rounds: leave out --replay and --fast");
    if (s.stand && s.plan.party)
        options_refuse(&program,
                       "--stand makes up its own parties: use --party-from and --party-mode");
    // The expert studies a level first, which would stall the screen between turns.
    if (s.stand && !s.plan.skill)
        s.plan.skill = "casual";
    s.plan.callers_output = s.report;
    if (s.fast && !s.plan.replay && !s.plan.bot && !s.plan.skill)
        options_refuse(&program, "--fast needs --replay or --bot");
    if (strcmp(s.quality, "auto") != 0 && strcmp(s.quality, "plain") != 0 &&
        strcmp(s.quality, "smooth") != 0)
        options_refuse(&program, "--quality takes auto, plain or smooth, not \"%s\"", s.quality);
    if (detail && !(s.detail = parse_detail(detail)))
        options_refuse(&program, "--detail takes a number from 0.1 to 10, or exact, not \"%s\"",
                       detail);
    return s;
}
