// "Did you mean": the nearest of some names to a misspelt one.
#pragma once

#include <span>
#include <string_view>

namespace zmeta {

// The candidate that the fewest edits turn `wrong` into, or an empty view if none is near: a name
// is allowed one edit for every three bytes, and at most three. An edit inserts, deletes or
// replaces a byte or swaps two; ASCII case is free. Ties go to the least name, so the order of the
// candidates does not matter. `wrong` itself is never suggested.
std::string_view NearestName(std::string_view wrong, std::span<const std::string_view> candidates);

}  // namespace zmeta
