// Matching, applying and the deep search.
#include <opsig/rewrite/rule_runner.hpp>

OPSIG_DETAIL_REWRITE_FUNCTIONS(OPSIG_DETAIL_DEFINE_ONCE)
template struct opsig::detail::rewriting::rule_runner<>;
