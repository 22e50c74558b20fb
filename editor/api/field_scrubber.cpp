#include "editor/api/field_scrubber.h"

#include "core/base/text.h"
#include "core/schema/cell_text.h"
#include "editor/api/field_editing.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QKeyEvent>
#include <QMouseEvent>
#include <fmt/core.h>

#include <cmath>

namespace trichord {
namespace {

/// Without the noise that sums of decimal steps leave.
double tidied(double number) {
    return parseNumber(fmt::format("{:.12g}", number)).value_or(number);
}

Value scrubbedAngle(const Field& field, const Value& value, double number, double pixels) {
    const bool cosine = field.hint == FieldHint::Cosine;
    const double perDegree = field.hint == FieldHint::BinaryAngle ? 65536.0 / 360 : 65536.0;
    const auto degreesOf = [&](double native) {
        return cosine ? cosineToDegrees(std::clamp(native, -1.0, 1.0)) : native / perDegree;
    };
    const auto [least, most] = std::minmax({degreesOf(field.range.min), degreesOf(field.range.max)});
    const double degrees = std::round((degreesOf(number) + pixels / 4) * 10) / 10;
    if (degrees <= least || degrees >= most) {
        return (degrees <= least) == cosine ? std::min(field.range.max, cosine ? 1 : field.range.max)
                                            : std::max(field.range.min, cosine ? -1 : field.range.min);
    }
    return conform(field, formatNumber(degrees) + "deg").value_or(value);
}

} // namespace

Value scrubbedValue(const Field& field, const Value& value, double pixels) {
    const std::optional<double> number = numberOf(value);
    if (!number || pixels == 0) {
        return value;
    }
    if (field.hint == FieldHint::Cosine || field.hint == FieldHint::BinaryAngle ||
        field.hint == FieldHint::FixedDegrees) {
        return scrubbedAngle(field, value, *number, pixels);
    }
    const double usual = std::abs(*number != 0 ? *number : numberOf(field.defaultValue).value_or(0));
    const double size = usual != 0 ? usual : std::clamp(field.range.max - field.range.min, 0.01, 10.0);
    const bool whole = field.type == FieldType::Integer;
    const double step = std::max(std::pow(10.0, std::floor(std::log10(size)) - 2), whole ? 0.125 : 0);
    const double change = std::round(pixels * 10) / 10 * step;
    const double moved = std::clamp(*number + (whole ? std::round(change) : change), field.range.min, field.range.max);
    return parseSpelledNumber(formatNumber(whole ? moved : tidied(moved))).value_or(value);
}

FieldScrubber::FieldScrubber(QAbstractItemView* view, Document& document,
                             std::function<bool(const QModelIndex&)> canScrub,
                             std::function<Drag(const QModelIndex&)> begin)
    : QObject(view), m_view(view), m_document(document), m_canScrub(std::move(canScrub)), m_begin(std::move(begin)) {
    view->viewport()->setMouseTracking(true);
    view->viewport()->installEventFilter(this);
    view->installEventFilter(this);
}

bool FieldScrubber::eventFilter(QObject* watched, QEvent* event) {
    const QEvent::Type type = event->type();
    if (m_transaction && (type == QEvent::ShortcutOverride || type == QEvent::KeyPress)) {
        if (type == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
            m_transaction.reset();
        }
        event->accept();
        return true;
    }
    if (m_transaction && (type == QEvent::WindowDeactivate || type == QEvent::Hide)) {
        m_transaction.reset();
    }
    if (watched == m_view ||
        (type != QEvent::MouseButtonPress && type != QEvent::MouseMove && type != QEvent::MouseButtonRelease)) {
        return false;
    }
    const auto& mouse = *static_cast<QMouseEvent*>(event);
    if (type == QEvent::MouseMove) {
        return move(mouse);
    }
    if (m_transaction) {
        std::exchange(m_transaction, nullptr)->commit();
    }
    const bool dragged = std::exchange(m_drag, nullptr) != nullptr;
    const QModelIndex index = m_view->indexAt(mouse.position().toPoint());
    const bool grabs = type == QEvent::MouseButtonPress && mouse.button() == Qt::LeftButton &&
                       mouse.modifiers() == Qt::NoModifier && index.isValid() && m_canScrub(index);
    m_pressed = grabs ? index : QModelIndex();
    m_last = mouse.position().toPoint();
    if (grabs) {
        // Before the press changes what is selected.
        m_ready = m_begin(index);
    }
    return dragged;
}

bool FieldScrubber::move(const QMouseEvent& event) {
    const QPoint at = event.position().toPoint();
    if (!event.buttons().testFlag(Qt::LeftButton)) {
        const QModelIndex index = m_view->indexAt(at);
        m_view->viewport()->setCursor(index.isValid() && m_canScrub(index) ? Qt::SizeHorCursor : Qt::ArrowCursor);
        return false;
    }
    const QPoint moved = at - m_last;
    if (!m_drag) {
        if (!m_pressed.isValid() || moved.manhattanLength() < QApplication::startDragDistance() / 2) {
            return m_pressed.isValid();
        }
        if (std::abs(moved.y()) > std::abs(moved.x())) {
            m_pressed = QModelIndex();
            return false;
        }
        m_drag = m_ready;
        m_pixels = 0;
        const auto* field = static_cast<const Field*>(m_pressed.data(kFieldRole).value<const void*>());
        m_transaction = std::make_unique<Transaction>(m_document, "Drag " + (field != nullptr ? field->name : "value"));
    }
    const double coarse = event.modifiers().testFlag(Qt::ControlModifier) ? 10 : 1;
    m_pixels += moved.x() * (event.modifiers().testFlag(Qt::ShiftModifier) ? 0.1 : coarse);
    m_last = at;
    if (m_transaction) {
        // A refused value leaves the last good one.
        std::ignore = m_transaction->update([&](Project& draft) { return m_drag(draft, m_pixels); });
    }
    return true;
}

} // namespace trichord
