// Reads type names in the syntax of System.Type.GetType.
#pragma once

#include <stdexcept>
#include <string_view>

#include "schema/model/type_system.h"

namespace zmeta {

class MalformedTypeName : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// Takes `Ns.Outer+Inner`, then generic arguments as `[A,B]` or `[[A, Assembly],[B]]`, then ranks
// such as `[]`, `[*]` and `[,]`, then `, Assembly` with anything after it. Null if it names a type
// or an assembly that scripts do not know.
Type* ParseTypeName(TypeSystem& types, std::string_view text);

}  // namespace zmeta
