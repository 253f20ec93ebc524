#include "play/host.h"

#include "core/text.h"
#include "play/mode.h"
#include "play/places.h"
#include "sim/missions.h"
#include "sim/outcome.h"

#include <stdio.h>
#include <string.h>

#define SAY(english) i18n_text(english, language)
#define LINE(english) english // only marks it for the catalogues' test

enum { VARIANTS = 3, MOST_REMARKS = 8, A_CROWD = 3, A_HOARD = 12 };

// By stars.
static const char *const JUDGEMENTS[4][VARIANTS] = {
    {LINE("I have seen brighter potatoes."), LINE("Time is up, and I am still in the dark."),
     LINE("A bold idea: a lantern that is mostly not there.")},
    {LINE("It glows, I grant you. So does a worm."),
     LINE("It will do for the cupboard under the stairs."),
     LINE("Adequate. I shall flutter at it briefly.")},
    {LINE("Handsome. I would circle it twice."),
     LINE("A good glow. I have singed a wing on worse."),
     LINE("Very nearly dazzling. Do not let it go to your head.")},
    {LINE("Oh! I may have to fly round it all night."),
     LINE("Magnificent. The moon will be furious."),
     LINE("Now that is a lantern. Hang it highest.")}};

static const struct {
    const char *kind, *remark;
} REMARKS[] = {
    {"cat", LINE("The cat says that it meant to be there.")},
    {"tabby", LINE("The cat says that it meant to be there.")},
    {"dog", LINE("There is a dog on it, having the best day of its life.")},
    {"cow", LINE("It moos. I did not ask for it to moo.")},
    {"sheep", LINE("Wool! You do know the way to a moth's heart.")},
    {"sock", LINE("A sock! I shall have that for supper.")},
    {"yarn", LINE("Wool! You do know the way to a moth's heart.")},
    {"person", LINE("Somebody in there is asking for the manager.")},
    {"hen", LINE("I believe that a hen has begun to lay on it.")},
    {"mouse", LINE("A mouse is peering out. Do not make eye contact.")},
    {"butterfly", LINE("And you have caught my cousin. She will dine out on this.")},
    {"bulb", LINE("Is that a light bulb? Leave us alone for a moment.")},
    {"street-lamp", LINE("That street lamp and I were once very close.")},
    {"lighthouse", LINE("A lighthouse. I have gone quite weak at all six knees.")},
    {"cheese", LINE("One smells the cheese well before one sees the light.")},
    {"cactus", LINE("A cactus. I shall admire it from over here.")},
    {"alarm-clock", LINE("It is ticking. Lanterns ought not to tick.")},
    {"gnome", LINE("The gnome is still smiling. I do not trust it.")},
    {"birthday-cake", LINE("Somebody is going to have a very quiet birthday.")},
    {"police-car", LINE("The police are here. In it, I mean.")},
    {"house", LINE("I hope that they had finished their dinner.")},
    {"rubber-duck", LINE("It squeaks as it turns. That will be the duck.")},
};

typedef struct {
    char text[200];
} HostLine;

static const char *name_of(const Sim *sim, int kind, int count, Language language) {
    return kind_name(&sim->level->kinds.items[kind], count, language);
}

static HostLine judge_loss(const Sim *sim, Language language) {
    HostLine line;
    const char *touched =
        sim->decider == NO_PROP ? "" : kind_name(sim_kind_of(sim, sim->decider), 1, language);
    if (missions_type(sim) == MISSION_AVOID)
        snprintf(line.text, sizeof line.text, SAY("%s! I did say. I distinctly said."), touched);
    else if (missions_type(sim) == MISSION_BIGGEST)
        snprintf(line.text, sizeof line.text, SAY("%s? I asked you to be daring."), touched);
    else if (missions_have_rival(sim))
        text_copy(line.text, sizeof line.text, SAY("Beaten to it! And it has never had a lesson."));
    else
        text_copy(line.text, sizeof line.text,
                  missions_type(sim) == MISSION_FEW
                      ? SAY("Every pickup spent, and so little to show.")
                  : sim_counted_diameter(sim, sim_leader(sim)) > sim->rules.goal_diameter_m
                      ? SAY("Too big. It will never go through the door.")
                      : SAY("Too small. I could wear it as a button."));
    return line;
}

