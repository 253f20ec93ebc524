#include "round/config.h"

#include "round/settings.h"

#include "platform/libc.h"

static bool apply_flags(const RoundOptions *options, SimSettings *settings, Error *error) {
    if (options->seed >= 0)
        settings->seed = (uint64_t)options->seed;
    if (options->party)
        settings->party = strcasecmp(options->party, "versus") == 0 ? PARTY_VERSUS : PARTY_TOGETHER;
    for (int i = 0; i < options->sets.count; i++) {
        if (!settings_assign(settings, options->sets.items[i], error))
            return false;
    }
    return true;
}

static void apply_choices(RuleChoices choices, SimSettings *settings) {
    Rules *rules = &settings->rules;
    if (choices.stick_ratio > 0)
        rules->stick_ratio = choices.stick_ratio;
    if (choices.growth > 0)
        rules->growth = choices.growth;
    if (choices.chooses_party)
        settings->party = choices.party;

    if (choices.clock == CLOCK_NONE)
        rules->seconds = 0;
    else if (choices.clock == CLOCK_LIMITED && choices.seconds > 0)
        rules->seconds = choices.seconds;
    else if (choices.clock == CLOCK_LIMITED && rules->seconds == 0)
        rules->seconds = ROUND_USUAL_SECONDS;
}

bool round_config_settings(const RoundConfig *config, const RoundOptions *options,
                           SimSettings *settings, Error *error) {
    *settings = config->base ? *config->base : sim_settings(config->level);
    if (config->replay && !replay_settings(config->replay, config->level, settings, error))
        return false;
    if (!config->ignores_flags && !apply_flags(options, settings, error))
        return false;
    apply_choices(config->choices, settings);
    return true;
}
