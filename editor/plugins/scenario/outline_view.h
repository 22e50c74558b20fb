#pragma once

#include "editor/api/panel_parts.h"
#include "editor/plugins/scenario/outline.h"

#include <QTreeWidget>

namespace trichord {

/// Shows outline lines, and makes a line's children only while it is open, since a flight has thousands of cues.
class OutlineView : public HintedView<QTreeWidget> {
public:
    using LinesUnder = std::function<std::vector<OutlineLine>(const std::string& path)>;
    using Edited = std::function<void(const OutlineLine& line, const std::string& text)>;

    OutlineView(LinesUnder linesUnder, Edited edited);

    /// Brings the lines up to date, and keeps what is open and current.
    void refresh();
    /// Opens the line at that path and all above it, and makes it current.
    void reveal(const std::string& path);
    /// Null if there is none.
    [[nodiscard]] const OutlineLine* currentLine() const;

private:
    void refreshUnder(QTreeWidgetItem& parent, const std::string& path);

    LinesUnder m_linesUnder;
    Edited m_edited;
};

} // namespace trichord
