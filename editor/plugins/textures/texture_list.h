#pragma once

#include "editor/api/background_job.h"
#include "importers/wad/texture_loader.h"

#include <QAbstractListModel>
#include <QCache>
#include <QIcon>

namespace trichord {

struct Project;

struct TextureFilter {
    /// Each of its words must be in the name.
    QString search;
    /// Empty for all.
    std::string source;
    bool inUseOnly = false;
};

/// Every texture within a project's reach, those that its level uses but lacks, and the tool textures. A picture is
/// read in the background when a view first asks for it.
class TextureList : public QAbstractListModel {
public:
    static constexpr int kPictureSide = 64;
    /// True once the picture has been read.
    static constexpr int kPicturedRole = Qt::UserRole;

    using QAbstractListModel::QAbstractListModel;

    /// Lists the sources again, and forgets the pictures.
    void rescan(const Project& project);
    void show(const Level& level, const TextureFilter& filter);

    [[nodiscard]] const TextureIndex& sources() const { return m_index; }
    /// Ignores case. Invalid if it is not shown.
    [[nodiscard]] QModelIndex indexOf(std::string_view name) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    struct Picture {
        QIcon icon;
        /// Its size, or why it could not be read.
        QString facts;
    };

    [[nodiscard]] QIcon iconOf(const std::string& name) const;
    [[nodiscard]] QString describeTexture(const std::string& name) const;
    void readWanted();

    TextureIndex m_index;
    std::map<std::string, std::size_t> m_uses;
    std::vector<std::string> m_shown;
    mutable QCache<QString, Picture> m_pictures{2000};
    /// The last is read first, since the earlier ones may have scrolled away.
    mutable std::vector<std::string> m_wanted;
    mutable bool m_reading = false;
    BackgroundJob m_job;
};

} // namespace trichord
