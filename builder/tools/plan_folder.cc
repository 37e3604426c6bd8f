#include "builder/tools/plan_folder.h"

#include <algorithm>
#include <cstring>
#include <system_error>
#include <utility>

#include "schema/catalog.h"
#include "schema/pack.h"

namespace zmeta::tools {

PlanFolder::PlanFolder(std::filesystem::path directory) : directory_(std::move(directory)) {
  if (!IsPack(directory_)) return;
  pack_ = std::make_unique<MappedFile>(directory_);
  const Pack pack(directory_.string(), pack_->bytes());
  const Catalog catalog((directory_ / kCatalogFileName).string(), pack.catalog());
  packed_[kCatalogFileName] = pack.catalog();
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    packed_[std::string(catalog.assembly_name(i)) + kPlanExtension] = pack.plan(i);
  }
}

bool PlanFolder::IsPack(const std::filesystem::path& path) {
  try {
    return Pack::IsOne(MappedFile(path).bytes());
  } catch (const std::system_error&) {
    return false;
  }
}

std::span<const uint8_t> PlanFolder::Read(const std::string& file_name) {
  const std::filesystem::path path = directory_ / file_name;
  if (pack_ == nullptr) return files_.try_emplace(file_name, path).first->second.bytes();
  const auto found = packed_.find(file_name);
  if (found != packed_.end()) return found->second;
  throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory),
                          path.string());
}

std::vector<std::string> PlanFolder::FileNames() const {
  std::vector<std::string> names;
  for (const auto& entry : packed_) {
    if (entry.first != kCatalogFileName) names.push_back(entry.first);
  }
  if (pack_ != nullptr) return names;
  for (const auto& entry : std::filesystem::directory_iterator(directory_ / ".")) {
    if (entry.path().extension() == kPlanExtension) {
      names.push_back(entry.path().filename().string());
    }
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::vector<std::string> PlanFolder::RequireFileNames() const {
  if (!std::filesystem::is_directory(directory_) && !IsPack(directory_)) {
    throw PlanError(directory_.string() + ": is not a folder");
  }
  std::vector<std::string> names = FileNames();
  if (names.empty()) throw PlanError(directory_.string() + ": has no plans; run `zmeta build`");
  return names;
}

const Plan& PlanFolder::OpenFile(const std::string& file_name) {
  if (const auto open = plans_.find(file_name); open != plans_.end()) return open->second;
  return plans_.try_emplace(file_name, (directory_ / file_name).string(), Read(file_name))
      .first->second;
}

const Plan& PlanFolder::OpenAssembly(std::string_view name) {
  // The name comes from a file, and must not lead out of the folder.
  if (name.find_first_of("/\\") != std::string_view::npos) {
    throw PlanError(directory_.string() + ": no plan can be named after " + std::string(name));
  }
  return OpenFile(std::string(name) + kPlanExtension);
}

const Plan& PlanFolder::OpenDependency(const Plan& from, uint32_t index) {
  if (index == 0) return from;
  try {
    const Plan& plan = OpenAssembly(from.assembly_name(index));
    if (SameIdentity(plan.assembly(), from.assembly(index))) return plan;
    throw PlanError(from.file().name() + ": was made with another build of " + plan.file().name() +
                    "; run `zmeta build` again");
  } catch (const std::system_error& error) {
    throw PlanError(from.file().name() + ": needs " + error.what());
  }
}

Definition PlanFolder::Resolve(const Plan& from, uint32_t type_ref) {
  const fb::TypeRef& ref = from.type_ref(type_ref);
  if (!NamesDefinition(ref.kind())) from.file().FailAsInvalid("a type has no definition");
  const Plan& plan = OpenDependency(from, ref.assembly());
  return {&plan, &plan.type(ref.index())};
}

bool SameIdentity(const fb::Assembly& a, const fb::Assembly& b) {
  return ToInteger(a.plan_id()) == ToInteger(b.plan_id()) &&
         std::memcmp(&a.mvid(), &b.mvid(), sizeof(fb::Mvid)) == 0;
}

}  // namespace zmeta::tools
