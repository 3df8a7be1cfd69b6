// The first release's path of facts/assumptions.hpp.
#pragma once

#include <opsig/facts/assumptions.hpp>
