// The attributes that a declaration adds. No old call gives one, so each has its default there.
#pragma once

#include <opsig/type/compare.hpp>

#include "schema.hpp"

namespace opsig::cli {

class new_attributes {
 public:
  new_attributes() = default;
  new_attributes(const schema::op& before, const schema::op& after);

  // What a condition of the new declaration is in every old call, if the defaults alone decide that.
  [[nodiscard]] truth decide(const pattern& condition) const;
  // The branch of an `if` that every old call takes. Any other pattern stays as it is.
  [[nodiscard]] pattern branch_taken(const pattern& is) const;

 private:
  [[nodiscard]] const schema::field* find(const pattern& use) const;
  [[nodiscard]] truth equals(const pattern& use, const pattern& literal) const;

  schema::fields defaulted_;
};

}  // namespace opsig::cli
