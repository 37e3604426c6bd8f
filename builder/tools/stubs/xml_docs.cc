// Entries are found by their ID strings, which annex D of the C# standard defines.
#include "builder/tools/stubs/xml_docs.h"

#include <algorithm>
#include <cstdlib>
#include <pugixml.hpp>
#include <span>
#include <stdexcept>
#include <string_view>

#include "builder/tools/declaration.h"
#include "platform/file_names.h"

namespace zmeta::tools::stubs {
namespace {

// A TypeRef, with the plan that it belongs to. An ID spells a signature as it was declared.
struct TypeUse {
  const fb::TypeRef& ref() const { return plan->type_ref(index); }
  TypeKind kind() const { return ref().kind(); }
  std::span<const uint32_t> arguments() const { return plan->list(ref().arguments()); }
  TypeUse element() const { return {plan, ref().index()}; }

  const Plan* plan;
  uint32_t index;
};

std::string Dotted(std::string_view full_name) {
  std::string name(full_name);
  std::ranges::replace(name, '+', '.');
  return name;
}

std::string TypeId(TypeUse type);

// Each type of a nest takes its own share of the arguments: "Outer{A}.Inner{B}".
std::string ConstructedTypeId(TypeUse type) {
  const std::string name = Dotted(type.plan->string(type.ref().name()));
  std::string id;
  size_t copied = 0;
  uint32_t used = 0;
  for (size_t mark = name.find('`'); mark != std::string::npos; mark = name.find('`', copied)) {
    char* end = nullptr;
    const size_t arity = std::strtoul(name.c_str() + mark + 1, &end, 10);
    std::vector<std::string> arguments;
    while (arguments.size() < arity && used < type.arguments().size()) {
      arguments.push_back(TypeId({type.plan, type.arguments()[used++]}));
    }
    id.append(name, copied, mark - copied).append("{" + Join(arguments, ",") + "}");
    copied = end - name.c_str();
  }
  return id.append(name, copied);
}

std::string TypeId(TypeUse type) {
  switch (type.kind()) {
    case TypeKind::Vector:
      return TypeId(type.element()) + "[]";
    case TypeKind::Array:
      return TypeId(type.element()) + "[" +
             Join(std::vector<std::string>(type.ref().rank(), "0:"), ",") + "]";
    case TypeKind::Pointer:
      return TypeId(type.element()) + "*";
    case TypeKind::FunctionPointer:
      return "";
    case TypeKind::TypeParameter:
      return "`" + std::to_string(type.ref().index());
    case TypeKind::MethodParameter:
      return "``" + std::to_string(type.ref().index());
    default:
      return ConstructedTypeId(type);
  }
}

std::string ParameterListId(const Member& member, size_t count) {
  std::vector<std::string> types;
  for (const fb::Parameter& parameter : member.parameters().first(count)) {
    SpellType(member, parameter.type());  // Throws for a type too large to recurse over.
    types.push_back(TypeId({&member.plan(), parameter.type()}) +
                    (Has(parameter, fb::ParameterFlags::ByRef) ? "@" : ""));
  }
  return types.empty() ? "" : "(" + Join(types, ",") + ")";
}

std::string MemberId(const Member& member) {
  const fb::Member& record = *member.record;
  const std::string type = Dotted(member.owner->definition_name()) + '.';
  const std::string name(member.name());
  const std::string accessed = name.substr(name.find('_') + 1);
  const size_t count = member.parameters().size();
  if (record.kind() == fb::MemberKind::Constructor) {
    return "M:" + type + "#ctor" + ParameterListId(member, count);
  }
  if (record.kind() != fb::MemberKind::Method) return "F:" + type + name;
  if (Has(record, fb::MemberFlags::EventAccessor)) return "E:" + type + accessed;
  if (Has(record, fb::MemberFlags::PropertyAccessor)) {
    const bool takes_value = name.starts_with("set_") && count > 0;
    return "P:" + type + accessed + ParameterListId(member, count - (takes_value ? 1 : 0));
  }
  std::string id = "M:" + type + name;
  if (record.generic_arity() > 0) id += "``" + std::to_string(record.generic_arity());
  id += ParameterListId(member, count);
  if (name == "op_Implicit" || name == "op_Explicit") {
    SpellType(member, record.type());
    id += "~" + TypeId({&member.plan(), record.type()});
  }
  return id;
}

// "Buy" for "M:Game.Shop.Buy(System.Int32)".
std::string_view ShortName(std::string_view id) {
  id = id.substr(0, id.find('('));
  id = id.substr(id.find_last_of(".:") + 1);
  return id.substr(0, id.find('`'));
}

class TextCollector : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    const std::string_view tag = node.name();
    if (node.type() != pugi::node_element) {
      text += node.value();
    } else if (tag == "para" || tag == "br" || tag == "item") {
      text += ' ';
    } else if (node.first_child().empty()) {
      text += ShortName(node.attribute("cref").value());
      for (const char* name : {"name", "langword", "href"}) text += node.attribute(name).value();
    }
    return true;
  }

  std::string text;
};

std::string TextOf(pugi::xml_node element) {
  TextCollector collector;
  element.traverse(collector);
  return std::move(collector.text);
}

}  // namespace

XmlDocs::XmlDocs(std::vector<std::filesystem::path> folders) : folders_(std::move(folders)) {}

const Documentation& XmlDocs::Of(const FlatType& type) {
  return Find(EntriesOf(type.plan()), "T:" + Dotted(type.full_name()));
}

const Documentation& XmlDocs::Of(const Member& member) {
  const Entries& entries = EntriesOf(member.plan());
  return entries.empty() ? none_ : Find(entries, MemberId(member));
}

const Documentation& XmlDocs::Find(const Entries& entries, const std::string& id) const {
  const auto found = entries.find(id);
  return found == entries.end() ? none_ : found->second;
}

const XmlDocs::Entries& XmlDocs::EntriesOf(const Plan& plan) {
  const auto [place, is_new] = entries_.try_emplace(&plan);
  Entries& entries = place->second;
  if (!is_new) return entries;
  const auto name = std::filesystem::path(plan.file().name()).filename().replace_extension(".xml");
  for (const std::filesystem::path& folder : folders_) {
    const std::filesystem::path path = FindFile(folder, name.string());
    if (path.empty()) continue;
    const MappedFile file(path);
    pugi::xml_document document;
    const pugi::xml_parse_result result = document.load_buffer(
        file.bytes().data(), file.bytes().size(), pugi::parse_default | pugi::parse_ws_pcdata);
    if (!result) {
      throw std::runtime_error(path.string() + ": is not well-formed XML (" + result.description() +
                               " at offset " + std::to_string(result.offset) + ")");
    }
    // A rule file may have the same name.
    if (document.child("doc").empty()) continue;
    for (const pugi::xml_node member : document.child("doc").child("members").children("member")) {
      Documentation& entry = entries[member.attribute("name").value()];
      entry.summary = TextOf(member.child("summary"));
      entry.returns = TextOf(member.child("returns"));
      for (const pugi::xml_node parameter : member.children("param")) {
        entry.parameters[parameter.attribute("name").value()] = TextOf(parameter);
      }
    }
    ++files_read_;
    break;
  }
  return entries;
}

}  // namespace zmeta::tools::stubs
