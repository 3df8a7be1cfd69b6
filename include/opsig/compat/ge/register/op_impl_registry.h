// Headers of declarations include this out of habit. It gives only what operator.h does: see docs/ge-migration.md.
#pragma once

#include <opsig/compat/ge/graph/operator.h>
