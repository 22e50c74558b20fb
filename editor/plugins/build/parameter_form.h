#pragma once

#include "core/schema/schema.h"

#include <QWidget>

#include <functional>

namespace trichord {

/// A row with an editor for each field of a schema. Each is named after its field.
class ParameterForm : public QWidget {
public:
    /// `changed` gets every field's value, in the schema's order, after each one that the user sets.
    ParameterForm(const Schema& schema, const ValueRecord& values, std::function<void(const ValueRecord&)> changed);

private:
    [[nodiscard]] QWidget* editorFor(const Field& field, std::size_t index);
    void set(std::size_t index, Value value);

    ValueRecord m_values;
    std::function<void(const ValueRecord&)> m_changed;
};

/// "spiral_stairs" as "Spiral stairs".
[[nodiscard]] QString spokenName(const std::string& name);

} // namespace trichord
