#include "builder/metadata/image.h"

#include <optional>

#include "builder/metadata/streams.h"

namespace zmeta::metadata {

std::unique_ptr<const Image> Image::Open(Bytes file, std::string_view* why_not) {
  const auto decline = [&](std::string_view reason) {
    if (why_not != nullptr) *why_not = reason;
    return nullptr;
  };
  if (!IsPeFile(file)) return decline("not a PE file");
  const std::optional<Bytes> metadata = FindMetadata(file);
  if (!metadata) return decline("a native PE file");

  auto image = std::make_unique<const Image>(Streams(*metadata));
  if (image->All<Module>().empty()) Fail({"Module"}, "the table is empty");
  if (image->All<Assembly>().empty()) return decline("a module without an assembly manifest");
  return image;
}

}  // namespace zmeta::metadata
