// The values of literal fields and optional parameters.
#pragma once

#include <cstdint>
#include <string>

#include "builder/metadata/members.h"
#include "builder/planner/assemblies/attributes.h"
#include "schema/format.h"

namespace zmeta::planner {

// As Constant in zmeta.fbs, but holding its bytes itself.
struct Constant {
  bool has_bytes() const { return kind > fb::TypeKind::Double; }

  fb::TypeKind kind = fb::TypeKind::Void;
  uint64_t bits = 0;
  std::string bytes;
};

Constant ReadConstant(const metadata::Constant& row);

// What an optional parameter is when it is left out.
Constant ReadDefaultValue(const metadata::Param& parameter, const Attributes& attributes);

}  // namespace zmeta::planner
