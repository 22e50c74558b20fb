#pragma once

#include "core/base/math.h"
#include "core/model/brush_geometry.h"
#include "core/sky/daylight.h"
#include "core/terrain/terrain.h"
#include "tests/gui/debugger_test.h"

#include <QAction>

namespace trichord::test {

class OutdoorsTest : public DebuggerTest {
public:
    /// Endless flat ground at z = 0, with the room's textures and none of its brushes but a red pad at the origin.
    void openPlain(const std::function<void(Level&)>& change = nullptr) {
        openRoom([&](Level& level) {
            level.brushes = {};
            level.add(boxBrush(level.worldspawn(), {{-256, -256, -16}, {256, 256, 2}}, "red"));
            level.add(Entity{{{"classname", "landscape"}, {"origin", "0 0 0"}}});
            if (change) {
                change(level);
            }
        });
    }

    void edit(const std::function<void(Level&)>& change) const {
        ASSERT_TRUE(workspace().document().edit("Test", [&](Project& draft) -> Result<> {
            change(draft.level);
            return {};
        }));
        waitForBuild();
    }

    void setKey(EntityId id, const char* key, const std::string& value) const {
        ASSERT_TRUE(workspace().editEntity(id, "Test", [&](Entity& entity) -> Result<> {
            entity.set(key, value);
            return {};
        }));
        waitForBuild();
    }
    void setWorldKey(const char* key, const std::string& value) const {
        setKey(workspace().level().worldspawn(), key, value);
    }

    /// A block with upright sides, 4,000 units square.
    void addButte(const Vec3& middle, float height) const {
        Landscape butte({41, 41, 100, 8000});
        butte.setHeights(butte.points(), std::vector(butte.points().size(), height));
        edit([&](Level& level) { addLandscape(level, "butte.dmf", butte, middle); });
    }

    void choose(const QString& id) const { action("outdoors." + id)->trigger(); }
    void look(const Vec3& from, const Vec3& toward) const {
        const Vec3 forward = glm::normalize(toward);
        context().view.setCamera(
            Camera::at(from, math::degrees(std::atan2(forward.y, forward.x)), math::degrees(std::asin(forward.z))));
    }

    [[nodiscard]] static Vec3 rgb(QColor colour) { return {colour.red(), colour.green(), colour.blue()}; }
    [[nodiscard]] static double brightness(QColor colour) { return qGray(colour.rgb()); }
    [[nodiscard]] QColor colourToward(const Vec3& direction) const {
        return colourAt(camera().position + direction * 1e5);
    }

    /// With TRICHORD_PICTURES set to a folder, keeps the picture there to be looked at.
    static QImage kept(QImage image, const QString& name) {
        if (const QString pictures = qEnvironmentVariable("TRICHORD_PICTURES"); !pictures.isEmpty()) {
            image.save(pictures + "/" + name + ".png");
        }
        return image;
    }
    QImage shot(const QString& name) const { return kept(picture(), name); } // NOLINT(modernize-use-nodiscard)
};

} // namespace trichord::test
