#include "core/authoring/brush_shape.h"
#include "core/authoring/builders.h"
#include "editor/api/headless/core_context.h"

#include <gtest/gtest.h>

namespace trichord {
namespace {

TEST(CoreContextBuilders, APluginsBuilderIsFittedLikeOursUntilItIsUnregistered) {
    CoreContext context;
    Registration added = context.addBrushBuilder(
        {{"corner", "A tetrahedron."}, [](const Vec3& size, const ValueRecord&) -> Result<std::vector<PointCloud>> {
             return std::vector<PointCloud>{{Vec3(0), {size.x, 0, 0}, {0, size.y, 0}, {0, 0, size.z}}};
         }});
    const auto brushes = buildShape(context.brushBuilders().back(), {.box = {Vec3(8), Vec3(20)}});
    ASSERT_TRUE(brushes);
    EXPECT_NEAR(shapeOf(brushes->front()).volume, 12 * 12 * 12 / 6.0, 1e-9);
    added.reset();
    EXPECT_EQ(context.brushBuilders().size(), builtInBuilders().size());
}

} // namespace
} // namespace trichord
