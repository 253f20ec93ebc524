// What queue.c, party.c and visitors.c ask of each other.
#pragma once

#include "rules/queue/queue.h"

void turns_enter(Queue *queue, QueuePhase phase, VisitorId current);
void turns_begin_round(Queue *queue, Visitor *player);
// Gives one who is called the ball.
void turns_admit(Queue *queue, Visitor *player);
// For one who has not answered a call.
void turns_pass_over(Queue *queue, Visitor *called);
void turns_cut_short(Queue *queue, Ending ending);

// A new name, no result and no place.
void visitors_start_afresh(Queue *queue, Visitor *visitor);

// Calls up to four, where the queue is long enough.
bool party_call(Queue *queue);
void party_answer(Queue *queue, Visitor *visitor);
void party_watch(Queue *queue, double elapsed_s);
// Takes a member out, unless they are the last in its call or its round.
bool party_let_go(Queue *queue, const Visitor *visitor);
void party_pass_over_absent(Queue *queue);
