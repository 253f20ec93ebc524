#include "client/wishes.h"

#include <string.h>

static const double REPEAT_S = 0.1;

bool wishes_add(Wishes *wishes, WireWishKind kind, const char *text, const WireStroke *stroke) {
    WireWish wish = {.kind = (uint8_t)kind, .stroke = stroke ? *stroke : (WireStroke){0}};
    size_t size = strnlen(text, sizeof wish.text - 1);
    while (size && (text[size] & 0xc0) == 0x80)
        size--;
    memcpy(wish.text, text, size);
    // Someone who hammers a button has still made one wish.
    const WireWish *last = wishes->count ? &wishes->list[wishes->count - 1] : NULL;
    if (last && !stroke && last->kind == wish.kind && strcmp(last->text, wish.text) == 0)
        return true;
    if (wishes->count == WISHES_MOST)
        return false;
    wishes->list[wishes->count++] = wish;
    return true;
}

void wishes_hear_welcome(Wishes *wishes, bool same_seat) {
    wishes->has_ticket = false;
    if (!same_seat)
        wishes->list[0].number = 0;
}

void wishes_hear_ticket(Wishes *wishes, uint32_t acted_on) {
    wishes->has_ticket = true;
    wishes->acted_on = acted_on;
    if (wishes->count && wishes->list[0].number && acted_on >= wishes->list[0].number)
        memmove(wishes->list, wishes->list + 1, (size_t)--wishes->count * sizeof *wishes->list);
}

const WireWish *wishes_due(Wishes *wishes, double now_s) {
    WireWish *first = &wishes->list[0];
    if (!wishes->count || !wishes->has_ticket ||
        (first->number && now_s - wishes->sent_s < REPEAT_S))
        return NULL;
    // Each time, as a restarted game may count from zero again.
    first->number = wishes->acted_on + 1;
    wishes->sent_s = now_s;
    return first;
}
