#include "planner/paths/course.h"

#include "sim/elements.h"

static const float ALTAR_TOLL_R = 200, BERTH_R = 3, BERTH_SLACK = 0.9f;
enum { MOST_WORK = 4000000, STEPS_A_LANDMARK = 4 };

static Feature feature_of(const Sim *sim, int landmark) {
    return sim->landmarks.items[landmark].feature;
}

static bool is_sighted(const Sightings *sightings, int landmark) {
    LIST_EACH (sighting, *sightings) {
        if (sighting->landmark == landmark)
            return true;
    }
    return false;
}

void course_note(Sightings *sightings, const Survey *survey) {
    const Walker *walker = &survey->graph->walker;
    vec3s centre = survey->graph->spots.items[survey->spot].perch.centre;
    for (int i = 0; i < walker->sim->landmarks.count; i++) {
        if (!walker->sim->landmarks.items[i].opened &&
            elements_touches(walker->sim, i, centre, walker->radius_m) && !is_sighted(sightings, i))
            LIST_PUSH(*sightings, (Sighting){i, survey->spot});
    }
}

static const Sighting *first_like(const Sightings *sightings, const Sim *sim, Feature wanted) {
    LIST_EACH (sighting, *sightings) {
        Feature feature = feature_of(sim, sighting->landmark);
        if (feature.role == wanted.role && feature.element == wanted.element)
            return sighting;
    }
    return NULL;
}

const Sighting *course_choose(const Sightings *sightings, const Sim *sim, Element element,
                              bool saw_all) {
    const Sighting *chosen =
        first_like(sightings, sim, (Feature){FEATURE_FINISH, .element = ELEMENT_NEUTRAL});
    if (!chosen && element != ELEMENT_AIR)
        chosen = first_like(sightings, sim, (Feature){FEATURE_BARRIER, .element = element});
    if (chosen || !saw_all)
        return chosen;
    // An updraught is never used up, so air comes last.
    LIST_EACH (sighting, *sightings) {
        Feature altar = feature_of(sim, sighting->landmark);
        if (altar.role != FEATURE_ALTAR || altar.element == element ||
            !first_like(sightings, sim, (Feature){FEATURE_BARRIER, .element = altar.element}))
            continue;
        if (altar.element != ELEMENT_AIR)
            return sighting;
        chosen = chosen ? chosen : sighting;
    }
    return chosen;
}

static int other_altar_at(const GroundGraph *graph, const GroundGraphSpot *spot, Element element,
                          float radius_m) {
    const Sim *sim = graph->walker.sim;
    for (int i = 0; i < sim->landmarks.count; i++) {
        if (feature_of(sim, i).role == FEATURE_ALTAR && feature_of(sim, i).element != element &&
            elements_touches(sim, i, spot->perch.centre, radius_m))
            return i;
    }
    return NO_LANDMARK;
}

bool course_changes_element(const GroundGraph *graph, const GroundGraphSpot *spot,
                            Element element) {
    return other_altar_at(graph, spot, element, graph->walker.radius_m) != NO_LANDMARK;
}

// From the nearest altar that would change the ball, up to a wide berth.
static float berth_m(const Sim *sim, const Ball *ball, vec3s centre, int wanted) {
    float least_m = BERTH_R * ball->radius_m;
    for (int i = 0; i < sim->landmarks.count; i++) {
        Feature feature = feature_of(sim, i);
        if (i != wanted && feature.role == FEATURE_ALTAR && feature.element != ball->element)
            least_m =
                fminf(least_m, glms_vec3_distance(elements_nearest_point(sim, i, centre), centre));
    }
    return least_m;
}

bool course_skirts_altar(const Sim *sim, const Ball *ball, vec3s centre) {
    return berth_m(sim, ball, centre, NO_LANDMARK) < BERTH_R * ball->radius_m;
}

