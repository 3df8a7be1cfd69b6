// Rewrites of ONNX's ops, as entries of an opsig::rewriter over a registry that has those ops.
#pragma once

#include <opsig/dialects/onnx/rewrites/attention_bodies.hpp>
#include <opsig/dialects/onnx/rewrites/fuse.hpp>
#include <opsig/dialects/onnx/rewrites/other_bodies.hpp>
#include <opsig/dialects/onnx/rewrites/shapes.hpp>
#include <opsig/dialects/onnx/rewrites/simplify.hpp>
#include <opsig/dialects/onnx/rewrites/upgrade.hpp>

namespace opsig::onnx {

// Their names start with "simplify", "fuse", "upgrade" and "expand".
using simplifications = op_list<detail::simplify::rules, detail::shapes::rules>;
using fusions = detail::fuse::rules;
using upgrades = detail::upgrade::rules;
// A body may use an older version of an op, so list the upgrades too.
using expansions = op_list<detail::bodies::rules, detail::attention_bodies::rules, detail::other_bodies::rules>;

}  // namespace opsig::onnx
