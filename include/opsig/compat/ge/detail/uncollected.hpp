// Warns of a REG_OP that a source file leaves out: one in a namespace that it does not collect, while it collects
// ge::op.
//
// That is known only at the end of the file, which is where compilers instantiate a function that is not constexpr.
#pragma once

#include <opsig/declare/macros.hpp>

namespace opsig::detail::ge_compat {

// It returns a pointer to the slot that OPSIG_COLLECT fills in ge::op. This header cannot name that namespace: were it
// always declared, `using namespace ge` would make a program's own `op` ambiguous. So the first op there defines this.
template <class Asker>
auto closing_slot_of_ge(Asker* asker);

template <class ClosingSlot, bool InGe = type_name<ClosingSlot>().starts_with("ge::op::")>
struct op_namespace {
  static constexpr bool is_ge = false;
};
template <class ClosingSlot>
struct op_namespace<ClosingSlot, true> {
  static constexpr bool is_ge = true;

  template <class Asker>
  friend auto closing_slot_of_ge(Asker* /*asker*/) {
    return static_cast<ClosingSlot*>(nullptr);
  }
};

template <class Asker>
concept ge_is_collected =
    filled<std::remove_pointer_t<decltype(closing_slot_of_ge(static_cast<Asker*>(nullptr)))>, Asker>;

struct left_out {
  struct warning {
    [[deprecated(
        "opsig: this REG_OP is outside namespace ge, so the OPSIG_COLLECT in ge::op leaves it out; move it, or collect "
        "its own namespace too")]] warning() {}  // NOLINT(modernize-use-equals-default): a trivial one is never called
  };
};

template <class ClosingSlot, class Warning>
void warn_if_left_out() {
  if constexpr (ge_is_collected<Warning> && !filled<ClosingSlot, Warning>) Warning()(left_out());
}

// `Warning` is a lambda that declares a variable of its argument's type `warning`.
template <class ClosingSlot, class Warning>
constexpr bool watch_collection(Warning /*warning*/) {
  if constexpr (!op_namespace<ClosingSlot>::is_ge) {
    [[maybe_unused]] auto* at_end_of_file = &warn_if_left_out<ClosingSlot, Warning>;
  }
  return true;
}

}  // namespace opsig::detail::ge_compat
