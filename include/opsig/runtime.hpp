// Ops that are described only at run time: batches, tables and chains.
#pragma once

#include <opsig/runtime/op_table.hpp>
