// A player. It sees the round, and answers with nothing but the Input that a phone could make.
#pragma once

#include "planner/evolved/network.h"
#include "planner/hints/coach.h"

typedef enum { SKILL_NOVICE, SKILL_CASUAL, SKILL_EXPERT, SKILL_EVOLVED, SKILL_COUNT } Skill;

#define SKILL_NAMES "novice, casual, expert or evolved"

typedef struct Bot Bot;

// An expert studies the round first, with the proof, so for one it must not have begun.
// `network` is for the evolved player alone, and must outlast it.
Bot *bot_create(const Sim *sim, int ball, Skill skill, const NeuralNetwork *network);
// Accepts NULL.
void bot_destroy(Bot *bot);

// Once before each tick. `coach` is the ball's, or NULL with hints off.
Input bot_input(Bot *bot, const Sim *sim, const Coach *coach);

// It has got nowhere for so long that it never will.
bool bot_has_given_up(const Bot *bot, const Sim *sim);

const char *bot_skill_name(Skill skill);
// In any letter case.
bool bot_skill_named(const char *name, Skill *skill);
