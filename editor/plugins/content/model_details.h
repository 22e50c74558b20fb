#pragma once

#include "editor/api/scene_view.h"

#include <QTreeWidget>

namespace trichord {

/// One model, with an arrow ahead and the sphere that its row collides as.
class ModelPreview : public OrbitView {
public:
    explicit ModelPreview(EditorContext& context);

    void setModel(std::optional<ModelInstance> instance);

protected:
    void compose(Frame& frame, Scene& scene) override;
    void paintOver(QPainter& painter) override;

private:
    ModelLibrary& m_library;
    std::optional<ModelInstance> m_instance;
    QString m_note;
};

/// A model's faults, counts, bounds and parts.
class ModelFacts : public QTreeWidget {
public:
    /// Holds the name of the part that an item stands for.
    static constexpr int kPartRole = Qt::UserRole;

    ModelFacts();

    /// Null while it is being read.
    void describeModel(const LoadedModel* model);
};

} // namespace trichord
