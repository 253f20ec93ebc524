// Ready-made names: a kind word and a creature. Any pair is short enough to be typed again.
#include "rules/names/names.h"

#include "core/memory.h"

#include <stdio.h>

// No word for a colour of skin, a body's shape or a mind's speed, and no animal that is an insult.
static const char *const ENGLISH_WORDS[] = {
    "Sunny",   "Brave",   "Merry",  "Jolly",   "Lucky",  "Happy",   "Bouncy",  "Breezy",
    "Bright",  "Bubbly",  "Calm",   "Cheery",  "Clever", "Cosmic",  "Cosy",    "Curious",
    "Dancing", "Dapper",  "Daring", "Dashing", "Eager",  "Epic",    "Fancy",   "Fluffy",
    "Flying",  "Gallant", "Gentle", "Glowing", "Golden", "Grand",   "Groovy",  "Hopping",
    "Humming", "Jazzy",   "Joyful", "Kind",    "Lively", "Lunar",   "Magic",   "Mellow",
    "Mighty",  "Minty",   "Nifty",  "Nimble",  "Noble",  "Peppy",   "Plucky",  "Polite",
    "Rapid",   "Rolling", "Royal",  "Shiny",   "Silver", "Singing", "Smiling", "Snappy",
    "Snowy",   "Sparkly", "Speedy", "Starry",  "Super",  "Swift",   "Witty",   "Zippy",
};

static const char *const ENGLISH_CREATURES[] = {
    "Otter",    "Panda",    "Koala",   "Penguin",  "Puffin",  "Robin",    "Owl",      "Falcon",
    "Eagle",    "Sparrow",  "Finch",   "Wren",     "Swan",    "Heron",    "Toucan",   "Parrot",
    "Pelican",  "Flamingo", "Dolphin", "Seal",     "Narwhal", "Turtle",   "Octopus",  "Starfish",
    "Seahorse", "Salmon",   "Gecko",   "Newt",     "Dragon",  "Unicorn",  "Phoenix",  "Griffin",
    "Tiger",    "Lion",     "Lynx",    "Leopard",  "Cheetah", "Jaguar",   "Ocelot",   "Fox",
    "Wolf",     "Badger",   "Rabbit",  "Hare",     "Hamster", "Squirrel", "Chipmunk", "Hedgehog",
    "Alpaca",   "Llama",    "Zebra",   "Giraffe",  "Gazelle", "Reindeer", "Pony",     "Wombat",
    "Quokka",   "Wallaby",  "Meerkat", "Ladybird", "Firefly", "Cricket",  "Corgi",    "Beagle",
};

static const char *const JAPANESE_WORDS[] = {
    "げんきな", "ゆかいな", "すてきな", "やさしい", "たのしい", "かしこい", "あかるい", "ようきな",
    "おしゃれ", "ごきげん", "にこにこ", "わくわく", "きらきら", "ぴかぴか", "ふわふわ", "ころころ",
    "るんるん", "うきうき", "すいすい", "ぽかぽか", "もふもふ", "のびのび", "すくすく", "いきいき",
    "ほのぼの", "さわやか", "なかよし", "はりきり", "ひらめき", "ときめき", "しあわせ", "ほほえみ",
    "まほうの", "にじいろ", "そらいろ", "きんいろ", "ぎんいろ", "はるかぜ", "そよかぜ", "あおぞら",
    "ほしぞら", "ひだまり", "そらとぶ", "うたう",   "おどる",   "はずむ",   "かがやく", "たびする",
};

static const char *const JAPANESE_CREATURES[] = {
    "ラッコ",     "パンダ",   "コアラ",     "ペンギン", "フクロウ",   "ハヤブサ",   "スズメ",
    "ツバメ",     "ヒバリ",   "メジロ",     "カモメ",   "インコ",     "ペリカン",   "フラミンゴ",
    "イルカ",     "アザラシ", "アシカ",     "シャチ",   "ウミガメ",   "メダカ",     "クマノミ",
    "クリオネ",   "ドラゴン", "ユニコーン", "ペガサス", "トラ",       "ライオン",   "チーター",
    "ヒョウ",     "キツネ",   "オオカミ",   "ウサギ",   "ハムスター", "リス",       "モモンガ",
    "ハリネズミ", "アルパカ", "シマウマ",   "キリン",   "トナカイ",   "ポニー",     "カワウソ",
    "カピバラ",   "シロクマ", "ミツバチ",   "ホタル",   "コーギー",   "カンガルー",
};

#define ONE_OF(words) (words)[random_below(random, COUNT_OF(words))]

Name names_invent(Random *random, bool in_japanese) {
    const char *word = in_japanese ? ONE_OF(JAPANESE_WORDS) : ONE_OF(ENGLISH_WORDS);
    const char *creature = in_japanese ? ONE_OF(JAPANESE_CREATURES) : ONE_OF(ENGLISH_CREATURES);
    Name name = {{0}};
    snprintf(name.text, sizeof name.text, "%s%s%s", word, in_japanese ? "" : " ", creature);
    return name;
}
