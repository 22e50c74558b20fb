#pragma once

#include "core/base/function_ref.h"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

namespace trichord {

/// A map from ids to immutable values, as a trie whose copies share everything that has not changed.
/// Copying is O(1); an edit, and the diff that finds it, cost O(log n).
template <typename Key, typename Value>
class PersistentMap {
public:
    [[nodiscard]] std::size_t size() const { return m_size; }
    [[nodiscard]] bool empty() const { return m_size == 0; }

    /// Null when absent. Equal pointers in two snapshots mean an unchanged value.
    [[nodiscard]] const Value* find(Key key) const {
        if (!covers(key)) {
            return nullptr;
        }
        const void* at = m_root.get();
        for (int level = m_levels; level > 0 && at != nullptr; --level) {
            at = child(at, slotOf(key, level));
        }
        return static_cast<const Value*>(at);
    }

    void set(Key key, Value value) {
        m_size += find(key) == nullptr ? 1 : 0;
        while (!covers(key)) {
            m_root = std::make_shared<Node>(Node{std::move(m_root)});
            ++m_levels;
        }
        ownedSlot(key) = std::make_shared<Value>(std::move(value));
    }

    void erase(Key key) {
        if (find(key) != nullptr) {
            ownedSlot(key).reset();
            --m_size;
        }
    }

    /// Visits in ascending order of id.
    void forEach(FunctionRef<void(Key, const Value&)> visit) const {
        diff(PersistentMap(), *this, [&](Key key, const Value*, const Value* value) { visit(key, *value); });
    }

    /// Visits each key that was added (`before` is null), removed (`after` is null) or replaced, in ascending order.
    using DiffVisitor = FunctionRef<void(Key, const Value* before, const Value* after)>;
    static void diff(const PersistentMap& before, const PersistentMap& after, DiffVisitor visit) {
        const int levels = before.m_levels > after.m_levels ? before.m_levels : after.m_levels;
        diffBelow(before.rootAt(levels).get(), after.rootAt(levels).get(), levels, 0, visit);
    }

    /// True for copies with no edit between them; it does not compare values.
    [[nodiscard]] bool sharesAllWith(const PersistentMap& other) const { return m_root == other.m_root; }

private:
    static constexpr int kBits = 4;
    using Slot = std::shared_ptr<void>;
    using Node = std::array<Slot, std::size_t{1} << kBits>;

    static std::size_t slotOf(Key key, int level) {
        return (key.value >> (kBits * (level - 1))) % std::tuple_size_v<Node>;
    }
    static const void* child(const void* node, std::size_t slot) {
        return node != nullptr ? (*static_cast<const Node*>(node))[slot].get() : nullptr;
    }
    [[nodiscard]] bool covers(Key key) const { return std::uint64_t{key.value} >> (kBits * m_levels) == 0; }

    [[nodiscard]] Slot rootAt(int levels) const {
        Slot root = m_root;
        for (int level = m_levels; level < levels; ++level) {
            root = std::make_shared<Node>(Node{std::move(root)});
        }
        return root;
    }

    /// Copies the nodes on the way that another map can see.
    Slot& ownedSlot(Key key) {
        Slot* at = &m_root;
        for (int level = m_levels; level > 0; --level) {
            if (!*at) {
                *at = std::make_shared<Node>();
            } else if (at->use_count() > 1) {
                *at = std::make_shared<Node>(*static_cast<const Node*>(at->get()));
            }
            at = &(*static_cast<Node*>(at->get()))[slotOf(key, level)];
        }
        return *at;
    }

    static void diffBelow(const void* before, const void* after, int level, std::uint32_t prefix, DiffVisitor visit) {
        if (before == after) {
            return;
        }
        if (level == 0) {
            visit(Key{prefix}, static_cast<const Value*>(before), static_cast<const Value*>(after));
            return;
        }
        for (std::uint32_t slot = 0; slot < std::tuple_size_v<Node>; ++slot) {
            diffBelow(child(before, slot), child(after, slot), level - 1, prefix << kBits | slot, visit);
        }
    }

    Slot m_root;
    int m_levels = 1;
    std::size_t m_size = 0;
};

} // namespace trichord
