#pragma once

#include "importers/models/model_file.h"
#include "importers/models/raw_model.h"

namespace trichord {

/// Applies an MD3's skin, and finds and decodes each part's texture. `loaded` has the model's file, and gains the
/// warnings and the files that were read.
void attachTextures(RawModel& raw, LoadedModel& loaded);

} // namespace trichord
