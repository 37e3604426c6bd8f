#include "builder/tools/verify/verify.h"

#include <map>
#include <stdexcept>
#include <string_view>
#include <system_error>

#include "schema/catalog.h"

namespace zmeta::tools {
namespace {

namespace fs = std::filesystem;

// By file name. A plan that has findings of its own is null.
using Plans = std::map<std::string, const Plan*>;

const Plan* VerifyFile(PlanFolder& folder, const std::string& file_name, Verdict& verdict) {
  ++verdict.plans;
  try {
    const Plan& plan = folder.OpenFile(file_name);
    Findings findings = VerifyPlan(folder, plan);
    if (findings.empty()) return &plan;
    verdict.findings.merge(findings);
  } catch (const std::runtime_error& error) {
    verdict.findings.insert(error.what());
  }
  return nullptr;
}

void VerifyCatalogFinds(const Catalog& catalog, uint32_t assembly, const Plan& plan) {
  const auto is_this = [&](uint32_t index) { return index == assembly; };
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    const bool is_internal = Has(type, fb::TypeFlags::Internal);
    if (!is_internal && Has(type, fb::TypeFlags::Hidden | fb::TypeFlags::Forwarded)) continue;
    const std::string_view name = plan.string(type.full_name());
    const std::string_view name_space = plan.string(type.name_space());
    if (catalog.FindAssemblyOfType(name, is_this) == kAbsent) {
      catalog.file().FailAsInvalid("it lacks the type " + std::string(name));
    }
    if (!is_internal && !name_space.empty() &&
        catalog.FindAssemblyOfNamespace(name_space, is_this) == kAbsent) {
      catalog.file().FailAsInvalid("it lacks the namespace of " + std::string(name));
    }
  }
}

void VerifyCatalog(PlanFolder& folder, const fs::path& directory, Plans unlisted,
                   Findings& findings) {
  const fs::path path = directory / kCatalogFileName;
  const Catalog catalog(path.string(), folder.Read(kCatalogFileName));
  catalog.file().CheckEveryBlock();
  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    const std::string name(catalog.assembly_name(i));
    if (catalog.FindAssembly(name) != i || (i > 0 && catalog.assembly_name(i - 1) >= name)) {
      catalog.file().FailAsInvalid(name + " is not where its name leads");
    }
    const auto entry = unlisted.extract(name + kPlanExtension);
    if (entry.empty()) {
      findings.insert(path.string() + ": lists " + name + ", whose plan is missing");
    } else if (const Plan* plan = entry.mapped()) {
      if (plan->assembly_name() == name && SameIdentity(plan->assembly(), catalog.assembly(i))) {
        VerifyCatalogFinds(catalog, i, *plan);
      } else {
        findings.insert(plan->file().name() + ": is from another build than the catalog");
      }
    }
  }
  for (const auto& entry : unlisted) {
    findings.insert((directory / entry.first).string() + ": is not in the catalog");
  }
}

void VerifyFolder(const fs::path& directory, Verdict& verdict) {
  PlanFolder folder(directory);
  Plans plans;
  for (const std::string& name : folder.FileNames()) {
    plans[name] = VerifyFile(folder, name, verdict);
  }
  try {
    VerifyCatalog(folder, directory, plans, verdict.findings);
  } catch (const std::runtime_error& error) {
    verdict.findings.insert(error.what());
  }
}

}  // namespace

Verdict Verify(std::span<const fs::path> paths) {
  Verdict verdict;
  for (const fs::path& path : paths) {
    std::error_code error;
    const bool is_folder = fs::is_directory(path, error);
    if (error) throw std::system_error(error, path.string());
    if (is_folder || PlanFolder::IsPack(path)) {
      VerifyFolder(path, verdict);
    } else {
      PlanFolder folder(path.parent_path());
      VerifyFile(folder, path.filename().string(), verdict);
    }
  }
  return verdict;
}

}  // namespace zmeta::tools
