// A labelled contact sheet of kinds.
#pragma once

#include "base/options.h"
#include "render/canvas.h"
#include "render/scene.h"
#include "render/target.h"

// The size of picture that suits so many kinds.
OptionSize sheet_size(const Level *kinds);

void sheet_draw(const Level *kinds, Scene *scene, Canvas *canvas, const Target *target,
                float heading_deg);
