#include "runtime/binding/usage_log.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "platform/error.h"
#include "platform/text.h"
#include "schema/model/relations.h"
#include "schema/model/usage_lines.h"

namespace zmeta {

UsageLog::UsageLog(const std::string& path) : path_(path), file_(OpenFile(path, "a+b")) {
  if (!file_) FailToWrite();
  std::string earlier;
  std::rewind(file_.get());
  for (int byte = 0; (byte = std::getc(file_.get())) != EOF;) earlier += static_cast<char>(byte);
  for (const UsageLine& line : ReadUsageLines(path, earlier)) lines_.emplace(line.text);
  // An editor may have saved the file without its last line break.
  if (!WithoutByteOrderMark(earlier).empty() && !earlier.ends_with('\n'))
    std::putc('\n', file_.get());
  Write(kUsageHeader);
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
  if (!added.second) return;
  std::fprintf(file_.get(), "%s\n", added.first->c_str());
  if (std::fflush(file_.get()) != 0) FailToWrite();
}

void UsageLog::FailToWrite() const {
  const std::error_code cause(errno, std::generic_category());
  Fail("cannot write the usage file ", path_, ": ", cause.message());
}

}  // namespace zmeta