bool course_has_safe_run(const Sim *sim, const Ball *ball, vec3s to, int wanted) {
    vec3s from = ball->pose.position;
    float least_m =
        BERTH_SLACK * fminf(berth_m(sim, ball, from, wanted), berth_m(sim, ball, to, wanted));
    int samples = sim->landmarks.count ? (int)(glms_vec3_distance(from, to) / ball->radius_m) : 0;
    for (int i = 1; i < samples; i++) {
        if (berth_m(sim, ball, glms_vec3_lerp(from, to, (float)i / (float)samples), wanted) <
            least_m)
            return false;
    }
    return true;
}

typedef struct {
    Sim *sim;
    GroundGraph graph;
    Survey survey;
    Sightings sightings;
} Scout;

static bool wants_none(const void *context, int prop) {
    (void)context, (void)prop;
    return false;
}

static float toll_m(const void *context, const GroundGraphSpot *spot) {
    const Scout *scout = context;
    return course_changes_element(&scout->graph, spot, scout->sim->balls[0].element)
               ? ALTAR_TOLL_R * scout->graph.walker.radius_m
               : 0;
}

// Where the only way there leads over another altar, the ball gets only as far as that.
static Sighting as_far_as_it_gets(const Scout *scout, Sighting goal) {
    for (int spot = goal.spot; spot != NO_SPOT;
         spot = scout->survey.reaches.items[spot].came_from) {
        int altar = other_altar_at(&scout->graph, &scout->graph.spots.items[spot],
                                   scout->sim->balls[0].element, scout->graph.walker.radius_m);
        goal = altar == NO_LANDMARK ? goal : (Sighting){altar, spot};
    }
    return goal;
}

static const Sighting *look_for_next(Scout *scout, vec3s from, double volume_m3) {
    ground_graph_reset(&scout->graph, scout->sim, volume_m3);
    survey_begin(&scout->survey, &scout->graph, ground_graph_enter(&scout->graph, from),
                 (SurveyQuery){0, wants_none, toll_m, scout, false});
    scout->sightings.count = 0;
    const Sighting *next = NULL;
    for (bool goes_on = true; goes_on && !next;) {
        goes_on = scout->graph.walker.work < MOST_WORK && survey_step(&scout->survey);
        if (goes_on)
            course_note(&scout->sightings, &scout->survey);
        next = course_choose(&scout->sightings, scout->sim, scout->sim->balls[0].element, !goes_on);
    }
    return next;
}

CourseVerdict course_run(Sim *spare, double volume_m3) {
    Scout scout = {.sim = spare};
    Ball *ball = &spare->balls[0];
    elements_give(ball, ELEMENT_NEUTRAL);
    vec3s at = v3_along(spare->start, V3_UP, (float)sphere_diameter(volume_m3) / 2);
    CourseVerdict verdict = {false, NO_LANDMARK};
    bool was_air = false;
    for (int step = 0; step <= STEPS_A_LANDMARK * spare->landmarks.count && !verdict.finished;
         step++) {
        const Sighting *next = look_for_next(&scout, at, volume_m3);
        if (!next)
            break;
        Sighting reached = as_far_as_it_gets(&scout, *next);
        Feature feature = feature_of(spare, reached.landmark);
        at = scout.graph.spots.items[reached.spot].perch.centre;
        verdict.finished = feature.role == FEATURE_FINISH;
        if (feature.role == FEATURE_ALTAR)
            elements_give(ball, feature.element);
        was_air |= ball->element == ELEMENT_AIR;
        if (feature.role == FEATURE_BARRIER)
            elements_open(spare, reached.landmark);
    }
    LIST_EACH (sighting, scout.sightings) {
        Feature feature = feature_of(spare, sighting->landmark);
        if (feature.role == FEATURE_BARRIER && !(was_air && feature.element == ELEMENT_AIR))
            verdict.blocked_by = sighting->landmark;
    }
    elements_give(ball, was_air ? ELEMENT_AIR : ELEMENT_NEUTRAL);
    ground_graph_destroy(&scout.graph);
    survey_destroy(&scout.survey);
    LIST_FREE(scout.sightings);
    return verdict;
}
