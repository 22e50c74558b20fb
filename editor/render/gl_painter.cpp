#include "editor/render/gl_painter.h"

#include "core/model/rgba_image.h"
#include "editor/render/environment.h"

#include <QFile>
#include <QImage>

namespace trichord {
namespace {

constexpr Vec3 kIndoorFogColour{0.36, 0.38, 0.42};

QByteArray shaderSource(const QString& name) {
    QFile file(":/shaders/" + name);
    file.open(QFile::ReadOnly);
    return file.readAll();
}

void buildProgram(QOpenGLShaderProgram& program, const QString& name, const QByteArrayList& macros) {
    QByteArray preamble = "#version 330 core\n";
    for (const QByteArray& macro : macros) {
        preamble += "#define " + macro + "\n";
    }
    preamble += shaderSource("common.glsl");
    program.addShaderFromSourceCode(QOpenGLShader::Vertex, preamble + shaderSource(name + ".vert"));
    program.addShaderFromSourceCode(QOpenGLShader::Fragment, preamble + shaderSource(name + ".frag"));
    program.link();
}

Vec3 ratesOf(const Fog& fog) {
    const Vec3 shares(fog.mode == FogMode::Exponential ? 1 : 0, fog.mode == FogMode::ExponentialSquared ? 1 : 0,
                      fog.mode == FogMode::Linear ? 0.5 : 0);
    return shares * (fog.density / Fog::kDensityDistance);
}

} // namespace

GlPainter::~GlPainter() {
    glDeleteVertexArrays(static_cast<GLsizei>(m_ownArrays.size()), m_ownArrays.data());
    glDeleteBuffers(static_cast<GLsizei>(m_ownBuffers.size()), m_ownBuffers.data());
    glDeleteTextures(static_cast<GLsizei>(m_ownTextures.size()), m_ownTextures.data());
}

QOpenGLShaderProgram& GlPainter::useProgram(const char* name, QByteArrayList macros, const Frame& frame) {
    const Atmosphere& air = *frame.atmosphere;
    const bool foggy = air.fog.mode != FogMode::Off;
    macros << (air.daylight ? "OUTDOORS" : "INDOORS") << (foggy ? "FOG" : "NO_FOG")
           << (air.textures ? "WITH_TEXTURES" : "UNTEXTURED");
    const auto [found, isNew] = m_programs.try_emplace(name + macros.join(' '));
    QOpenGLShaderProgram& program = found->second;
    if (isNew) {
        buildProgram(program, name, macros);
    }
    program.bind();
    Camera shifted = frame.camera;
    shifted.position -= Vec3(air.origin);
    const glm::mat4 matrix = shifted.viewProjection(frame.size);
    glUniformMatrix4fv(program.uniformLocation("viewProjection"), 1, GL_FALSE, &matrix[0][0]);
    setVector(program, "origin", air.origin);
    setVector(program, "eye", frame.camera.position);
    if (foggy) {
        setVector(program, "fogColour", air.daylight ? air.daylight->fogColour : kIndoorFogColour);
        setVector(program, "fogRates", ratesOf(air.fog));
    }
    if (const std::optional<Daylight>& day = air.daylight) {
        setVector(program, "sun", day->sun);
        setVector(program, "toLight", day->light);
        setVector(program, "lightColour", day->lightColour);
        setVector(program, "ambient", day->ambient);
        setVector(program, "zenith", day->zenith);
        setVector(program, "horizon", day->horizon);
        setVector(program, "sunGlow", day->glow);
        setVector(program, "shadowPlace", air.shadowPlace);
        program.setUniformValue("shadows", Atmosphere::kShadowUnit);
    }
    return program;
}

GLuint GlPainter::makeArray() {
    glGenVertexArrays(1, &m_ownArrays.emplace_back());
    return m_ownArrays.back();
}

GLuint GlPainter::makeBuffer() {
    glGenBuffers(1, &m_ownBuffers.emplace_back());
    return m_ownBuffers.back();
}

GLuint GlPainter::makeTexture() {
    glGenTextures(1, &m_ownTextures.emplace_back());
    return m_ownTextures.back();
}

GLuint GlPainter::uploadTexture(const RgbaImage& image) {
    GLint most = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &most);
    QImage pixels(image.bytes.data(), image.width, image.height, QImage::Format_RGBA8888);
    if (std::max(image.width, image.height) > most) {
        pixels = pixels.scaled(pixels.size().boundedTo({most, most}));
    }
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, pixels.width(), pixels.height(), 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 pixels.constBits());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    return texture;
}

void GlPainter::bindPicture(int unit, const RgbaImage& image) {
    glActiveTexture(GL_TEXTURE0 + unit);
    GLuint& texture = m_pictures[&image];
    if (texture == 0) {
        texture = m_ownTextures.emplace_back(uploadTexture(image));
    }
    glBindTexture(GL_TEXTURE_2D, texture);
    glActiveTexture(GL_TEXTURE0);
}

void GlPainter::fillGreyTexture(int side, const std::vector<std::uint8_t>& values) {
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, side, side, 0, GL_RED, GL_UNSIGNED_BYTE, values.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

void GlPainter::pointAttributes(GLuint buffer, GLuint firstLocation, GLsizei stride,
                                std::initializer_list<Attribute> attributes) {
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    GLuint location = firstLocation;
    for (const Attribute& attribute : attributes) {
        glEnableVertexAttribArray(location);
        glVertexAttribPointer(location++, attribute.components, attribute.type,
                              attribute.type == GL_FLOAT ? GL_FALSE : GL_TRUE, stride, bufferOffset(attribute.offset));
    }
}

} // namespace trichord
