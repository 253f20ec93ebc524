// From a 3MF package to a reply.
#pragma once

#include "core/file.h"

void package_send(FileData data);
