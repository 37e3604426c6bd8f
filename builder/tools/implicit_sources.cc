#include "builder/tools/implicit_sources.h"

#include <utility>

#include "schema/model/ranking.h"

namespace zmeta::tools {

void ImplicitSources::Search() const {
  for (const std::string& file_name : folder_.FileNames()) {
    const Plan& plan = folder_.OpenFile(file_name);
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      if (Has(plan.type(i), fb::TypeFlags::Forwarded) || !folder_.Shows(plan.type(i))) continue;
      for (Member* conversion : ConversionsOf(folder_, folder_.TypeAt(plan, i))) {
        UnlessRefused([&] {
          const Signature& signature = folder_.SignatureOf(*conversion);
          by_target_[signature.result.type].push_back(signature.parameters.front().type);
        });
      }
    }
  }
}

std::vector<Type*> ImplicitSources::Of(Type& target) const {
  if (!std::exchange(has_searched_, true)) Search();
  const auto found = by_target_.find(&target);
  std::vector<Type*> sources = found != by_target_.end() ? found->second : std::vector<Type*>();
  if (target.definition == nullptr) return sources;
  for (Member* conversion : ConversionsTo(folder_, target, nullptr, /*from_float=*/false)) {
    sources.push_back(conversion->signature->parameters.front().type);
  }
  return sources;
}

}  // namespace zmeta::tools
