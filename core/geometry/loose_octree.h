#pragma once

#include "core/base/function_ref.h"
#include "core/geometry/box.h"

#include <array>
#include <cstdint>
#include <vector>

namespace trichord {

/// Finds boxes in a set that changes. Adding and removing cost the tree's depth, which is bounded.
class LooseOctree {
public:
    void insert(std::uint32_t item, const Box& box);
    /// The box must be the one that it was inserted with.
    void erase(std::uint32_t item, const Box& box);

    /// Visits each item whose box passes the test, which must also pass every box that contains such a one.
    void search(FunctionRef<bool(const Box&)> test, FunctionRef<void(std::uint32_t)> visit) const;

private:
    struct Node {
        /// Everything that has been below it since it was last empty.
        Box bounds;
        std::size_t count = 0;
        /// 0 for none.
        std::array<std::uint32_t, 8> children{};
        std::vector<std::pair<std::uint32_t, Box>> items;
    };

    /// Visits the nodes from the root to the one where the box belongs, and returns that one.
    Node& descend(const Box& box, FunctionRef<void(Node&)> visit);

    std::vector<Node> m_nodes{1};
};

} // namespace trichord
