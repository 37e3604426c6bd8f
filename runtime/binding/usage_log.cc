#include "runtime/binding/usage_log.h"

#include <filesystem>

#include "platform/error.h"
#include "schema/model/relations.h"

namespace zmeta {

UsageLog::UsageLog(const std::string& path) : path_(path) {
  const std::filesystem::path file(std::u8string(path.begin(), path.end()));
  std::ifstream earlier(file, std::ios::binary);
  for (std::string line; std::getline(earlier, line);) {
    lines_.insert(line.substr(0, line.find('\r')));
    if (lines_.size() == 1 && !lines_.begin()->ends_with(kUsageHeader)) {
      Fail(path, " is not a usage file, so nothing is added to it");
    }
  }
  file_.open(file, std::ios::binary | std::ios::app);
  if (!file_) Fail("cannot write the usage file ", path);
  if (lines_.empty()) Write(kUsageHeader);
}

void UsageLog::Note(const Type& type) {
  for (const Type* argument : type.arguments) Note(*argument);
  if (!NamesDefinition(type.kind)) return;
  Write(Concat("type\t", type.assembly->name(), "\t", type.definition_name()));
  NoteConstructors(type.plan().generic_parameters(*type.record), type.arguments);
  if (NeedsOwnCode(type.arguments)) Write(Concat("instantiation\t", NameOf(type)));
}

void UsageLog::Note(const Member& member) {
  const Type& owner = *member.owner;
  Note(owner);
  for (const Type* argument : member.arguments) Note(*argument);
  WriteMember(owner, DeclaredKeyOf(member));
  NoteConstructors(member.plan().generic_parameters(*member.record), member.arguments);
  if (NeedsOwnCode(member.arguments)) Write(Concat("instantiation\t", NameOf(member)));
}

void UsageLog::NoteConstructors(std::span<const fb::GenericParameter> parameters,
                                TypeList arguments) {
  for (const Type* type : ClassesToConstruct(parameters, arguments)) WriteMember(*type, ".ctor()");
}

void UsageLog::WriteMember(const Type& owner, std::string_view key) {
  Write(Concat("member\t", owner.assembly->name(), "\t", owner.definition_name(), "\t", key));
}

void UsageLog::Write(std::string line) {
  const auto added = lines_.insert(std::move(line));
  if (added.second && !(file_ << *added.first << '\n' << std::flush)) {
    Fail("cannot write the usage file ", path_);
  }
}

}  // namespace zmeta
