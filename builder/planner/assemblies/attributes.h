// The custom attributes that planning heeds. They are known by name, whoever defines them.
#pragma once

#include <optional>

#include "builder/metadata/custom_attribute.h"

namespace zmeta::planner {

struct Attributes {
  explicit Attributes(const metadata::Rows<metadata::CustomAttribute>& rows);

  using Found = std::optional<metadata::CustomAttribute>;

  Found alias;
  Found black_list;
  Found by_ref_like;
  Found csharp_call_lua;
  Found date_time_constant;
  Found decimal_constant;
  Found extension;
  Found flags;
  Found hotfix;
  Found marked;
  Found marshal_as;
  Found obsolete;
  Found param_array;
  Found read_only;
  Found unmanaged_callers_only;
};

}  // namespace zmeta::planner
