#pragma once

#include "editor/plugins/sweep/sweeper.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QSpinBox;

namespace trichord {

/// What to vary, and over how many seeds and starting positions.
class SweepForm : public QWidget {
public:
    /// `subject` gives the scenario whose fields are offered.
    explicit SweepForm(std::function<Result<Scenario>()> subject);

    [[nodiscard]] SweepRequest request() const;
    /// Offers the scenario's fields again.
    void refreshChoices();
    /// Varies this field, unless the user has chosen one.
    void suggest(const CellAddress& cell);

private:
    struct AxisRow {
        QComboBox* path = nullptr;
        QLineEdit* values = nullptr;
    };

    void suggestValues(const AxisRow& row) const;

    std::function<Result<Scenario>()> m_subject;
    QStringList m_paths;
    QComboBox* m_kind;
    std::array<AxisRow, 2> m_axes;
    QSpinBox* m_seeds;
    QSpinBox* m_scatter;
    QSpinBox* m_reach;
    QSpinBox* m_spacing;
};

} // namespace trichord
