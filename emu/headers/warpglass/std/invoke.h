// Calling anything: a function, an object, or a member of the first argument.
#pragma once
#include <utility>

namespace std {

template <class Class> Class &__object(const Class &object, int) { return (Class &)object; }
template <class Class, class Pointer, enable_if_t<!__is_convertible(const Pointer &, const Class &), int> = 0>
Class &__object(const Pointer &pointer, long) {
  return (Class &)*pointer;
}

template <class F, class... Args> auto __invoke(F &&f, Args &&...args) -> decltype(f((Args &&) args...)) {
  return f((Args &&) args...);
}
template <class Member, class Class, class Object, class... Args>
decltype(auto) __invoke(Member Class::*member, Object &&object, Args &&...args) {
  if constexpr (is_same<decay_t<Member>, remove_reference_t<Member> *>::value)
    return (std::__object<Class>(object, 0).*member)((Args &&) args...);
  else
    return std::__object<Class>(object, 0).*member;
}

} // namespace std
