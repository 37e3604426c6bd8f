#pragma once

#include "platform/mapped_file.h"

namespace zmeta {

// A mapping of `range` starts `lead` bytes before it and is `size` long. Both are left alone if the
// range is empty. Returns an errno value, or 0.
int MeasureMapping(FileRange range, uint64_t file_size, uint64_t page_size, size_t& lead,
                   size_t& size);

}  // namespace zmeta
