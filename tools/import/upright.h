// A phone saves a photo as its sensor saw it, with a note of how it was held.
#pragma once

#include "core/file.h"
#include "level/model/image.h"

// `image` as viewers show it, where `file` is a JPEG with such a note. Frees what it replaces.
Image upright_photo(FileData file, Image image);
