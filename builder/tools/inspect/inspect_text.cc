#include <map>
#include <sstream>
#include <string_view>
#include <vector>

#include "builder/tools/declaration.h"
#include "builder/tools/inspect/inspect.h"

namespace zmeta::tools {
namespace {

using Lines = std::vector<std::string>;

void WriteSection(std::string_view title, const Lines& lines, std::ostream& out) {
  if (lines.empty()) return;
  out << '\n' << title << " (" << lines.size() << "):\n";
  for (const std::string& line : lines) out << "  " << line << '\n';
}

std::string WithNotes(const std::string& text, const Lines& notes) {
  return notes.empty() ? text : text + "  // " + Join(notes, "; ");
}

std::string TypeLine(const Plan& plan, const fb::Type& type) {
  Lines notes;
  if (Has(type, fb::TypeFlags::Forwarded)) {
    const uint32_t assembly = plan.type_ref(type.self()).assembly();
    notes.push_back("forwarded to " + std::string(plan.assembly_name(assembly)));
  }
  if (Has(type, fb::TypeFlags::Internal)) {
    notes.emplace_back("only in the xLua dialect");
  } else if (Has(type, fb::TypeFlags::Hidden)) {
    notes.emplace_back("hidden from scripts");
  }
  if (Has(type, fb::TypeFlags::Openable)) notes.emplace_back("may be opened");
  if (Has(type, fb::TypeFlags::Stripped)) notes.emplace_back("stripped");
  return WithNotes(std::string(TypeKeyword(type)).append(" ").append(plan.string(type.full_name())),
                   notes);
}

Lines NotesOn(const FlatType& type, const Member& member) {
  Lines notes;
  if (type.Inherits(member)) notes.push_back("from " + NameOf(*member.owner));
  if (member.is(fb::MemberFlags::NonPublic)) notes.emplace_back("not public");
  if (member.is(fb::MemberFlags::Obsolete)) notes.emplace_back("obsolete");
  if (member.is(fb::MemberFlags::Stripped)) notes.emplace_back("stripped");
  return notes;
}

// The accessors may come from different types, and Unity strips each on its own.
Lines NotesOnProperty(const FlatType& type, const FlatGroup& property) {
  Lines of_first = NotesOn(type, *property.members.front());
  const Lines of_last = NotesOn(type, *property.members.back());
  if (of_first == of_last) return of_first;
  Lines notes;
  if (!of_first.empty()) notes.push_back("get: " + Join(of_first));
  if (!of_last.empty()) notes.push_back("set: " + Join(of_last));
  return notes;
}

Lines MemberLines(const FlatType& type, Scope scope) {
  Lines lines;
  for (const FlatGroup& group : type.Groups(scope)) {
    if (group.kind == fb::GroupKind::Property) {
      lines.push_back(WithNotes(DeclareProperty(group), NotesOnProperty(type, group)));
      continue;
    }
    for (Member* member : group.members) {
      const std::string alias = member->name() == group.name ? "" : std::string(group.name) + " = ";
      lines.push_back(WithNotes(alias + DeclareMember(*member), NotesOn(type, *member)));
    }
  }
  return lines;
}

}  // namespace

std::string PlanAsText(const Plan& plan) {
  std::ostringstream out;
  out << "Assembly: " << plan.assembly_name() << '\n'
      << "MVID:     " << ToString(plan.assembly().mvid()) << '\n'
      << "Plan id:  " << ToString(plan.assembly().plan_id()) << '\n'
      << "Format:   " << plan.format_version() << '\n'
      << "Size:     " << plan.file().size() << " bytes\n";

  Lines dependencies;
  for (const fb::Assembly& assembly : plan.assemblies().subspan(1)) {
    dependencies.push_back(
        WithNotes(std::string(plan.string(assembly.name())),
                  {"MVID " + ToString(assembly.mvid()), "plan " + ToString(assembly.plan_id())}));
  }
  WriteSection("Dependencies", dependencies, out);

  std::multimap<std::string_view, const fb::Type*> by_name;
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    by_name.emplace(plan.string(plan.type(i).full_name()), &plan.type(i));
  }
  Lines types;
  for (const auto& entry : by_name) types.push_back(TypeLine(plan, *entry.second));
  WriteSection("Types", types, out);

  Lines omissions;
  for (const fb::Omission& omission : plan.omissions()) {
    omissions.push_back(std::string(plan.note(omission.subject()))
                            .append(": ")
                            .append(plan.note(omission.reason())));
  }
  WriteSection("Left out", omissions, out);
  return out.str();
}

std::string TypeAsText(const FlatType& type) {
  const fb::Type& record = type.record();
  std::ostringstream out;
  out << TypeKeyword(record) << ' ' << type.full_name();
  if (const Lines names = type.GenericParameters(); !names.empty()) {
    out << '[' << Join(names, ",") << ']';
  }
  out << "\nAssembly: " << type.plan().assembly_name() << '\n';
  if (const auto base = type.Base()) out << "Base:     " << *base << '\n';
  if (record.kind() == fb::TypeKind::Enum) {
    out << "Storage:  " << fb::EnumNameTypeKind(record.storage()) << '\n';
  }
  if (record.flags() != 0) out << "Flags:    " << Join(FlagNames(record)) << '\n';
  if (record.marshal() != kAbsent) {
    out << "Marshal:  " << SpellMarshalRule(type.plan(), record.marshal()) << '\n';
  }

  WriteSection("Interfaces", type.Interfaces(), out);
  WriteSection("Extension classes", type.ExtensionClasses(), out);
  Lines constructors;
  for (Member* member : type.Constructors()) {
    constructors.push_back(WithNotes(DeclareMember(*member), NotesOn(type, *member)));
  }
  WriteSection("Constructors", constructors, out);
  WriteSection("Static members", MemberLines(type, Scope::kStatic), out);
  WriteSection("Instance members", MemberLines(type, Scope::kInstance), out);
  return out.str();
}

}  // namespace zmeta::tools
