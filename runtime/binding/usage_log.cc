#include "runtime/binding/usage_log.h"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "runtime/error.h"
#include "schema/spelling.h"

namespace zmeta {
namespace {

constexpr char kHeader[] = "zmeta-usage 1";

bool HasValueType(TypeList arguments) {
  return std::any_of(arguments.begin(), arguments.end(),
                     [](TypeBinding* type) { return IsValueType(type->kind); });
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
  if (HasValueType(member.arguments)) Write(Concat("instantiation\t", NameOf(member)));
}

void UsageLog::Write(std::string line) {
  const auto added = lines_.insert(std::move(line));
  if (added.second && !(file_ << *added.first << '\n' << std::flush)) {
    Fail("cannot write the usage file ", path_);
  }
}

}  // namespace zmeta
