// The prover, and the steps of the graph driver that do not depend on the IR.
#include <opsig/facts.hpp>
#include <opsig/graph.hpp>

OPSIG_DETAIL_FACTS_FUNCTIONS(OPSIG_DETAIL_DEFINE_ONCE)
OPSIG_DETAIL_GRAPH_FUNCTIONS(OPSIG_DETAIL_DEFINE_ONCE)
