#pragma once

#include "core/model/model_asset.h"

#include <span>

namespace trichord {

inline constexpr std::string_view kBuiltInPrefix = "builtin:";

struct BuiltInModel {
    /// What a row's `model.file` calls it, such as "builtin:drone".
    std::string name;
    /// What it was made for, such as "robot". Any row may use any.
    std::string kind;
    std::shared_ptr<const ModelAsset> asset;
};

[[nodiscard]] std::span<const BuiltInModel> builtInModels();
/// Whether it begins with the prefix, even if there is no such model.
[[nodiscard]] bool isBuiltInName(std::string_view name);
/// Ignores case. The error lists the names.
[[nodiscard]] Result<std::shared_ptr<const ModelAsset>> findBuiltInModel(std::string_view name);

} // namespace trichord
