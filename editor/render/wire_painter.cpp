#include "editor/render/wire_painter.h"

#include "editor/render/wire_buffer.h"

#include <cstddef>

namespace trichord {

WirePainter::WirePainter() {
    glGenVertexArrays(1, &m_array);
    glGenBuffers(1, &m_buffer);
}

WirePainter::~WirePainter() {
    glDeleteVertexArrays(1, &m_array);
    glDeleteBuffers(1, &m_buffer);
}

void WirePainter::draw(const Frame& frame) {
    using Corner = Scene::Vertex;
    if (frame.wires == nullptr || frame.wires->vertices().empty()) {
        return;
    }
    const std::vector<Corner>& vertices = frame.wires->vertices();
    const std::vector<WireBuffer::Span>& journal = frame.wires->journal();
    glBindVertexArray(m_array);
    pointAttributes(m_buffer, 0, sizeof(Corner),
                    {{3, GL_FLOAT, offsetof(Corner, position)}, {4, GL_UNSIGNED_BYTE, offsetof(Corner, colour)}});
    const auto send = [&](WireBuffer::Span span) {
        glBufferSubData(GL_ARRAY_BUFFER, static_cast<GLintptr>(span.first * sizeof(Corner)),
                        static_cast<GLsizeiptr>(span.count * sizeof(Corner)), vertices.data() + span.first);
    };
    if (m_generation != frame.wires->generation() || m_capacity < vertices.size()) {
        m_generation = frame.wires->generation();
        m_capacity = vertices.size() * 3 / 2;
        glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(m_capacity * sizeof(Corner)), nullptr, GL_DYNAMIC_DRAW);
        send({0, vertices.size()});
    } else {
        std::ranges::for_each(std::span(journal).subspan(m_journalRead), send);
    }
    m_journalRead = journal.size();
    useProgram("flat", {"WIRE"}, frame);
    glDrawArrays(GL_LINES, 0, static_cast<GLsizei>(vertices.size()));
    ++drawCalls;
}

} // namespace trichord
