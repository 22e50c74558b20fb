#pragma once

#include "editor/plugins/build/draw_tool.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QToolButton>

namespace trichord {

/// Shows and sets a draw tool's settings.
class DrawOptionsPanel : public QWidget {
public:
    DrawOptionsPanel(const CoreContext& core, DrawTool& tool);

protected:
    /// Plugins may have added builders since it was last seen.
    void showEvent(QShowEvent* event) override;

private:
    void change(FunctionRef<void(DrawSettings&)> set);
    void showSettings();

    const CoreContext& m_core;
    DrawTool& m_tool;
    QHBoxLayout* m_layout = new QHBoxLayout(this);
    QComboBox* m_shape = new QComboBox;
    QComboBox* m_upAxis = new QComboBox;
    QComboBox* m_turn = new QComboBox;
    QToolButton* m_add = new QToolButton;
    QToolButton* m_subtract = new QToolButton;
    QWidget* m_parameters = nullptr;
    std::string m_shownBuilder;
    Registration m_connection;
};

} // namespace trichord
