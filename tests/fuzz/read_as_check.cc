#include <string>

#include "builder/tools/check/analysis.h"
#include "builder/tools/link/keeping.h"
#include "builder/tools/link/link_xml.h"
#include "tests/fuzz/plan_readers.h"

namespace zmeta::fuzz {
namespace {

// ["name"], for a name of any bytes.
std::string Key(std::string_view name) {
  std::string key = "[\"";
  for (const char c : name) {
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') key += '\\';
    key += c;
  }
  return key + "\"]";
}

// Reads, writes and calls every member of a type.
std::string ScriptFor(const Type& type) {
  const Plan& plan = type.plan();
  std::string text =
      "do local T = CSharp" + Key(plan.assembly_name()) + Key(type.definition_name()) + '\n';
  if (type.is_open()) {
    text += "local T = zlua.make_generic_type(T, zlua.types.string)\n";
  }
  text += "local v = T() for _, e in pairs(v) do _ = e.x, (v + v).x, T(1), v(1) end\n";
  for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
    plan.ForEachGroup(*type.record, scope, [&](const fb::Group& group) {
      const std::string use =
          (scope == Scope::kStatic ? "T" : "v") + Key(plan.string(group.name()));
      text += use + " = " + use + ".x or " + use + "(v, function(a) return a.x end).x\n";
    });
  }
  return text + "end\n";
}

}  // namespace

void ReadAsCheck(const std::filesystem::path& pack) {
  check::TypeIndex index(pack);
  check::Script script{"all.lua", "_ = CS.Shapes.Circel, CS.Core.Entity\n"};
  for (const Type* type : index.types()) {
    if (type->record->members().count() > 0) Attempt([&] { script.source += ScriptFor(*type); });
  }
  check::Analysis analysis(index, {&script, 1});
  const check::Usage if_present = check::KeepByName(analysis.context());
  check::WriteLinkXml(analysis.context().usage, if_present, pack.parent_path() / "link.xml");
}

}  // namespace zmeta::fuzz
