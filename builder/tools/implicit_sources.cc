#include "builder/tools/implicit_sources.h"

#include <string>

#include "schema/model/ranking.h"

namespace zmeta::tools {

ImplicitSources::ImplicitSources(PlanFolder& folder) : folder_(folder) {
  for (const std::string& file_name : folder.FileNames()) {
    const Plan& plan = folder.OpenFile(file_name);
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      if (Has(plan.type(i), fb::TypeFlags::Forwarded)) continue;
      for (Member* conversion : ConversionsOf(folder, folder.TypeAt(plan, i))) {
        UnlessRefused([&] {
          const Signature& signature = folder.SignatureOf(*conversion);
          by_target_[signature.result.type].push_back(signature.parameters.front().type);
        });
      }
    }
  }
}

std::vector<Type*> ImplicitSources::Of(Type& target) const {
  const auto found = by_target_.find(&target);
  std::vector<Type*> sources = found != by_target_.end() ? found->second : std::vector<Type*>();
  if (target.definition == nullptr) return sources;
  for (Member* conversion : ConversionsTo(folder_, target, nullptr, /*from_float=*/false)) {
    sources.push_back(conversion->signature->parameters.front().type);
  }
  return sources;
}

}  // namespace zmeta::tools
