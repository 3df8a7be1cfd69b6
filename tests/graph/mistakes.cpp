#include <opsig/graph.hpp>
#include <optional>
#include <vector>

struct node {
  std::vector<opsig::type*> values;
};
struct body {
  const std::vector<node>* nodes = nullptr;
#ifdef FAIL_no_equality
  // expect: the adapter of `node` needs a region type with operator==
#else
  bool operator==(const body&) const = default;
#endif
};

template <>
struct opsig::adapter<node> {
  using value = type*;
  using region = body;
  static op_view op(const node& n);
  static const std::vector<value>& operands(const node& n);
  static const std::vector<value>& results(const node& n);
  static array_view<named_attr> attrs(const node& n);
  static const type& type_of(value v);
  static void set_type(value v, const type& t);
  static std::vector<body> regions(const node& n);
  static std::vector<value> arguments(body b);
  static std::vector<value> yields(body b);
  static std::optional<body> callee(const node& n);
#ifdef FAIL_no_nodes
  // expect: the adapter of `node` needs `static ... nodes(region)`, giving the nodes of a region in order
#else
  static const std::vector<node>& nodes(body b);
#endif
};

bool check(const std::vector<node>& graph) { return static_cast<bool>(opsig::infer_graph(graph)); }
