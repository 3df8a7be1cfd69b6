// What is known about symbols, and calls that read it and add to it. It includes no declarations.
#pragma once

#include <opsig/base/compile_error.hpp>
#include <opsig/infer/with_facts.hpp>
