#include "stand/likeness.h"

#include "core/memory.h"

// By the thing's longest side.
static const struct {
    double size_m;
    const char *english;
} THINGS[] = {
    {0, "As big as a grain of rice"},
    {0.015, "As big as a marble"},
    {0.04, "As big as a ping-pong ball"},
    {0.067, "As big as a tennis ball"},
    {0.09, "As big as an apple"},
    {0.12, "As big as a grapefruit"},
    {0.16, "As big as a melon"},
    {0.22, "As big as a football"},
    {0.27, "As big as a watermelon"},
    {0.33, "As big as a desk globe"},
    {0.4, "As big as a beach ball"},
    {0.5, "As big as a giant pumpkin"},
    {0.6, "As big as a car tyre"},
    {0.7, "As big as a bicycle wheel"},
    {0.85, "As big as a washing machine"},
    {1.0, "As big as an armchair"},
    {1.3, "As big as a bale of hay"},
    {1.7, "As big as a grown-up"},
    {2.2, "As big as a telephone box"},
    {3, "As big as an elephant"},
    {5, "As big as a giraffe"},
    {7.5, "As big as a house"},
    {11, "As big as a bus"},
    {17, "As big as a hot-air balloon"},
    {25, "As big as a blue whale"},
    {45, "As big as a castle"},
    {70, "As big as a jumbo jet"},
    {100, "As big as a Ferris wheel"},
    {300, "As big as a skyscraper"},
};

const char *likeness_of(double diameter_m, Language language) {
    int at = 0;
    while (at + 1 < COUNT_OF(THINGS) && THINGS[at + 1].size_m <= diameter_m)
        at++;
    return i18n_text(THINGS[at].english, language);
}
