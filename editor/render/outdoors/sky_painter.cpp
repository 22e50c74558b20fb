#include "editor/render/outdoors/sky_painter.h"

#include "core/sky/outdoor_art.h"
#include "editor/render/environment.h"

#include <glm/ext/matrix_transform.hpp>

#include <cmath>

namespace trichord {
namespace {

/// Radii in degrees: several times life size, as they seem to the eye.
constexpr double kSunRadius = 1.7;
constexpr double kMoonRadius = 2.1;
/// In radii, as the shader has it.
constexpr double kHaloRadius = 5;
constexpr GLsizei kStars = 6000;
/// Of the clouds' picture, in an hour.
constexpr double kCloudDrift = 1.0 / 48;

} // namespace

QOpenGLShaderProgram& SkyPainter::useFor(const char* part, const Frame& frame) {
    QOpenGLShaderProgram& program = useProgram("sky", {part}, frame);
    const Camera& camera = frame.camera;
    const Daylight& day = *frame.atmosphere->daylight;
    const double half = std::tan(glm::radians(camera.fieldOfView / 2));
    setVector(program, "forward", camera.forward);
    setVector(program, "right", camera.right() * (half * frame.size.x / frame.size.y));
    setVector(program, "up", camera.up * half);
    setVector(program, "cloudColour", day.cloudColour);
    setVector(program, "sunColour", day.sunColour);
    program.setUniformValue("darkness", static_cast<float>(day.darkness));
    program.setUniformValue("fogDepth", static_cast<float>(Atmosphere::kFogDepth));
    glBindVertexArray(m_array);
    return program;
}

void SkyPainter::drawDisc(QOpenGLShaderProgram& program, const Vec3& direction, double degrees) {
    const glm::vec4 disc(direction, glm::radians(degrees));
    program.setUniformValue("disc", disc.x, disc.y, disc.z, disc.w);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void SkyPainter::draw(const Frame& frame, double hour) {
    const Daylight& day = *frame.atmosphere->daylight;
    glDepthRange(1, 1);
    glDepthMask(GL_FALSE);
    bindPicture(0, cloudArt());
    useFor("DOME", frame).setUniformValue("cloudDrift", QPointF(std::fmod(hour * kCloudDrift, 1), 0));
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);

    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    if (day.darkness > 0) {
        const Vec3 pole = glm::cross(daylightAt(6).sun, daylightAt(12).sun);
        const glm::mat3 turn(glm::rotate(glm::dmat4(1), glm::radians(hour * 15), pole));
        glUniformMatrix3fv(useFor("STARS", frame).uniformLocation("starTurn"), 1, GL_FALSE, &turn[0][0]);
        glEnable(GL_PROGRAM_POINT_SIZE);
        glDrawArrays(GL_POINTS, 0, kStars);
        glDisable(GL_PROGRAM_POINT_SIZE);
    }
    drawDisc(useFor("MOON", frame), day.moon, kMoonRadius * kHaloRadius);
    drawDisc(useFor("SUN", frame), day.sun, kSunRadius * kHaloRadius);
    glDepthRange(0, 1);
}

double SkyPainter::sunShowing(const Frame& frame) {
    const Vec3& sun = frame.atmosphere->daylight->sun;
    const Vec3 far = frame.camera.position + sun * 1000.0;
    if (sun.z < -glm::radians(kSunRadius) || !frame.camera.sees(Box{far, far}.grown(50), frame.size)) {
        return 0;
    }
    glDepthRange(1, 1);
    QOpenGLShaderProgram& program = useFor("PROBE", frame);
    // Once as if nothing were in the way, and once against the depths.
    std::array<GLuint, 2> pixels{};
    for (const std::size_t pass : {0, 1}) {
        glDepthFunc(pass == 0 ? GL_ALWAYS : GL_LEQUAL);
        glBeginQuery(GL_SAMPLES_PASSED, m_queries[pass]);
        drawDisc(program, sun, kSunRadius);
        glEndQuery(GL_SAMPLES_PASSED);
    }
    for (const std::size_t pass : {0, 1}) {
        glGetQueryObjectuiv(m_queries[pass], GL_QUERY_RESULT, &pixels[pass]);
    }
    glDepthRange(0, 1);
    return pixels[1] / std::max(1.0, static_cast<double>(pixels[0]));
}

} // namespace trichord
