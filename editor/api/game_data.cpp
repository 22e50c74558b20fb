#include "editor/api/game_data.h"

#include "core/entities/entity_edits.h"
#include "core/model/project_settings.h"
#include "editor/api/log.h"
#include "editor/api/workspace.h"
#include "importers/fgd/fgd_reader.h"
#include "importers/models/game_model.h"
#include "importers/pak/game_files.h"

namespace trichord {

GameData::GameData(Workspace& workspace, Log& log) : m_workspace(workspace), m_log(log), m_sources(sources()) {
    m_connections.push_back(workspace.opened.connect([this] {
        setCurrentTexture({});
        reload();
    }));
    for (Signal<>* signal : {&workspace.levelChanged, &workspace.tablesChanged}) {
        m_connections.push_back(signal->connect([this] {
            if (sources() != m_sources) {
                reload();
            }
        }));
    }
}

std::vector<std::string> GameData::sources() const {
    const Project& project = m_workspace.project();
    std::vector<std::string> paths = project.settings->fgdPaths;
    std::ranges::copy(project.settings->texturePaths, std::back_inserter(paths));
    if (const Entity* world = project.level.entities.find(hierarchyOf(project.level).world())) {
        paths.emplace_back(world->get("_tb_def"));
        paths.emplace_back(world->get("wad"));
    }
    return paths;
}

void GameData::reload() {
    Diagnostics diagnostics;
    m_sources = sources();
    m_definitions = loadEntityDefinitions(m_workspace.project(), diagnostics);
    m_files.reset();
    m_modelNames.clear();
    m_log.clear("Entities");
    m_log.add("Entities", diagnostics);
    definitionsChanged();
}

Box GameData::boundsOf(const Entity& entity) const {
    return entityBounds(entity, m_definitions);
}

const std::string& GameData::nameOfModel(const EntityModel& model) {
    const auto [found, isNew] =
        m_modelNames.try_emplace(std::to_string(model.skin) + ' ' + std::to_string(model.frame) + ' ' + model.path);
    if (isNew && !model.path.empty()) {
        m_files = m_files ? m_files : std::make_shared<const GameFiles>(m_workspace.project());
        found->second = gameModelName(*m_files, model);
    }
    return found->second;
}

void GameData::setCurrentTexture(std::string name) {
    if (name != m_texture) {
        m_texture = std::move(name);
        currentTextureChanged();
    }
}

} // namespace trichord
