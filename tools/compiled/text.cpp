// The parser and the printer of programs.
#include <opsig/text.hpp>
#include <opsig/text/infer_program.hpp>

OPSIG_DETAIL_TEXT_FUNCTIONS(OPSIG_DETAIL_DEFINE_ONCE)
OPSIG_DETAIL_DEFINE_ONCE(detail::infer_whole)
