#include "builder/tools/stubs/root_fields.h"

#include "builder/tools/stubs/lua_text.h"
#include "builder/tools/stubs/type_stubs.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::tools::stubs {

void RootFields::Add(const Plan& plan) {
  const std::string assembly = "CSharp." + ClassName(plan.assembly_name());
  if (dialect_ == DialectName::kZLua) {
    AddField("CSharp", plan.assembly_name(), assembly);
    fields_by_class_.try_emplace(assembly);
  }
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    const bool has_path =
        dialect_ == DialectName::kXLua && Has(type, fb::TypeFlags::Internal) &&
        (!Has(type, fb::TypeFlags::Enclosed) || Has(type, fb::TypeFlags::Openable));
    if ((Has(type, fb::TypeFlags::Hidden) && !has_path) || xlua_rules::IsMachinery(plan, type))
      continue;
    if (dialect_ == DialectName::kZLua) {
      const std::string_view full_name = plan.string(type.full_name());
      AddField(assembly, full_name, TypeTableClass(full_name));
    } else if (!Has(type, fb::TypeFlags::Forwarded)) {
      AddDottedPath(plan, type);
    }
  }
}

void RootFields::AddDottedPath(const Plan& plan, const fb::Type& type) {
  const std::string_view full_name = plan.string(type.full_name());
  std::string owner = "CS";
  size_t start = 0;
  for (size_t end = 0; (end = full_name.find_first_of(".+", start)) != std::string_view::npos;
       start = end + 1) {
    const std::string step = TypeTableClass(full_name.substr(0, end));
    AddField(owner, full_name.substr(start, end - start), step);
    owner = step;
  }
  const std::string_view name = full_name.substr(start);
  AddField(owner, name, TypeTableClass(full_name));

  // `List(T)` closes ``List`1``, unless a type has that very name.
  const size_t mark = name.find('`');
  if (mark == std::string_view::npos ||
      plan.FindType(full_name.substr(0, start + mark)) != kAbsent) {
    return;
  }
  std::string parameters;
  for (const fb::GenericParameter& parameter : plan.generic_parameters(type)) {
    if (!parameters.empty()) parameters += ", ";
    parameters += ToIdentifier(plan.string(parameter.name())) + ": xlua.Type";
  }
  AddField(owner, name.substr(0, mark), "fun(" + parameters + "): " + TypeTableClass(full_name));
}

void RootFields::AddField(const std::string& owner, std::string_view name,
                          const std::string& type) {
  fields_by_class_[owner].insert("---@field " + FieldKey(name) + ' ' + type);
}

std::vector<ClassText> RootFields::Classes() const {
  std::vector<ClassText> classes;
  for (const auto& [name, fields] : fields_by_class_) {
    classes.push_back({name});
    classes.back().annotations.assign(fields.begin(), fields.end());
  }
  return classes;
}

}  // namespace zmeta::tools::stubs
