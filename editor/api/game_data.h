#pragma once

#include "core/entities/definitions.h"
#include "editor/api/headless/registration.h"

namespace trichord {

class GameFiles;
class Log;
class Workspace;

/// What the open project takes from a game: entity classes and their models. It is read when a project opens, and
/// again when the project names other files.
class GameData {
public:
    GameData(Workspace& workspace, Log& log);

    /// Ours, and those of the project's FGD files.
    [[nodiscard]] const EntityDefinitions& definitions() const { return m_definitions; }
    /// Of a point entity, in level space.
    [[nodiscard]] Box boundsOf(const Entity& entity) const;
    /// What `ModelLibrary` calls the model. Empty if it is out of reach.
    [[nodiscard]] const std::string& nameOfModel(const EntityModel& model);
    /// For after the files have changed on disk.
    void reload();
    Signal<> definitionsChanged;

    /// The texture that painting and new brushes use. Empty until one is chosen.
    [[nodiscard]] const std::string& currentTexture() const { return m_texture; }
    void setCurrentTexture(std::string name);
    Signal<> currentTextureChanged;

private:
    [[nodiscard]] std::vector<std::string> sources() const;

    Workspace& m_workspace;
    Log& m_log;
    EntityDefinitions m_definitions;
    std::vector<std::string> m_sources;
    /// Indexed when a model is first asked for.
    std::shared_ptr<const GameFiles> m_files;
    std::map<std::string, std::string> m_modelNames;
    std::string m_texture;
    std::vector<Registration> m_connections;
};

} // namespace trichord
