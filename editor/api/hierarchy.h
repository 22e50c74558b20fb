#pragma once

// Layers, groups and what they hold. Plugins have always found them through this header.
#include "core/document/selection.h"
#include "core/model/hierarchy.h"
