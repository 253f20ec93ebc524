// A line of text on a plate, rendered again only when the text changes.
#pragma once

#include "i18n/figures.h"
#include "i18n/i18n.h"
#include "paint.h"

#include <SDL_ttf.h>
#include <stdbool.h>

// Starts zeroed.
typedef struct {
    char text[256];
    SDL_Texture *texture;
    int width, height;
} Label;

// The first of the system's languages that there is a catalogue for.
Language label_language(void);
const char *label_say(const char *english) __attribute__((format_arg(1)));
#define SAY(english) label_say(english)

// Starts zeroed.
typedef struct {
    struct _FcConfig *config; // NOLINT(bugprone-reserved-identifier): fontconfig's own tag
    TTF_Font *usual;          // the game's rounded font, or whatever stands in for it
    TTF_Font *spare; // for the last text with letters that it lacks, such as a visitor's name
} LabelFonts;

// Fails on a machine with no font.
bool label_open_fonts(LabelFonts *fonts);
void label_close_fonts(LabelFonts *fonts);

void label_set(Label *label, SDL_Renderer *renderer, LabelFonts *fonts, const char *text);
// The middle of `room`, no wider than the text needs.
SDL_FRect label_snug(const Label *label, SDL_FRect room);
// The text shrinks to fit the plate.
void label_draw(const Label *label, const Paint *paint, SDL_FRect plate, SDL_Color colour);
void label_draw_bare(const Label *label, const Paint *paint, SDL_FRect plate);
void label_destroy(Label *label);
