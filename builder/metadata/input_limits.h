#pragma once

#include <cstddef>
#include <cstdint>

namespace zmeta::metadata {

// Anything past these limits counts as damage. They lie far above what compilers emit, and bound
// the stack, time and memory that one row can cost, even if every row shares the same heap entry.

// A token has 24 bits for the row.
inline constexpr uint32_t kMaxRows = (1 << 24) - 1;

// Bytes in a #Strings entry. Roslyn refuses to write more than 1,023.
inline constexpr size_t kMaxNameSize = 8 << 10;

// Types declared inside types.
inline constexpr int kMaxNestingDepth = 64;

// Types inside types in one signature: `List<int[]>` has depth 3.
inline constexpr int kMaxSignatureDepth = 64;

// Bytes in one signature, which also bounds its parameters, type arguments and modifiers.
inline constexpr size_t kMaxSignatureSize = 16 << 10;

// Generic parameters and arguments are numbered in 16 bits.
inline constexpr uint32_t kMaxGenericNumber = 0xFFFF;

// The runtimes' own limit.
inline constexpr uint32_t kMaxArrayRank = 32;

// Arrays and boxes inside each other in an attribute's argument.
inline constexpr int kMaxAttributeDepth = 32;

// Arguments and array elements in one attribute.
inline constexpr size_t kMaxAttributeValues = 1 << 16;

}  // namespace zmeta::metadata
