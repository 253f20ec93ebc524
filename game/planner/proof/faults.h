// Slips in placing things: props that float or overlap, and a ball with no proper place to start.
// Tolerances go with the size of the ball or of the prop, whichever is larger.
#pragma once

#include "sim/state.h"

typedef enum { FAULT_FLOATS, FAULT_IN_SCENERY, FAULT_IN_PROP } FaultType;

typedef struct {
    FaultType type;
    int prop;       // NO_PROP for the ball, which floats only where nothing at all is below it
    float amount_m; // of the drop, INFINITY with nothing to land on; or of the overlap, at least
} Fault;

// Starts zeroed.
typedef struct {
    LIST(Fault) list; // the ball's, then by prop; one for each at most
    int unchecked;    // props left once the work allowed was spent, as on a heap in one spot
} Faults;

// `sim` is a round that has not begun. It is only read.
void faults_find(Faults *faults, const Sim *sim);
void faults_destroy(Faults *faults);
