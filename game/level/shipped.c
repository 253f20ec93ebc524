#include "level/shipped.h"

const ShippedLevel SHIPPED_LEVELS[SHIPPED_LEVEL_COUNT] = {
    {"desk", "The desk", "desk-3min"},       {"room", "The living room", "room-3min"},
    {"garden", "The garden", "garden-3min"}, {"town", "The town", "town-3min"},
    {"shrine", "The shrine", "shrine"},      {"world", "The world", "world-30min"}};

const char *const SHIPPED_CHAPTERS[SHIPPED_CHAPTER_COUNT] = {"A first glimmer", "Particular tastes",
                                                             "Out and about", "The small hours",
                                                             "Brighter than the moon"};

const ShippedMission SHIPPED_MISSIONS[SHIPPED_MISSION_COUNT] = {
    {"tea-time", "Tea time"},
    {"pocket-money", "Pocket money"},
    {"domino-dash", "Domino dash"},
    {"fruit-salad", "Fruit salad"},
    {"market-day", "Market day"},
    {"midnight-feast", "Midnight feast"},
    {"best-in-show", "Best in show"},
    {"fits-the-lamp", "Made to measure"},
    {"mind-the-hens", "Mind the hens"},
    {"lantern-walk", "The lantern walk"},
    {"fifty-toys", "Fifty toys"},
    {"flower-show", "The flower show"},
    {"ice-rink", "The ice rink"},
    {"pincushion", "The pincushion"},
    {"rush-hour", "Rush hour"},
    {"night-shift", "The night shift"},
    {"china-shop", "The china shop"},
    {"hill-farm", "Hill farm"},
    {"light-luggage", "Light luggage"},
    {"full-moon", "The full moon"},
    {"pinball", "Pinball"},
    {"house-hunting", "House hunting"},
    {"sleeping-cats", "Let sleeping cats lie"},
    {"harvest", "The harvest"},
    {"grand-lantern", "The grand lantern"},
};

Path shipped_mission_path(int mission) {
    return paths_shared(
        paths_format("assets/missions/%s.json", SHIPPED_MISSIONS[mission].key).text);
}
