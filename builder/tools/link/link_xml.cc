// Linkers compare signatures as text, in Cecil's spelling, and take the first method that matches.
// Where a plan cannot tell that spelling, or two methods may share it, the method goes by its name,
// which keeps its overloads too.
#include "builder/tools/link/link_xml.h"

#include <algorithm>
#include <cerrno>
#include <map>
#include <pugixml.hpp>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <tuple>

namespace zmeta::check {
namespace {

// An element's name, its one attribute, and that attribute's value.
using Entry = std::tuple<std::string, std::string, std::string>;

struct ListedType {
  std::set<Entry> entries;
  bool is_required = false;
  bool is_whole = false;
};

struct ListedAssembly {
  std::map<std::string, ListedType> types;
  bool is_required = false;
};

// From "A+B`1[C[]]" to "A/B`1<C[]>".
std::string InCecilSpelling(std::string text) {
  for (size_t i = 0; i < text.size(); ++i) {
    if (text.compare(i, 2, "[]") == 0) {
      ++i;
    } else if (const size_t place = std::string_view("+[]").find(text[i]);
               place != std::string_view::npos) {
      text[i] = "/<>"[place];
    }
  }
  return text;
}

// Cecil writes out custom modifiers and function pointers, which plans drop.
bool MayHaveHiddenParts(const Plan& plan, const fb::Member& method) {
  const auto is_function_pointer = [&](uint32_t type_ref) {
    return plan.type_ref(type_ref).kind() == fb::TypeKind::FunctionPointer;
  };
  const auto parameters = plan.parameters(method);
  const bool may_be_init_only = Has(method, fb::MemberFlags::PropertyAccessor) &&
                                plan.type_ref(method.type()).kind() == fb::TypeKind::Void;
  return may_be_init_only || Has(method, fb::MemberFlags::ReturnsByRef) ||
         is_function_pointer(method.type()) ||
         std::ranges::any_of(parameters, [&](const fb::Parameter& parameter) {
           return Has(parameter, fb::ParameterFlags::In) || is_function_pointer(parameter.type());
         });
}

// As the linker spells it, which leaves out a generic method's arity.
std::string LinkerSignatureOf(const Plan& plan, const fb::Type& type, const fb::Member& method) {
  const GenericNames names = DeclaredNames(plan, type, &method);
  const std::string key = SpellSignatureKey(plan, method, names);
  return SpellType(plan, method.type(), names) + ' ' + std::string(plan.string(method.name())) +
         key.substr(key.rfind('('));
}

bool IsShared(const Plan& plan, const fb::Type& type, const fb::Member& method,
              const std::string& signature) {
  for (uint32_t i = 0; i < type.members().count(); ++i) {
    const fb::Member& other = plan.member(plan.member_index(type, i));
    if (other.generic_arity() != method.generic_arity() &&
        LinkerSignatureOf(plan, type, other) == signature) {
      return true;
    }
  }
  return false;
}

Entry EntryOf(const Plan& plan, const fb::Type& type, const fb::Member& member) {
  const std::string name(plan.string(member.name()));
  if (member.kind() == fb::MemberKind::Field) return {"field", "name", name};
  const std::string signature = LinkerSignatureOf(plan, type, member);
  const bool has_bounds =
      signature.find("[,") != std::string::npos || signature.find("[*") != std::string::npos;
  if (has_bounds || MayHaveHiddenParts(plan, member) || IsShared(plan, type, member, signature)) {
    return {"method", "name", name};
  }
  return {"method", "signature", InCecilSpelling(signature)};
}

pugi::xml_node Append(pugi::xml_node parent, const Entry& entry) {
  const auto& [element, attribute, value] = entry;
  pugi::xml_node child = parent.append_child(element.c_str());
  child.append_attribute(attribute.c_str()) = value.c_str();
  return child;
}

}  // namespace

void WriteLinkXml(const Usage& usage, const Usage& if_present, const std::filesystem::path& path) {
  std::map<std::string, ListedAssembly> assemblies;
  for (const Usage* part : {&usage, &if_present}) {
    for (const auto& [type, used] : part->types) {
      const Plan& plan = *used.plan;
      ListedAssembly& assembly = assemblies[std::string(plan.assembly_name())];
      ListedType& listed =
          assembly.types[InCecilSpelling(std::string(plan.string(type->full_name())))];
      assembly.is_required |= part == &usage;
      listed.is_required |= part == &usage || used.is_needed_if_assembly_is;
      listed.is_whole |= used.is_whole;
      for (const fb::Member* member : used.members) {
        // A constant's value is in the plan.
        if (member->kind() != fb::MemberKind::Constant)
          listed.entries.insert(EntryOf(plan, *type, *member));
      }
    }
  }

  pugi::xml_document document;
  const pugi::xml_node linker = document.append_child("linker");
  for (const auto& [assembly_name, listed_assembly] : assemblies) {
    pugi::xml_node assembly = Append(linker, {"assembly", "fullname", assembly_name});
    if (!listed_assembly.is_required) assembly.append_attribute("ignoreIfUnreferenced") = "1";
    for (const auto& [type_name, listed] : listed_assembly.types) {
      pugi::xml_node type = Append(assembly, {"type", "fullname", type_name});
      if (!listed.is_required) type.append_attribute("required") = "0";
      // A type that lists no member would otherwise be kept whole.
      if (listed.is_whole || listed.entries.empty()) {
        type.append_attribute("preserve") = listed.is_whole ? "all" : "nothing";
      } else {
        for (const Entry& entry : listed.entries) Append(type, entry);
      }
    }
  }
  if (!document.save_file(path.c_str(), "  ")) {
    throw std::system_error(errno, std::generic_category(), path.string());
  }
}

}  // namespace zmeta::check
