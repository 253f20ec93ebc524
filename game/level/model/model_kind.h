// Kinds that come from model files. docs/models.md describes their keys.
#pragma once

#include "level/model/model_cache.h"

#define MODEL_KIND_KEYS "model height node alone stretch rotate solid sets clip"

// Fills in the figurine, the collider and the measurements. `scale` is the level's.
bool model_kind_read(ModelCache *cache, Node definition, double scale, Kind *kind);

// Opens a document whose one kind is the whole of this model file, named after it.
bool model_kind_document(Document *document, const char *path, Error *error);

// Gives a model that is scenery its shell, unless it has one. Other kinds are left alone.
void model_kind_make_shell(Level *level, Kind *kind);
// Once the level is placed: gives scenery its shells and hollow props their hulls, and warns of
// sizes that look like the wrong units.
void model_kind_finish(ModelCache *cache);
