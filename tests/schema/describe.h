#pragma once

#include <string>

#include "schema/catalog.h"
#include "schema/plan.h"

namespace zmeta {

// All that the reader can reach in one file, as text to compare. Checks blocks only as it goes.
std::string Describe(const Plan& plan);
// A catalog keeps only the hashes of types and namespaces, so it must be asked for one of each.
std::string Describe(const Catalog& catalog, std::string_view type, std::string_view name_space);

}  // namespace zmeta
