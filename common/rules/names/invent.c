// Ready-made names: a kind word and a creature. Any pair is short enough to be typed again.
#include "rules/names/names.h"

#include "core/memory.h"
#include "core/text.h"

#include <stdio.h>
#include <string.h>

// No word for a colour of skin, a body's shape or a mind's speed, and no animal that is an insult.
// A catalogue gives lists of its own, of any length.
static const char WORDS[] = "Sunny Brave Merry Jolly Lucky Happy Bouncy Breezy Bright Bubbly "
                            "Calm Cheery Clever Cosmic Cosy Curious Dancing Dapper Daring Dashing "
                            "Eager Epic Fancy Fluffy Flying Gallant Gentle Glowing Golden Grand "
                            "Groovy Hopping Humming Jazzy Joyful Kind Lively Lunar Magic Mellow "
                            "Mighty Minty Nifty Nimble Noble Peppy Plucky Polite Rapid Rolling "
                            "Royal Shiny Silver Singing Smiling Snappy Snowy Sparkly Speedy Starry "
                            "Super Swift Witty Zippy";

static const char CREATURES[] =
    "Otter Panda Koala Penguin Puffin Robin Owl Falcon Eagle Sparrow "
    "Finch Wren Swan Heron Toucan Parrot Pelican Flamingo Dolphin Seal "
    "Narwhal Turtle Octopus Starfish Seahorse Salmon Gecko Newt Dragon Unicorn "
    "Phoenix Griffin Tiger Lion Lynx Leopard Cheetah Jaguar Ocelot Fox "
    "Wolf Badger Rabbit Hare Hamster Squirrel Chipmunk Hedgehog Alpaca Llama "
    "Zebra Giraffe Gazelle Reindeer Pony Wombat Quokka Wallaby Meerkat Ladybird "
    "Firefly Cricket Corgi Beagle";

static Name pick_word(Random *random, const char *words) {
    int count = 1;
    for (const char *c = words; *c; c++)
        count += *c == ' ';
    for (int skipped = random_below(random, count); skipped > 0; skipped--)
        words += strcspn(words, " ") + 1;
    Name word;
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(words, " "), words);
    return word;
}

Name names_invent(Random *random, Language language) {
    Name word = pick_word(random, i18n_text(WORDS, language));
    Name creature = pick_word(random, i18n_text(CREATURES, language));
    char both[2 * sizeof word.text];
    snprintf(both, sizeof both, i18n_text("%1$s %2$s", language), word.text, creature.text);
    Name name = {{0}};
    text_copy(name.text, sizeof name.text, both);
    return name;
}
