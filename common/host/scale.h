// Cuts a phone's picture from the middle of the window's, or of its region of that.
#pragma once

#include "host/host.h"
#include "wire/picture.h"

// The result has the view's shape, and its size unless that would enlarge the window's pixels or
// pass WIRE_MAX_PICTURE_SIDE; that size is then multiplied by `shrink`.
void scale_to_view(HostPicture window, HostRegion region, WireView view, float shrink,
                   Picture *picture);
