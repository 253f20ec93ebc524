// What a model has that the game does not show. All of it is named in one warning.
#pragma once

// Such as "normalTexture". A name counts once.
void unshown_add(const char *name);
void unshown_warn(void);
