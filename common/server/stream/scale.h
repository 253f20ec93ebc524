// Cuts a phone's picture from the middle of the window's, or of its region of that.
#pragma once

#include "protocol/picture.h"
#include "server/server.h"

// The result has the view's shape, and its size unless that would enlarge the window's pixels or
// pass WIRE_MAX_PICTURE_SIDE; that size is then multiplied by `shrink`.
ServerFit scale_fit(ServerRegion whole, WireView view, float shrink);
// The whole picture, where `region` is no part of it.
ServerRegion scale_region(ServerPicture window, ServerRegion region);
// The result lies in `room`, or in the window's own pixels where they need no scaling.
PixelRows scale_to_view(ServerPicture window, ServerRegion region, WireView view, float shrink,
                        WireBytes *room);
