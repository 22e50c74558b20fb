#pragma once

#include "editor/plugins/textures/surface_commands.h"

#include <QWidget>

class QGridLayout;
class QLabel;
class QLineEdit;

namespace trichord {

class FieldNote;

/// The texture numbers of the selected faces, and buttons that fit, align and flip them.
class SurfacePanel : public QWidget {
public:
    explicit SurfacePanel(EditorContext& context);

protected:
    void showEvent(QShowEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Shift U and V, scale U and V, and rotation.
    static constexpr std::size_t kNumbers = 5;

    void addNumbers(QGridLayout& grid);
    void addCommands(QGridLayout& grid);
    void refresh();
    void takeTyped(std::size_t number);
    /// Adds to each face's own value.
    void step(std::size_t number, double steps);
    void fit();
    void report(const Result<>& result);

    Workspace& m_workspace;
    QLabel* m_heading;
    QWidget* m_controls;
    std::array<QLineEdit*, kNumbers> m_numbers{};
    std::array<QLineEdit*, 2> m_repeats{};
    FieldNote* m_note;
    std::vector<Registration> m_connections;
};

} // namespace trichord
