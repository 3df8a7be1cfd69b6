// What an opcode table holds, and how it is built: an array for opcodes that lie close together, or else a hash table.
#pragma once

#include <opsig/registry/registry_view.hpp>
#include <utility>

namespace opsig::detail {

// The opcodes of some ops are read in a constant of their own, to stay within the compilers' budgets of steps.
inline constexpr size_t opcode_chunk_size = 128;

template <class Enum>
struct opcode_chunk {
  Enum opcodes[opcode_chunk_size];
  bool present[opcode_chunk_size];
};

template <class Enum>
constexpr opcode_chunk<Enum> read_opcodes(const registry_view& ops, size_t first) {
  opcode_chunk<Enum> chunk{};
  for (size_t i = 0; i != opcode_chunk_size && first + i < ops.size(); ++i) {
    const op_view op = ops[first + i];
    chunk.present[i] = op.has_opcode<Enum>();
    if (chunk.present[i]) chunk.opcodes[i] = op.opcode<Enum>();
  }
  return chunk;
}

template <class Enum>
using opcode_chunks = array_view<const opcode_chunk<Enum>*>;

struct opcode_layout {
  bool is_dense;
  int64_t least;  // the opcode of a dense table's first cell
  size_t cells;   // in a hash table, a power of two that leaves some free
};

template <class Enum>
constexpr opcode_layout lay_out_opcodes(opcode_chunks<Enum> chunks) {
  int64_t least = INT64_MAX;
  int64_t most = INT64_MIN;
  size_t count = 0;
  for (const opcode_chunk<Enum>* chunk : chunks) {
    for (size_t i = 0; i != opcode_chunk_size; ++i) {
      if (!chunk->present[i]) continue;
      const auto value = static_cast<int64_t>(chunk->opcodes[i]);
      if (value < least) least = value;
      if (value > most) most = value;
      ++count;
    }
  }
  if (count == 0) return {true, 0, 1};
  const uint64_t span = static_cast<uint64_t>(most) - static_cast<uint64_t>(least);
  const uint64_t widest_array = 256 + 4 * count;
  if (span < widest_array) return {true, least, static_cast<size_t>(span) + 1};
  size_t cells = 2;
  while (cells < 2 * count) cells *= 2;
  return {false, 0, cells};
}

// The one object that reaches the binary.
template <class Enum, size_t Ops, opcode_layout Layout>
struct opcode_index {
  uint16_t cells[Layout.cells];  // one more than the id of an opcode's newest op, or 0
  Enum opcodes[Ops + 1];         // by id
  bool present[Ops + 1];

  [[nodiscard]] constexpr bool has(size_t id) const { return id < Ops && present[id]; }
  [[nodiscard]] constexpr bool has(size_t id, Enum opcode) const { return has(id) && opcodes[id] == opcode; }

  // Where the opcode is, or would go. It may lie past the end of a dense table.
  [[nodiscard]] constexpr uint64_t cell_of(Enum opcode) const {
    const auto value = static_cast<uint64_t>(static_cast<int64_t>(opcode));
    if constexpr (Layout.is_dense) {
      return value - static_cast<uint64_t>(Layout.least);
    } else {
      constexpr uint64_t golden_ratio = 0x9e3779b97f4a7c15;
      constexpr int cell_bits = OPSIG_DETAIL_TRAILING_ZEROS(Layout.cells);
      uint64_t cell = value * golden_ratio >> (64 - cell_bits);
      while (cells[cell] != 0 && opcodes[cells[cell] - 1] != opcode) cell = (cell + 1) % Layout.cells;
      return cell;
    }
  }
  // An id, or no_op.
  [[nodiscard]] constexpr size_t newest(Enum opcode) const {
    const uint64_t cell = cell_of(opcode);
    if (cell >= Layout.cells || cells[cell] == 0) return no_op;
    return cells[cell] - size_t{1};
  }
};

template <class Index>
struct opcode_draft {
  Index index;
  size_t clash[2];  // two ops of different names that have one opcode; equal if there are none
};

template <class Index, class Enum>
constexpr opcode_draft<Index> draft_opcodes(const registry_view& ops, opcode_chunks<Enum> chunks) {
  opcode_draft<Index> draft{};
  const size_t size = ops.size();
  for (size_t id = 0; id != size; ++id) {
    const opcode_chunk<Enum>& chunk = *chunks[id / opcode_chunk_size];
    if (!chunk.present[id % opcode_chunk_size]) continue;
    const Enum opcode = chunk.opcodes[id % opcode_chunk_size];
    draft.index.opcodes[id] = opcode;
    draft.index.present[id] = true;
    uint16_t& cell = draft.index.cells[draft.index.cell_of(opcode)];
    if (cell != 0) {
      const op_view holder = ops[cell - size_t{1}];
      if (!same_name(holder.name(), ops[id].name())) return {draft.index, {holder.id(), id}};
      if (holder.since() > ops[id].since()) continue;
    }
    cell = static_cast<uint16_t>(id + 1);
  }
  return draft;
}

inline namespace OPSIG_DETAIL_COMPILE_TIME_ONLY {
template <const auto& Registry, class Enum, size_t Chunk>
inline constexpr opcode_chunk<Enum> opcodes_in_chunk = read_opcodes<Enum>(Registry.view(), Chunk* opcode_chunk_size);

template <const auto& Registry, class Enum,
          class Chunks = std::make_index_sequence<Registry.size() / opcode_chunk_size + 1>>
struct opcode_builder;
template <const auto& Registry, class Enum, size_t... Chunk>
struct opcode_builder<Registry, Enum, std::index_sequence<Chunk...>> {
  static constexpr const opcode_chunk<Enum>* chunks[] = {&opcodes_in_chunk<Registry, Enum, Chunk>...};
  static constexpr opcode_layout layout = lay_out_opcodes<Enum>(chunks);
  static constexpr auto draft =
      draft_opcodes<opcode_index<Enum, Registry.size(), layout>, Enum>(Registry.view(), chunks);
};
}  // namespace OPSIG_DETAIL_COMPILE_TIME_ONLY

}  // namespace opsig::detail
