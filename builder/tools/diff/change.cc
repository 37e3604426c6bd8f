#include "builder/tools/diff/change.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace zmeta::tools::diff {

size_t CountBreaking(std::span<const Change> changes) {
  return std::ranges::count_if(changes, [](const Change& change) { return change.kind.breaking; });
}

std::string AsText(std::span<const Change> changes) {
  std::string text;
  for (const Change& change : changes) {
    std::string line = change.kind.breaking ? "! " : "+ ";
    line.append(change.kind.name).append(" [" + change.assembly + "]");
    if (!change.type.empty()) line += ' ' + change.type;
    if (!change.member.empty()) line += '.' + change.member;
    if (!change.before.empty()) line += ": " + change.before;
    if (!change.after.empty()) line += (change.before.empty() ? ": " : " -> ") + change.after;
    // A name may hold any character.
    std::replace_if(
        line.begin(), line.end(), [](unsigned char c) { return c < ' '; }, '?');
    text += line + '\n';
  }
  return text;
}

std::string AsJson(std::span<const Change> changes) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json items = Json::array();
  for (const Change& change : changes) {
    items.push_back({{"change", change.kind.name},
                     {"breaking", change.kind.breaking},
                     {"assembly", change.assembly},
                     {"type", or_null(change.type)},
                     {"member", or_null(change.member)},
                     {"old", or_null(change.before)},
                     {"new", or_null(change.after)}});
  }
  const Json report = {{"breaking", CountBreaking(changes) > 0}, {"changes", items}};
  return report.dump(2, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace) + '\n';
}

}  // namespace zmeta::tools::diff
