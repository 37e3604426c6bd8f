// The part of MappedFile that is the same on every system.
#include "platform/mapped_file.h"

#include <cerrno>
#include <string>
#include <system_error>
#include <utility>

#include "platform/measure_mapping.h"
#include "platform/numbers.h"

namespace zmeta {

MappedFile::MappedFile(int descriptor, FileRange range) {
  if (const int error = Map(descriptor, range); error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "descriptor " + std::to_string(descriptor));
  }
}

int MeasureMapping(FileRange range, uint64_t file_size, uint64_t page_size, size_t& lead,
                   size_t& size) {
  if (range.offset > file_size) return ERANGE;
  if (range.length == FileRange::kToTheEnd) range.length = file_size - range.offset;
  if (range.length > file_size - range.offset) return ERANGE;
  if (range.length == 0) return 0;
  lead = static_cast<size_t>(range.offset % page_size);
  if (!InRange<size_t>(lead + range.length)) return EOVERFLOW;
  size = static_cast<size_t>(lead + range.length);
  return 0;
}

}  // namespace zmeta
