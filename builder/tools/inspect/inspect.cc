#include "builder/tools/inspect/inspect.h"

#include <strings.h>

#include <stdexcept>
#include <string_view>
#include <vector>

#include "builder/tools/declaration.h"

namespace zmeta::tools {
namespace {

// "Enumerator" for "A.List`1+Enumerator", "List" for "A.List`1".
std::string BareName(std::string_view full_name) {
  const std::string_view name = full_name.substr(full_name.find_last_of(".+/") + 1);
  return std::string(name.substr(0, name.find_first_of("`<[")));
}

std::string ExplainUnknownType(const Plan& plan, const std::string& name) {
  constexpr size_t kMaxSuggestions = 5;
  const std::string message = plan.file().name() + ": has no type " + name;
  for (const fb::Omission& omission : plan.omissions()) {
    if (plan.note(omission.subject()) == name) {
      return message + "; it was left out: " + std::string(plan.note(omission.reason()));
    }
  }
  std::vector<std::string> similar;
  for (uint32_t i = 0; i < plan.type_count() && similar.size() < kMaxSuggestions; ++i) {
    const std::string_view full_name = plan.string(plan.type(i).full_name());
    if (plan.FindType(full_name) == i &&
        strcasecmp(BareName(full_name).c_str(), BareName(name).c_str()) == 0) {
      similar.emplace_back(full_name);
    }
  }
  if (similar.empty()) return message + "; leave the type out to list those that it has";
  return message + "; did you mean " + Join(similar, " or ") + "?";
}

}  // namespace

std::string Inspect(const InspectOptions& options) {
  if (std::filesystem::is_directory(options.plan)) {
    throw std::runtime_error(options.plan.string() + ": is a folder; name one plan in it");
  }
  if (PlanFolder::IsPack(options.plan)) {
    throw std::runtime_error(options.plan.string() + ": is a pack; name one plan in it, as " +
                             (options.plan / "mscorlib.zmeta").string());
  }
  PlanFolder folder(options.plan.parent_path());
  folder.ShowInternalTypes();
  const Plan& plan = folder.OpenFile(options.plan.filename().string());
  if (!options.type) return options.json ? PlanAsJson(plan) : PlanAsText(plan);

  const uint32_t index = plan.FindType(*options.type);
  if (index == kAbsent) throw std::runtime_error(ExplainUnknownType(plan, *options.type));
  const FlatType type(folder, plan, index);
  return options.json ? TypeAsJson(type) : TypeAsText(type);
}

}  // namespace zmeta::tools
