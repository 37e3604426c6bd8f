#pragma once

#include <optional>

#include "builder/metadata/byte_reader.h"

namespace zmeta::metadata {

// Whether `file` begins as a PE file does. One that is cut short inside the DOS header fails.
bool IsPeFile(Bytes file);

// The metadata of a PE32 or PE32+ file (II.25), or nothing if the file is native.
std::optional<Bytes> FindMetadata(Bytes file);

}  // namespace zmeta::metadata
