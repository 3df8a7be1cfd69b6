// Callbacks that run ops, bound to op names. Other languages bind theirs through `host()`.
#pragma once

// First, so that GCC has few includes to list before an error's sentence.
#include <opsig/base/compile_error.hpp>

#include <map>
#include <mutex>
#include <opsig/abi/instance.hpp>
#include <opsig/abi/near_miss.hpp>
#include <opsig/registry/registry_view.hpp>
#include <opsig/type/attribute_conversion.hpp>

namespace opsig::inline v2 {

// The code that runs ops, bound by name. Any threads may use it at once, and a callback may bind and unbind. An alias
// stands for its op's name.
class implementations {
 public:
  // Calls are checked against the declarations in `ops`, which must outlive this object.
  explicit implementations(registry_view ops = {}) : ops_(ops) {}
  // `host()` points at it, so it stays where it is.
  implementations(const implementations&) = delete;
  implementations& operator=(const implementations&) = delete;
  ~implementations() = default;

  // Gives the name under which it is bound, which needs no declaration. After a failure `release` is never called.
  result<std::string> bind(std::string_view name, const opsig_implementation& callbacks) {
    if (name.empty()) return diagnostic(errc::unknown_op, "an implementation needs the name of an op");
    if (!detail::abi::is_complete(&callbacks) || callbacks.execute == nullptr)
      return diagnostic(errc::bad_plugin, "an implementation needs its struct_size and execute").in_op(name);
    const auto bound = std::make_shared<detail::abi::bound_callbacks>();
    bound->name = canonical(name);
    result<std::string> key = bound->name;
    const std::lock_guard locked(lock_);
    if (!bound_.emplace(*key, bound).second)
      return diagnostic(errc::collision, "it has an implementation already; unbind that first").in_op(*key);
    bound->calls = callbacks;
    return key;
  }

  // False if there was nothing to unbind. Instances that exist go on working.
  bool unbind(std::string_view name) {
    decltype(bound_)::node_type removed;  // outlives the lock, as releasing it runs a callback
    const std::lock_guard locked(lock_);
    const auto found = find(name);
    if (found != bound_.end()) removed = bound_.extract(found);
    return !removed.empty();
  }

  // Whether an implementation is bound under this name.
  [[nodiscard]] bool contains(std::string_view name) const { return binding(name) != nullptr; }

  // A warning for each bound name that has no declaration but resembles one that has, as "AddCustom" does
  // "ge.AddCustom". Such an implementation still runs. It reads every spelling for each undeclared name.
  [[nodiscard]] std::vector<diagnostic> near_misses() const {
    std::vector<diagnostic> all;
    for (const std::string& name : bound_names())
      if (const auto miss = detail::abi::near_miss(ops_, name)) all.push_back(*miss);
    return all;
  }

  // Checks the attributes against the op's declaration, if it has one, and calls `create`.
  result<instance> create(std::string_view name, array_view<named_attr> attrs = {},
                          int version = detail::newest_version) const {
    namespace abi = detail::abi;
    instance made;
    made.state_ = std::make_unique<abi::instance_state>();
    abi::instance_state& state = *made.state_;
    state.bound = binding(name);
    if (!state.bound) return not_bound(name);
    const lookup declared = ops_.find(name, version);
    if (!declared && !ops_.versions(name).empty()) return declared.error();
    if (declared) state.op = *declared;
    abi::reader checker(errc::attribute_value);
    checker.check_tensors(attrs);
    if (!checker.ok()) return diagnostic(checker.error()).in_op(state.bound->name);
    const result<std::vector<named_attr>> complete = declared ? with_defaults(*declared, attrs) : listed(attrs);
    if (!complete) return complete.error();
    state.attrs = *complete;
    state.names.reserve(state.attrs.size());
    for (named_attr& kept : state.attrs) kept.name = state.names.emplace_back(kept.name);

    state.context = state.room.write([&](abi::writer& out) {
      auto filled = abi::sized<opsig_context>();
      filled.op_name = state.bound->name.c_str();
      filled.attrs = out.each(filled.attr_count, state.attrs, abi::write_named_value);
      if (declared) state.view = abi::write_op(out, *declared);
      return filled;
    });
    const opsig_implementation& calls = state.bound->calls;
    state.handle = calls.user;
    abi::execution creating(state.context, {});
    const auto create_instance = [&](opsig_context* context) {
      return calls.create(calls.user, context, state.view, &state.handle);
    };
    if (calls.create != nullptr && !creating.run(create_instance)) return creating.error();
    state.created = true;
    return made;
  }

