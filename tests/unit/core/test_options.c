// Command lines: what each type of option takes, and the line that bad usage gets.
#include "core/memory.h"
#include "core/options.h"
#include "overhear.h"
#include "testing.h"

#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    bool fast;
    const char *output;
    int port;
    double seconds;
    OptionSize window;
    OptionList sets;
    char line[1024], *argv[200];
    int count;
} Parsed;

static void parse(const char *line, Parsed *parsed) {
    *parsed = (Parsed){.port = 7, .argv = {"roll"}};
    const Option options[] = {
        {"fast", NULL, "hurry", .flag = &parsed->fast},
        {"output", "FILE", "where to", .text = &parsed->output, .letter = 'o'},
        {"port", "N", "listen", .integer = &parsed->port, .min = 1, .max = 100},
        {"seconds", "N", "stop", .number = &parsed->seconds, .min = -1, .max = 10},
        {"window", "WxH", "size", .size = &parsed->window, .min = 2, .max = 999},
        {"set", "X", "tune", .list = &parsed->sets},
    };
    snprintf(parsed->line, sizeof parsed->line, "%s", line);
    int argc = 1;
    for (char *word = strtok(parsed->line, " "); word; word = strtok(NULL, " "))
        parsed->argv[argc++] = word;
    const Program program = {"roll", "LEVEL [MORE]", "Rolls.", options, COUNT_OF(options), 1, 2,
                             NULL};
    parsed->count = options_parse(&program, argc, parsed->argv);
}

// What the program prints on either stream, where it exits instead of going on.
static const char *last_words(const char *line, int expected_status) {
    fflush(stdout);
    overhear_start();
    pid_t child = fork();
    if (child == 0) {
        dup2(STDERR_FILENO, STDOUT_FILENO);
        parse(line, &(Parsed){0});
        _exit(99);
    }
    int status = 0;
    waitpid(child, &status, 0);
    const char *heard = overhear_stop();
    require(WIFEXITED(status) && WEXITSTATUS(status) == expected_status, "%s: status %d: %s", line,
            WEXITSTATUS(status), heard);
    return heard;
}

static void reads_each_type_in_any_order(void **state) {
    (void)state;
    Parsed parsed;
    parse("--fast room --port=42 -o a=b --seconds -0.5 --window 640X360 --set a=1 - --set=b=2",
          &parsed);
    assert_int_equal(parsed.count, 2);
    assert_string_equal(parsed.argv[1], "room");
    assert_string_equal(parsed.argv[2], "-");
    assert_true(parsed.fast);
    assert_int_equal(parsed.port, 42);
    assert_string_equal(parsed.output, "a=b");
    assert_near(parsed.seconds, -0.5, 0);
    assert_true(parsed.window.width == 640 && parsed.window.height == 360);
    assert_int_equal(parsed.sets.count, 2);
    assert_string_equal(parsed.sets.items[1], "b=2");
}

static void keeps_defaults_and_stops_at_two_dashes(void **state) {
    (void)state;
    Parsed parsed;
    parse("-- --fast", &parsed);
    assert_string_equal(parsed.argv[1], "--fast");
    assert_false(parsed.fast);
    assert_int_equal(parsed.port, 7);
}

static void refuses_bad_usage_in_one_line(void **state) {
    (void)state;
    const char *cases[][2] = {
        {"a --prot 1", "roll: no option --prot (did you mean --port?); see roll --help\n"},
        {"a -fast", "did you mean --fast?"},
        {"a --zzzzzz", "no option --zzzzzz; see"},
        {"a --port", "--port needs its N"},
        {"a --output= b", "--output needs its FILE"},
        {"a --output --fast", "--output needs its FILE"},
        {"a --fast=no", "--fast takes no value"},
        {"a --port 101", "a whole number from 1 to 100, not \"101\""},
        {"a --port 1.5", "a whole number"},
        {"a --port 4294967297", "a whole number"},
        {"a --seconds nan", "a number from -1 to 10"},
        {"a --seconds 1,5", "not \"1,5\""},
        {"a --window 640", "WIDTHxHEIGHT"},
        {"a --window 640x", "WIDTHxHEIGHT"},
        {"a --window 640x1", "each 2 to 999"},
        {"a --window 64x64x64", "WIDTHxHEIGHT"},
        {"a --port \x1b[2J\n", "not \"?[2J?\""},
        {"a b c", "unexpected argument \"c\""},
        {"--fast", "an argument is missing"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *heard = last_words(cases[i][0], 2);
        assert_contains(heard, cases[i][1]);
        assert_ptr_equal(strchr(heard, '\n'), heard + strlen(heard) - 1);
    }
    char many[1024] = "a";
    for (size_t i = 0; i < 65; i++)
        snprintf(many + 1 + 8 * i, 9, " --set=x");
    assert_contains(last_words(many, 2), "--set is given over 64 times");
}

static void prints_help_and_version(void **state) {
    (void)state;
    const char *help = last_words("-h", 0);
    assert_contains(help, "Usage: roll LEVEL [MORE]\n\nRolls.\n");
    assert_contains(help, "  -o, --output FILE       where to\n");
    assert_contains(last_words("--version", 0), options_version());
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_each_type_in_any_order),
        cmocka_unit_test(keeps_defaults_and_stops_at_two_dashes),
        cmocka_unit_test(refuses_bad_usage_in_one_line),
        cmocka_unit_test(prints_help_and_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
