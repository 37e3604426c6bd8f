// What a plan says about a type, in the words that Reflect.cs uses.
#pragma once

#include <set>
#include <string>

#include "builder/tools/flat_type.h"

namespace zmeta::tools {

std::multiset<std::string> Facts(const FlatType& type);

}  // namespace zmeta::tools
