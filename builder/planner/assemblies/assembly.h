#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "builder/metadata/image.h"
#include "builder/planner/assemblies/error.h"
#include "platform/mapped_file.h"

namespace zmeta::planner {

// A managed assembly on disk, and the assemblies that its references were found to mean.
class Assembly {
 public:
  // Returns null for a file that is no managed assembly, and tells `why_not` what it is instead.
  static std::unique_ptr<Assembly> Open(const std::filesystem::path& path,
                                        std::string_view* why_not = nullptr);

  const std::filesystem::path& path() const { return path_; }
  std::span<const uint8_t> file_bytes() const { return file_.bytes(); }
  const metadata::Image& image() const { return *image_; }

  // The simple name. It is valid UTF-8 and safe as a file name.
  std::string_view name() const { return name_; }
  const metadata::Guid& mvid() const { return mvid_; }

  // Covers the metadata, which is all that planning reads.
  uint64_t content_hash() const { return content_hash_; }

  struct Reference {
    std::string_view name;
    const Assembly* target = nullptr;  // Null if it was not found.
  };
  // In the order of the AssemblyRef table.
  const std::vector<Reference>& references() const { return references_; }
  std::vector<Reference>& references() { return references_; }

  // This assembly and all that it references, however indirectly, nearest first.
  std::vector<const Assembly*> Closure() const;

  // Runs code that reads the image, and blames this file for any damage that it meets.
  template <typename Read>
  decltype(auto) Reading(Read read) const {
    try {
      return read();
    } catch (const metadata::MetadataError& error) {
      throw BuildError(path_.string(), ": is damaged (", error.what(), ")");
    }
  }

 private:
  explicit Assembly(const std::filesystem::path& path) : path_(path), file_(path) {}

  void ReadIdentity();

  std::filesystem::path path_;
  MappedFile file_;
  std::unique_ptr<const metadata::Image> image_;
  std::string_view name_;
  metadata::Guid mvid_{};
  uint64_t content_hash_ = 0;
  std::vector<Reference> references_;
};

// As Assembly::Open, but a file that is no managed assembly is an error.
std::unique_ptr<Assembly> RequireAssembly(const std::filesystem::path& path);

// Opens `folder`/`name`.dll or .exe. Null unless that is the assembly of this name. Assembly
// names are compared without regard to case, as runtimes compare them.
std::unique_ptr<Assembly> FindAssemblyIn(const std::filesystem::path& folder,
                                         std::string_view name);

}  // namespace zmeta::planner
