#include "editor/render/gl_painter.h"

#include <QFile>

namespace trichord {

void GlPainter::buildProgram(QOpenGLShaderProgram& program, const QString& name, const QByteArrayList& macros) {
    QByteArray preamble = "#version 330 core\n";
    for (const QByteArray& macro : macros) {
        preamble += "#define " + macro + "\n";
    }
    for (const auto& [stage, suffix] :
         {std::pair(QOpenGLShader::Vertex, ".vert"), std::pair(QOpenGLShader::Fragment, ".frag")}) {
        QFile file(":/shaders/" + name + suffix);
        file.open(QFile::ReadOnly);
        program.addShaderFromSourceCode(stage, preamble + file.readAll());
    }
    program.link();
}

void GlPainter::use(QOpenGLShaderProgram& program, const Frame& frame) {
    program.bind();
    const glm::mat4 matrix = frame.camera.viewProjection(frame.size);
    const glm::vec3 eye = frame.camera.position;
    glUniformMatrix4fv(program.uniformLocation("viewProjection"), 1, GL_FALSE, &matrix[0][0]);
    glUniform3fv(program.uniformLocation("eye"), 1, &eye.x);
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
