#include "builder/tools/check/sarif.h"

#include <array>
#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <string>
#include <system_error>

namespace zmeta::check {
namespace {

using Json = nlohmann::ordered_json;

struct Rule {
  const char* id;
  const char* level;
  const char* text;
};

// In the order of Finding::Kind.
constexpr auto kRules = std::to_array<Rule>({
    {"syntax", "error", "The file is not Lua 5.4 source."},
    {"encoding", "error", "A string is not UTF-8."},
    {"use", "error", "A use of C# would fail."},
    {"name", "error", "Nothing that a value could be has a member of this name."},
    {"computed-name", "note", "A computed name keeps some mistakes from being found."},
});

// A relative path stays relative, since services match it against the repository's.
std::string UriOf(const std::filesystem::path& path) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  constexpr std::string_view kPlain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  const std::string text = path.lexically_normal().generic_string();
  std::string uri = !path.is_absolute() ? "" : text.starts_with('/') ? "file://" : "file:///";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool is_plain =
        kPlain.find(c) != std::string_view::npos || (c == ':' && path.is_absolute());
    uri += is_plain ? std::string{c} : std::string{'%', kDigits[byte / 16], kDigits[byte % 16]};
  }
  return uri;
}

}  // namespace

void WriteSarif(std::span<const Finding> findings, const std::filesystem::path& path) {
  Json run;
  Json& driver = run["tool"]["driver"] = {{"name", "zmeta check"}};
  for (const Rule& rule : kRules) {
    driver["rules"].push_back({{"id", rule.id}, {"shortDescription", {{"text", rule.text}}}});
  }
  run["results"] = Json::array();
  for (const Finding& finding : findings) {
    const Rule& rule = kRules.at(static_cast<size_t>(finding.kind));
    const Json place = {{"artifactLocation", {{"uri", UriOf(finding.script->name)}}},
                        {"region", {{"startLine", finding.line}}}};
    run["results"].push_back({{"ruleId", rule.id},
                              {"level", rule.level},
                              {"message", {{"text", finding.message}}},
                              {"locations", Json::array({{{"physicalLocation", place}}})}});
  }
  const Json log = {{"version", "2.1.0"}, {"runs", Json::array({run})}};
  std::ofstream file(path, std::ios::binary);
  file << log.dump(2, ' ', false, Json::error_handler_t::replace) << '\n' << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), path.string());
}

}  // namespace zmeta::check
