#include "builder/metadata/error.h"

#include <string>

namespace zmeta::metadata {

void Fail(const Location& where, std::string_view reason) {
  std::string message = where.part;
  if (where.row != 0) message.append(" row ").append(std::to_string(where.row));
  if (where.column != nullptr) message.append(", ").append(where.column);
  throw MetadataError(message.append(": ").append(reason));
}

void Fail(const Location& where, std::string_view reason, uint64_t value) {
  constexpr std::string_view kPlaceholder = "{}";
  std::string text(reason);
  Fail(where, text.replace(text.find(kPlaceholder), kPlaceholder.size(), std::to_string(value)));
}

}  // namespace zmeta::metadata