static HostLine judge(const Sim *sim, int variant, Language language) {
    if (sim->outcome == OUTCOME_LOST)
        return judge_loss(sim, language);
    int stars = sim->outcome != OUTCOME_WON ? 0
                : missions_are_scored(sim)  ? missions_stars(sim)
                                            : 2;
    HostLine line;
    text_copy(line.text, sizeof line.text, SAY(JUDGEMENTS[stars][variant % VARIANTS]));
    return line;
}

// All that she could truly say of a ball, largest things first. Returns how many there are.
static int gather_remarks(const Sim *sim, const int *counts, Language language,
                          HostLine remarks[MOST_REMARKS]) {
    int found = 0, alive = 0, commonest = -1, largest = -1;
    for (int rung = sim->ladder.count - 1; rung >= 0; rung--) {
        int kind = sim->ladder.items[rung];
        if (counts[kind] == 0)
            continue;
        largest = largest < 0 ? kind : largest;
        commonest = commonest < 0 || counts[kind] > counts[commonest] ? kind : commonest;
        alive += sim->level->kinds.items[kind].creature.speed > 0 ? counts[kind] : 0;
        for (int i = 0; i < COUNT_OF(REMARKS) && found < MOST_REMARKS - 3; i++) {
            if (strcmp(REMARKS[i].kind, sim->level->kinds.items[kind].id) == 0)
                text_copy(remarks[found++].text, sizeof remarks->text, SAY(REMARKS[i].remark));
        }
    }
    if (alive >= A_CROWD)
        snprintf(remarks[found++].text, sizeof remarks->text,
                 SAY("It is wriggling. I count %d passengers."), alive);
    if (commonest >= 0 && counts[commonest] >= A_HOARD)
        snprintf(remarks[found++].text, sizeof remarks->text,
                 SAY("%s: %d of them. I counted twice, to be polite."),
                 name_of(sim, commonest, counts[commonest], language), counts[commonest]);
    if (largest >= 0 && found < 2)
        snprintf(remarks[found++].text, sizeof remarks->text,
                 SAY("%s: the best bit. Turn that side to the front."),
                 name_of(sim, largest, counts[largest], language));
    if (found == 0)
        text_copy(remarks[found++].text, sizeof remarks->text,
                  SAY("There is nothing on it. How very modern."));
    return found;
}

Speech host_verdict(const Sim *sim, Language language) {
    const Ball *ball = sim_leader(sim);
    int *counts = memory_zeroed((size_t)sim->level->kinds.count + 1, sizeof *counts);
    for (int prop = ball->newest_prop; prop != NO_PROP; prop = sim->props.items[prop].stuck_before)
        counts[sim->props.items[prop].placement.kind]++;
    HostLine remarks[MOST_REMARKS];
    int remark_count = gather_remarks(sim, counts, language, remarks);
    free(counts);

    // The round itself chooses among her lines, so every screen and a replay agree.
    char both[2 * sizeof(HostLine)];
    snprintf(both, sizeof both, "%s\n%s", judge(sim, sim->tick + ball->picked_count, language).text,
             remarks[ball->picked_count % remark_count].text);
    Speech speech;
    text_copy(speech.text, sizeof speech.text, both);
    return speech;
}

static const char *says_in_menu(const Lobby *lobby, const Level *level) {
    if (lobby->page == LOBBY_BRIEFING)
        return level->mood.brief ? level->mood.brief : "";
    if (lobby->page == LOBBY_REPLAYS && lobby->cannot_watch)
        return LINE("That one will not play any more.\nIts result stands. I remember it well.");
    if ((lobby->page == LOBBY_REPLAYS || lobby->page == LOBBY_LANTERNS) &&
        lobby->keepsakes.count == 0)
        return LINE("Nothing here yet.\nFinish a round, and I shall keep your best.");
    return "";
}

Speech host_speech(const Session *session, Language language) {
    const Sim *sim = session->round.sim;
    Speech speech = {""};
    if (session_shows_lobby(session))
        text_copy(speech.text, sizeof speech.text, SAY(says_in_menu(session->lobby, sim->level)));
    else if (session->phase == PHASE_TITLE && sim->level->mood.brief)
        text_copy(speech.text, sizeof speech.text, SAY(sim->level->mood.brief));
    else if (session->phase == PHASE_RESULT && sim->outcome != OUTCOME_PLAYING &&
             !places_are_shared(session) && !session->mode->runs_itself)
        speech = host_verdict(sim, language);
    return speech;
}
