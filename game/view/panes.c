#include "view/panes.h"

#include "play/places.h"
#include "sim/outcome.h"

Panes panes_of(const Session *session, int width, int height) {
    const Sim *sim = session->round.sim;
    Panes panes = {0};
    panes.count = places_on_show(session, panes.places);
    if (session->phase == PHASE_RESULT)
        panes.places[0] = (int)(sim_leader(sim) - sim->balls);
    if (session->phase == PHASE_RESULT || session->phase == PHASE_TITLE ||
        session_shows_lobby(session))
        panes.count = 1;
    int columns = panes.count > 2 || (panes.count == 2 && width >= height) ? 2 : 1;
    int rows = (panes.count + columns - 1) / columns;
    for (int i = 0; i < panes.count; i++) {
        int column = i % columns, row = rows - 1 - i / columns;
        int left = column * width / columns, foot = row * height / rows;
        int across = (column + 1) * width / columns - left, up = (row + 1) * height / rows - foot;
        panes.viewports[i] = (Viewport){left, foot, across > 0 ? across : 1, up > 0 ? up : 1};
    }
    return panes;
}

Viewport panes_find(const Panes *panes, int place) {
    for (int i = 1; i < panes->count; i++) {
        if (panes->places[i] == place)
            return panes->viewports[i];
    }
    return panes->viewports[0];
}
