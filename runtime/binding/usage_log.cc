#include "runtime/binding/usage_log.h"

#include <algorithm>
#include <filesystem>
#include <utility>
#include <vector>

#include "runtime/error.h"
#include "schema/spelling.h"

namespace zmeta {
namespace {

constexpr char kHeader[] = "zmeta-usage 1";

bool HasValueType(TypeList arguments) {
  return std::any_of(arguments.begin(), arguments.end(),
                     [](TypeBinding* type) { return IsValueType(type->kind); });
}

// A line for each constructor that `where T : new()` asks for. C# calls those, unseen by a linker.
std::vector<std::string> NeededConstructors(std::span<const fb::GenericParameter> parameters,
                                            TypeList arguments) {
  constexpr uint32_t kNeedsDefaultConstructor = 0x10;
  std::vector<std::string> lines;
  for (size_t i = 0; i < parameters.size() && i < arguments.size(); ++i) {
    const TypeBinding& type = *arguments[i];
    if ((parameters[i].attributes() & kNeedsDefaultConstructor) == 0 || IsValueType(type.kind))
      continue;
    lines.push_back(
        Concat("member\t", type.assembly->name(), "\t", type.definition_name(), "\t.ctor()"));
  }
  return lines;
}

}  // namespace

UsageLog::UsageLog(const std::string& path) : path_(path) {
  const std::filesystem::path file(std::u8string(path.begin(), path.end()));
  std::ifstream earlier(file, std::ios::binary);
  for (std::string line; std::getline(earlier, line);) {
    lines_.insert(line.substr(0, line.find('\r')));
    if (lines_.size() == 1 && !lines_.begin()->ends_with(kHeader)) {
      Fail(path, " is not a usage file, so nothing is added to it");
    }
  }
  file_.open(file, std::ios::binary | std::ios::app);
  if (!file_) Fail("cannot write the usage file ", path);
  if (lines_.empty()) Write(kHeader);
}

void UsageLog::Note(const TypeBinding& type) {
  for (const TypeBinding* argument : type.arguments) Note(*argument);
  if (!NamesDefinition(type.kind)) return;
  Write(Concat("type\t", type.assembly->name(), "\t", type.definition_name()));
  for (const std::string& line :
       NeededConstructors(type.plan().generic_parameters(*type.record), type.arguments)) {
    Write(line);
  }
  if (HasValueType(type.arguments)) Write(Concat("instantiation\t", NameOf(type)));
}

void UsageLog::Note(const MemberBinding& member) {
  const TypeBinding& owner = *member.owner;
  const Plan& plan = member.plan();
  const std::string key =
      member.record->kind() < fb::MemberKind::Method
          ? std::string(member.name())
          : SpellSignatureKey(plan, *member.record,
                              DeclaredNames(plan, *owner.record, member.record));
  Note(owner);
  for (const TypeBinding* argument : member.arguments) Note(*argument);
  Write(Concat("member\t", owner.assembly->name(), "\t", owner.definition_name(), "\t", key));
  for (const std::string& line :
       NeededConstructors(plan.generic_parameters(*member.record), member.arguments)) {
    Write(line);
  }
  if (HasValueType(member.arguments)) Write(Concat("instantiation\t", NameOf(member)));
}

void UsageLog::Write(std::string line) {
  const auto added = lines_.insert(std::move(line));
  if (added.second && !(file_ << *added.first << '\n' << std::flush)) {
    Fail("cannot write the usage file ", path_);
  }
}

}  // namespace zmeta
