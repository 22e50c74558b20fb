#pragma once

#include <type_traits>
#include <utility>

namespace trichord {

template <typename Signature>
class FunctionRef;

/// A callable borrowed for the length of one call. It never allocates, so do not store it.
template <typename Return, typename... Args>
class FunctionRef<Return(Args...)> {
public:
    template <typename Callable>
        requires std::is_invocable_r_v<Return, const Callable&, Args...>
    FunctionRef(const Callable& callable)
        : m_callable(&callable), m_call([](const void* target, Args... args) -> Return {
              return (*static_cast<const Callable*>(target))(std::forward<Args>(args)...);
          }) {}

    Return operator()(Args... args) const { return m_call(m_callable, std::forward<Args>(args)...); }

private:
    const void* m_callable;
    Return (*m_call)(const void*, Args...);
};

} // namespace trichord
