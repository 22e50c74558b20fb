#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace trichord {

/// Undoes a registration when it is destroyed. It may outlive what it was registered with.
class [[nodiscard]] Registration {
public:
    Registration() = default;
    explicit Registration(std::function<void()> undo) : m_undo(std::move(undo)) {}
    Registration(Registration&& other) noexcept : m_undo(std::exchange(other.m_undo, nullptr)) {}
    Registration& operator=(Registration&& other) noexcept {
        reset();
        m_undo = std::exchange(other.m_undo, nullptr);
        return *this;
    }
    ~Registration() { reset(); }

    void reset() {
        if (m_undo) {
            std::exchange(m_undo, nullptr)();
        }
    }
    explicit operator bool() const { return m_undo != nullptr; }

private:
    std::function<void()> m_undo;
};

/// A list of callbacks, for one thread. A callback may connect and disconnect others, or itself.
template <typename... Args>
class Signal {
public:
    using Callback = std::function<void(Args...)>;

    Signal() = default;
    Signal(const Signal&) = delete;
    Signal& operator=(const Signal&) = delete;

    Registration connect(Callback callback) {
        auto owned = std::make_shared<Slot>(Slot{std::move(callback)});
        std::erase_if(m_slots, [](const auto& slot) { return slot.expired(); });
        m_slots.push_back(owned);
        return Registration([owned] { owned->connected = false; });
    }

    void operator()(Args... args) const {
        for (const auto& weak : std::vector(m_slots)) {
            if (const auto slot = weak.lock(); slot && slot->connected) {
                slot->callback(args...);
            }
        }
    }

    [[nodiscard]] bool empty() const {
        return std::all_of(m_slots.begin(), m_slots.end(), [](const auto& slot) { return slot.expired(); });
    }

private:
    struct Slot {
        Callback callback;
        bool connected = true;
    };
    std::vector<std::weak_ptr<Slot>> m_slots;
};

/// Things of one kind that plugins have contributed, in order of arrival.
template <typename Item>
class Registry {
public:
    using Items = std::vector<std::shared_ptr<const Item>>;

    Registration add(Item item) {
        auto added = std::make_shared<const Item>(std::move(item));
        m_items->push_back(added);
        itemAdded(*added);
        return Registration([this, added, alive = std::weak_ptr(m_items)] {
            if (const auto items = alive.lock()) {
                std::erase(*items, added);
                itemRemoved(*added);
            }
        });
    }

    [[nodiscard]] const Items& items() const { return *m_items; }

    /// An item keeps its address from the first signal to the second.
    Signal<const Item&> itemAdded;
    Signal<const Item&> itemRemoved;

private:
    std::shared_ptr<Items> m_items = std::make_shared<Items>();
};

} // namespace trichord
