#include <opsig/facts.hpp>
#include <opsig/facts/fresh_types.hpp>
#include <opsig/facts/question_words.hpp>
#include <string>
#include <vector>

#include "support/test.hpp"

namespace {
using namespace opsig::detail;
using namespace opsig::literals;

// Each length up to three words, all zeros and with each byte set in turn.
std::vector<std::string> similar_strings() {
  std::vector<std::string> all;
  for (size_t size = 0; size <= 3 * sizeof(word); ++size) {
    all.emplace_back(size, '\0');
    for (size_t at = 0; at != size; ++at) all.emplace_back(size, '\0')[at] = 'x';
  }
  return all;
}

reasoning::question_words question_about(std::string_view bytes) {
  reasoning::question_words asked;
  asked.put(bytes);
  return asked;
}

}  // namespace

TEST_CASE("questions that differ in one byte, or in their kind, keep their own answers") {
  const std::vector<std::string> strings = similar_strings();
  reasoning::memo answers;
  word added = 0;
  for (const std::string& next : strings) {
    answers.add(reasoning::question::results, question_about(next).words(), {&added, &added + 1});
    ++added;
  }
  for (size_t i = 0; i != strings.size(); ++i) {
    const reasoning::question_words asked = question_about(strings[i]);
    const word_range answer = answers.find(reasoning::question::results, asked.words());
    REQUIRE(answer.size() == 1);
    CHECK(*answer.first == static_cast<word>(i));
    CHECK(!answers.has(reasoning::question::verdict, asked.words()));
  }
}

TEST_CASE("a fresh symbol is found wherever a type holds it") {
  CHECK(last_fresh_symbol_of("f32[2, _u3]"_t) == 3);
  CHECK(last_fresh_symbol_of("f32[(_u12 + N) / 2, _u3]"_t) == 12);
  CHECK(last_fresh_symbol_of("i64[2]{N, _u4}"_t) == 4);
  CHECK(last_fresh_symbol_of("seq<f32[2*_u5]>"_t) == 5);
  CHECK(last_fresh_symbol_of("f32[_units, N]"_t) == 0);
}
