// Pairs of functions that cost.py compiles and compares.
#include "packed.hpp"

using slide = opsig::typed_node<packed::slide, const packed::node>;
using pool = opsig::typed_node<packed::pool, const packed::node>;

extern "C" {
std::int64_t integer_by_accessor(const packed::node* n) { return slide(n).attr<"s0">(); }
std::int64_t integer_by_hand(const packed::node* n) { return n->slots[0]; }

double float_by_accessor(const packed::node* n) { return slide(n).attr<"scale">(); }
double float_by_hand(const packed::node* n) { return std::bit_cast<float>(n->slots[1]); }

bool bool_by_accessor(const packed::node* n) { return slide(n).attr<"exact">(); }
bool bool_by_hand(const packed::node* n) { return n->slots[2] != 0; }

packed::pooling enum_by_accessor(const packed::node* n) { return pool(n).attr<"mode">(); }
packed::pooling enum_by_hand(const packed::node* n) { return static_cast<packed::pooling>(n->slots[0]); }

packed::masking flags_by_accessor(const packed::node* n) { return pool(n).attr<"mask">(); }
packed::masking flags_by_hand(const packed::node* n) { return static_cast<packed::masking>(n->slots[1]); }
}
