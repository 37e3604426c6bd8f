#include "builder/tools/plan_folder.h"

#include <algorithm>
#include <cstring>
#include <system_error>

#include "platform/file_names.h"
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
    if (HasEnding(entry, kPlanExtension)) {
      names.push_back(entry.path().filename().string());
    }
  }
  std::ranges::sort(names);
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

const Plan& PlanFolder::PlanOfDependency(const Plan& from, uint32_t index) {
  if (index == 0) return from;
  const std::string name(from.assembly_name(index));
  // The name comes from a file, and must not lead out of the folder.
  if (name.find_first_of("/\\") != std::string::npos) {
    throw PlanError(directory_.string() + ": no plan can be named after " + name);
  }
  try {
    const Plan& plan = OpenFile(name + kPlanExtension);
    if (SameIdentity(plan.assembly(), from.assembly(index))) return plan;
    throw PlanError(from.file().name() + ": was made with another build of " + plan.file().name() +
                    "; run `zmeta build` again");
  } catch (const std::system_error& error) {
    throw PlanError(from.file().name() + ": needs " + error.what());
  }
}

const std::vector<const Plan*>& PlanFolder::AllPlans() {
  if (all_plans_.empty()) {
    std::vector<const Plan*> plans;
    for (const std::string& file_name : FileNames()) plans.push_back(&OpenFile(file_name));
    all_plans_ = std::move(plans);
  }
  return all_plans_;
}

Assembly& PlanFolder::AssemblyOf(const Plan& plan) {
  return assemblies_.try_emplace(&plan, plan).first->second;
}

Assembly* PlanFolder::FindAssembly(std::string_view name) {
  for (const Plan* plan : AllPlans()) {
    if (plan->assembly_name() == name) return &AssemblyOf(*plan);
  }
  return nullptr;
}

// The tools also serve .NET's class library, whose core is not mscorlib. So this follows a
// reference to System.Object in any plan that is open.
Assembly& PlanFolder::CoreLibrary() {
  if (core_library_ != nullptr) return *core_library_;
  for (const auto& [file_name, plan] : plans_) {
    for (uint32_t i = 0; i < plan.type_ref_count(); ++i) {
      if (const fb::TypeRef& ref = plan.type_ref(i); ref.kind() == TypeKind::Object) {
        return *(core_library_ = &OpenDependency(plan, ref.assembly()));
      }
    }
  }
  throw PlanError(directory_.string() + ": has no plan that defines System.Object");
}

Assembly& PlanFolder::OpenDependency(const Plan& from, uint32_t index) {
  return AssemblyOf(PlanOfDependency(from, index));
}

Type* PlanFolder::FindTypeInAnyAssembly(std::string_view full_name) {
  Type* internal = nullptr;
  for (const Plan* plan : AllPlans()) {
    Type* type = FindType(AssemblyOf(*plan), full_name);
    if (type != nullptr && !type->is(fb::TypeFlags::Internal)) return type;
    if (internal == nullptr) internal = type;
  }
  return internal;
}

Type& PlanFolder::TypeAt(const Plan& plan, uint32_t index) {
  return Resolve(AssemblyOf(plan), plan.type(index).self(), {});
}

Type& PlanFolder::WithStandIns(Type& type, const char* name) {
  if (!type.is_open()) return type;
  const Plan& plan = type.plan();
  return Close(
      type, StandIns(TypeKind::TypeParameter, plan, plan.generic_parameters(*type.record), name));
}

Member& PlanFolder::WithStandIns(Member& method, const char* name) {
  if (!method.is_open()) return method;
  const Plan& plan = method.plan();
  return Close(method, StandIns(TypeKind::MethodParameter, plan,
                                plan.generic_parameters(*method.record), name));
}

std::vector<Type*> PlanFolder::StandIns(TypeKind kind, const Plan& plan,
                                        std::span<const fb::GenericParameter> parameters,
                                        const char* name) {
  std::vector<Type*> stand_ins;
  for (const fb::GenericParameter& parameter : parameters) {
    stand_ins.push_back(
        &GenericParameter(kind, name ? name : plan.string(parameter.name()).data()));
  }
  return stand_ins;
}

bool SameIdentity(const fb::Assembly& a, const fb::Assembly& b) {
  return ToInteger(a.plan_id()) == ToInteger(b.plan_id()) &&
         std::memcmp(&a.mvid(), &b.mvid(), sizeof(fb::Mvid)) == 0;
}

}  // namespace zmeta::tools
