// Hands a call to the engine of the plugin that declared its op.
#pragma once

#include <opsig/abi/entries.hpp>
#include <opsig/abi/scratch.hpp>
#include <opsig/infer/operand_checks.hpp>
#include <opsig/infer/rule_context.hpp>
#include <string>
#include <vector>

namespace opsig::detail::abi {

// A code that a later version added counts as a plain rejection.
inline diagnostic read_diagnostic(reader& in, const opsig_diagnostic& source) {
  errc code = errc::rejected;
  for (size_t i = 1; i < std::size(code_names); ++i)
    if (in.string(source.code, "the code of a diagnostic") == code_names[i]) code = static_cast<errc>(i);
  const auto part = [&](const char* chars) { return in.string(chars, "a part of a diagnostic"); };
  diagnostic error(code, part(source.note));
  error.in_op(part(source.op)).mismatch(part(source.expected), part(source.found));
  for (int kind = 0; kind <= static_cast<int>(field_kind::successor); ++kind)
    if (part(source.field_kind) == kind_name(static_cast<field_kind>(kind)))
      error.in_field(static_cast<field_kind>(kind), part(source.field));
  return error;
}

// Whether there is an answer to read. If not, `in` has the plugin's diagnostic, or what is wrong with the plugin.
template <class Answer, class Question>
bool ask(reader& in, scratch& room, const Answer*& answer, Question question) {
  answer = nullptr;
  const opsig_status status = room.ask(question);
  if (status == OPSIG_OK) return in.check(answer, "its answer");
  if (is_complete(room.error()))
    in.fail(read_diagnostic(in, *room.error()));
  else
    in.refuse("it answered with status ", status, " and gave no reason");
  return false;
}

inline dim read_dim(reader& in, const char* spelling) {
  const std::string_view source = in.string(spelling, "a side of an assumption");
  scanner chars(source);
  const dim found = type_reader(chars).read_dim();
  if (chars.failed()) in.refuse("it assumes something of ", named(source), ", which is no dimension");
  return found;
}

inline void read_assumption(reader& in, const opsig_assumption& source, assumptions& into) {
  const std::string_view name = in.string(source.relation, "the relation of an assumption");
  for (size_t i = 0; i < std::size(relation_names); ++i) {
    if (name != relation_names[i]) continue;
    const dim left = read_dim(in, source.left);
    const dim right = read_dim(in, source.right);
    if (left.is_known())
      into.assume(left, static_cast<relation>(i), right);
    else
      assumptions_access::add_unstated(into);
    return;
  }
  in.refuse("an assumption has the unknown relation ", named(name));
}

inline void read_inference(reader& in, const opsig_inference& answer, call_state& s) {
  for (const opsig_type* next : in.structs(answer.results, answer.result_count, "results"))
    s.results.push_back(in.parsed_type(next->text));
  for (const opsig_assumption* next : in.structs(answer.assumptions, answer.assumption_count, "assumptions"))
    read_assumption(in, *next, s.assumed);
  if (answer.output_group_count > s.outputs.size) {
    in.refuse("there are more output groups than outputs");
    return;
  }
  s.output_starts.push_back(0);
  for (const uint32_t size : in.array(answer.output_groups, answer.output_group_count, "output groups"))
    s.output_starts.push_back(s.output_starts.back() + size);
}

// Rejects what the C structs cannot carry, as the plugin's engine would have.
inline bool check_sendable(call_state& s) {
  // A name with a NUL in it would arrive as another.
  for (const named_attr& attr : s.args.attrs)
    if (attr.name.find('\0') != std::string_view::npos) return s.fail(unknown_attribute(s.record, attr.name));
  const size_t declared = s.args.results.size();
  const size_t count = s.args.result_count;
  if (declared == 0 || count == call::any_count || count == declared) return true;
  return s.fail(errc::result_count, text("a declared type for each of ") << counted{count, "result"},
                text() << declared);
}

// `ask_plugin(name, call, storage, &answer)` is a function of the plugin, and `read(in, answer)` takes what it gave.
template <class Answer, class Ask, class Read>
bool forward(call_state& s, const call& args, const Ask& ask_plugin, const Read& read) {
  scratch question;
  scratch room;
  opsig_call sent = question.write([&](writer& out) { return write_call(out, args); });
  property_server properties(args);
  properties.attach_to(sent);
  const text name = text(s.op.name()) << '\0';
  const Answer* answer = nullptr;
  reader in(errc::bad_plugin);
  if (ask(in, room, answer,
          [&](opsig_storage* storage) { return ask_plugin(name.view().data(), &sent, storage, &answer); }))
    read(in, *answer);
  properties.rethrow_if_thrown();
  return in.ok() || s.fail(in.error());
}

// A plugin that is older than `enter` does not say what its regions take.
inline void forward_entry(const opsig_plugin& plugin, call_state& s, region_entry& entry) {
  const auto enter = with_all_members(plugin).enter;
  if (enter == nullptr) return;
  const size_t position = entry_access::position(entry);
  std::vector<region_type> regions(s.args.regions.begin(), s.args.regions.end());
  regions[position].arguments = entry_access::stated(entry);
  call args = s.args;
  args.regions = regions;
  const auto ask_plugin = [&](const char* name, const opsig_call* sent, opsig_storage* storage, auto answer) {
    return enter(&plugin, name, s.op.since(), sent, position, storage, answer);
  };
  const auto read = [&](reader& in, const opsig_region_entry& answer) { read_entry(in, answer, entry); };
  if (!forward<opsig_region_entry>(s, args, ask_plugin, read)) entry_access::mark_answered(entry);
}

inline void forward_call(const opsig_plugin& plugin, call_state& s) {
  if (!check_sendable(s)) return;
  if (s.entry() != nullptr) return forward_entry(plugin, s, *s.entry());
  const auto ask_plugin = [&](const char* name, const opsig_call* sent, opsig_storage* storage, auto answer) {
    return plugin.infer(&plugin, name, s.op.since(), sent, storage, answer);
  };
  const auto read = [&](reader& in, const opsig_inference& answer) { read_inference(in, answer, s); };
  if (!forward<opsig_inference>(s, s.args, ask_plugin, read)) return;
  // A plugin that is older than successors overlooks them.
  if (!s.args.successors.empty() && s.op.successors().empty()) check_successors(s);
}

}  // namespace opsig::detail::abi