  // The C table through which a plugin binds its implementations here.
  [[nodiscard]] const opsig_host* host() OPSIG_DETAIL_VIEWED { return &host_; }

 private:
  using binding_ptr = std::shared_ptr<const detail::abi::bound_callbacks>;
  using binding_map = std::map<std::string, binding_ptr, std::less<>>;

  [[nodiscard]] std::string_view canonical(std::string_view name) const {
    const op_range versions = ops_.versions(name);
    return versions.empty() ? name : versions[0].name();
  }
  // A name may have become an alias since it was bound.
  [[nodiscard]] binding_map::const_iterator find(std::string_view name) const {
    const auto found = bound_.find(name);
    return found != bound_.end() ? found : bound_.find(canonical(name));
  }
  [[nodiscard]] binding_ptr binding(std::string_view name) const {
    const std::lock_guard locked(lock_);
    const auto found = find(name);
    return found == bound_.end() ? nullptr : found->second;
  }
  [[nodiscard]] std::vector<std::string> bound_names() const {
    const std::lock_guard locked(lock_);
    std::vector<std::string> names;
    for (const auto& entry : bound_) names.push_back(entry.first);
    return names;
  }

  // The other side of a near miss: the host asks for the op, and the implementation lies under a name like it.
  [[nodiscard]] diagnostic not_bound(std::string_view name) const {
    text why("it has no implementation; bind one");
    for (const std::string& other : bound_names()) {
      if (!ops_.versions(other).empty() || !detail::abi::resembles(other, name)) continue;
      why << "; there is one for " << detail::named(other) << ", which has no declaration";
      break;
    }
    return diagnostic(errc::execution_failed, why).in_op(name);
  }

  static result<std::vector<named_attr>> listed(array_view<named_attr> attrs) {
    std::vector<named_attr> all;
    for (const named_attr& attr : attrs)
      if (attr.value) all.push_back(attr);
    return all;
  }
  static result<std::vector<named_attr>> with_defaults(const signature& op, array_view<named_attr> attrs) {
    const call args{{}, attrs};
    inference outcome;
    detail::call_state state(op, args, outcome);
    if (!detail::bind_attributes(state)) return outcome.error();
    std::vector<named_attr> all;
    for (const attr_field field : op.attrs())
      if (const attr_view value = state.attr(field.index()))
        all.push_back({field.name(), detail::converted(value, field.kind())});
    return all;
  }

  template <class Change>
  static opsig_status serve(const opsig_host* self, const char* name, const Change& change) noexcept {
    if (self == nullptr || name == nullptr) return OPSIG_BAD_ARGUMENT;
    const bool done = detail::abi::guarded([&] { return change(*static_cast<implementations*>(self->state)); },
                                           [](std::string_view) { return false; });
    return done ? OPSIG_OK : OPSIG_FAILED;
  }
  static opsig_status bind_from_c(const opsig_host* self, const char* name, const opsig_implementation* callbacks) {
    if (callbacks == nullptr) return OPSIG_BAD_ARGUMENT;
    return serve(self, name, [&](implementations& all) { return static_cast<bool>(all.bind(name, *callbacks)); });
  }
  static opsig_status unbind_from_c(const opsig_host* self, const char* name) {
    return serve(self, name, [&](implementations& all) { return all.unbind(name); });
  }
  static size_t near_miss_from_c(const opsig_host* self, const char* name, char* sentence, size_t size) {
    text warning;
    serve(self, name, [&](const implementations& all) {
      if (const auto miss = detail::abi::near_miss(all.ops_, name)) warning << *miss;
      return true;
    });
    if (sentence != nullptr && size != 0) {
      const size_t copied = warning.view().copy(sentence, size - 1);
      sentence[copied] = '\0';
    }
    return warning.size();
  }

  registry_view ops_;
  opsig_host host_{sizeof(opsig_host), OPSIG_ABI_VERSION, this, bind_from_c, unbind_from_c, near_miss_from_c};
  mutable std::mutex lock_;
  binding_map bound_;
};

}  // namespace opsig::inline v2
