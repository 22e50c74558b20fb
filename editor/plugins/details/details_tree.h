#pragma once

#include "editor/api/editor_context.h"
#include "editor/plugins/details/details_model.h"

#include <QTreeView>

namespace trichord {

/// The view of a `DetailsModel`: categories that fold, a search, and what clicks, drags and keys do to its lines.
class DetailsTree : public QTreeView {
public:
    DetailsTree(EditorContext& context, DetailsModel* model);

    /// After the model's refresh.
    void arrange();
    /// For another object: lists are open, and structs unless they are at their defaults.
    void openUp();
    void search(const QString& text);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const override;

private:
    void activate(const QModelIndex& index);
    void moveItem(const QModelIndex& index, int by);
    void chooseColour(const QPersistentModelIndex& index);
    void goTo(const RowUse& use);
    [[nodiscard]] bool isFound(const QModelIndex& index) const;

    EditorContext& m_context;
    DetailsModel* m_model;
    QString m_search;
    std::set<QString> m_folded;
};

} // namespace trichord
