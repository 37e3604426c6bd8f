#include "builder/planner/rule_file.h"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <pugixml.hpp>
#include <sstream>
#include <string_view>
#include <utility>

#include "builder/planner/assemblies/error.h"
#include "platform/mapped_file.h"
#include "platform/text.h"
#include "schema/extension_class_name.h"

namespace zmeta::planner {
namespace {

using Names = std::initializer_list<std::string_view>;
using pugi::xml_node;

std::string WithoutSpaces(std::string text) {
  std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; });
  return text;
}

bool IsNamed(xml_node element, std::string_view name) { return element.name() == name; }

class RuleParser {
 public:
  explicit RuleParser(std::string file) : file_(std::move(file)) {}

  std::vector<FileRule> Parse(xml_node root) {
    const TypeParser parse_type = ParserFor(root);
    for (xml_node other = root.next_sibling(); other; other = other.next_sibling()) {
      if (other.type() == pugi::node_element) Fail(other, "is a second root; give it its own file");
    }
    if (Required(root, "version") != "1") Fail(root, "has a version other than 1");
    FileRule scope;
    scope.file = file_;
    for (const xml_node assembly : Children(root, {"Assembly"})) {
      AllowAttributes(assembly, {"name"});
      scope.assembly = Required(assembly, "name");
      for (const xml_node type : Children(assembly, {"Type"})) {
        AllowAttributes(type, {"fullName"});
        scope.type = Required(type, "fullName");
        (this->*parse_type)(type, scope);
      }
    }
    return std::move(rules_);
  }

 private:
  using TypeParser = void (RuleParser::*)(xml_node type, const FileRule& scope);

  TypeParser ParserFor(xml_node root) const {
    if (IsNamed(root, "ZLuaAlias")) return &RuleParser::ParseAliases;
    if (IsNamed(root, "ZLuaMarshalAs")) return &RuleParser::ParseMarshalRules;
    if (IsNamed(root, "ZLuaExtensions")) return &RuleParser::ParseExtensions;
    if (IsNamed(root, "XLuaLists")) return &RuleParser::ParseListEntries;
    Fail(root, "is none of <ZLuaAlias>, <ZLuaMarshalAs>, <ZLuaExtensions> and <XLuaLists>");
  }

  void ParseExtensions(xml_node type, const FileRule& scope) {
    for (const xml_node extension : Children(type, {"Extension"})) {
      AllowAttributes(extension, {"assembly", "fullName"});
      Children(extension, {});
      FileRule rule = scope;
      rule.kind = FileRule::Kind::kExtension;
      const std::string full_name = Required(extension, "fullName");
      const std::string assembly = Required(extension, "assembly");
      if ((full_name + assembly).find(',') != std::string::npos) {
        Fail(extension, "has a comma in a name; give the class and its assembly each alone");
      }
      rule.extension_class = ExtensionClassName{full_name, assembly}.Join();
      rules_.push_back(std::move(rule));
    }
  }

  void ParseListEntries(xml_node type, const FileRule& scope) {
    for (const xml_node entry :
         Children(type, {"Evaluated", "LuaCallCSharp", "PrivateAccessible", "BlackList"})) {
      Children(entry, {});
      FileRule rule = scope;
      if (IsNamed(entry, "BlackList")) {
        AllowAttributes(entry, {"name", "signature"});
        rule = ForMember(entry, FileRule::Target::kType, scope);
        rule.kind = FileRule::Kind::kBlackList;
      } else if (IsNamed(entry, "Evaluated")) {
        AllowAttributes(entry, {"name", "mvid"});
        rule.member = Required(entry, "name");
        if (entry.attribute("mvid")) rule.mvid = FoldCase(Required(entry, "mvid"));
        rule.kind = FileRule::Kind::kEvaluated;
      } else {
        AllowAttributes(entry, {});
        rule.kind = IsNamed(entry, "LuaCallCSharp") ? FileRule::Kind::kLuaCallCSharp
                                                    : FileRule::Kind::kPrivateAccessible;
      }
      rules_.push_back(std::move(rule));
    }
  }

  void ParseAliases(xml_node type, const FileRule& scope) {
    for (const xml_node method : Children(type, {"Method"})) {
      AllowAttributes(method, {"name", "signature", "alias"});
      Children(method, {});
      FileRule rule = ForMember(method, FileRule::Target::kMethod, scope);
      rule.alias = Required(method, "alias");
      rules_.push_back(std::move(rule));
    }
  }

  void ParseMarshalRules(xml_node type, const FileRule& scope) {
    for (const xml_node child : Children(type, {"MarshalAs", "Field", "Property", "Method"})) {
      if (IsNamed(child, "MarshalAs")) {
        AddMarshalRule(child, scope);
      } else if (IsNamed(child, "Method")) {
        AllowAttributes(child, {"name", "signature"});
        ParseMethod(child, ForMember(child, FileRule::Target::kMethod, scope));
      } else {
        AllowAttributes(child, {"name"});
        const auto target =
            IsNamed(child, "Field") ? FileRule::Target::kField : FileRule::Target::kProperty;
        AddMarshalRulesIn(child, ForMember(child, target, scope));
      }
    }
  }

  void ParseMethod(xml_node method, FileRule scope) {
    for (const xml_node child : Children(method, {"Param", "Return"})) {
      if (IsNamed(child, "Param")) {
        AllowAttributes(child, {"index"});
        const std::string text = Required(child, "index");
        uint8_t index = 0;
        const auto parsed = std::from_chars(text.data(), text.data() + text.size(), index);
        if (parsed.ec != std::errc() || *parsed.ptr != '\0') {
          Fail(child, Concat("has the index \"", text, "\", which is not from 0 to 255"));
        }
        scope.sequence = index + 1U;
      } else {
        AllowAttributes(child, {});
        scope.sequence = 0;
      }
      AddMarshalRulesIn(child, scope);
    }
  }

  FileRule ForMember(xml_node element, FileRule::Target target, FileRule scope) const {
    scope.target = target;
    scope.member = Required(element, "name");
    if (const auto signature = element.attribute("signature")) {
      scope.signature = WithoutSpaces(signature.value());
    }
    return scope;
  }

  void AddMarshalRulesIn(xml_node parent, const FileRule& scope) {
    for (const xml_node element : Children(parent, {"MarshalAs"})) AddMarshalRule(element, scope);
  }

  void AddMarshalRule(xml_node element, FileRule rule) {
    AllowAttributes(element, {"type", "members"});
    Children(element, {});
    MarshalRule marshal{KindOf(element), {}};
    std::istringstream members(WithoutSpaces(element.attribute("members").value()));
    for (std::string name; std::getline(members, name, ',');) marshal.members.push_back(name);
    rule.kind = FileRule::Kind::kMarshal;
    rule.marshal = std::make_shared<MarshalRule>(std::move(marshal));
    rules_.push_back(std::move(rule));
  }

  fb::MarshalKind KindOf(xml_node element) const {
    const std::string name = Required(element, "type");
    for (const fb::MarshalKind kind : fb::EnumValuesMarshalKind()) {
      if (name == fb::EnumNameMarshalKind(kind)) return kind;
    }
    Fail(element, Concat("has the unknown type \"", name, "\""));
  }

  std::vector<xml_node> Children(xml_node parent, Names allowed) const {
    std::vector<xml_node> children;
    for (const xml_node child : parent.children()) {
      if (child.type() != pugi::node_element) continue;
      if (std::ranges::find(allowed, child.name()) == allowed.end()) {
        Fail(child, "is not an element that belongs there");
      }
      children.push_back(child);
    }
    return children;
  }

  void AllowAttributes(xml_node element, Names allowed) const {
    for (const pugi::xml_attribute attribute : element.attributes()) {
      if (std::ranges::find(allowed, attribute.name()) == allowed.end()) {
        Fail(element, Concat("has the unknown attribute ", attribute.name()));
      }
      if (element.attribute(attribute.name()) != attribute) {
        Fail(element, Concat("has the attribute ", attribute.name(), " twice"));
      }
      if (!IsUtf8(attribute.value())) {
        Fail(element,
             Concat("has a ", attribute.name(), " that is not UTF-8; save the file as UTF-8"));
      }
    }
  }

  std::string Required(xml_node element, const char* attribute) const {
    std::string value(Trimmed(element.attribute(attribute).value()));
    if (value.empty()) Fail(element, Concat("lacks the attribute ", attribute));
    return value;
  }

  // Names the element by its path, such as /ZLuaAlias/Assembly[Game]/Type[Game.Shop].
  [[noreturn]] void Fail(xml_node element, std::string_view problem) const {
    std::string path;
    for (xml_node step = element; step.type() == pugi::node_element; step = step.parent()) {
      const std::string_view name =
          step.attribute(IsNamed(step, "Type") ? "fullName" : "name").value();
      path = Concat("/", step.name(), name.empty() ? "" : Concat("[", name, "]"), path);
    }
    throw BuildError(file_, ": ", ToValidUtf8(Concat(path, " ", problem)));
  }

  std::string file_;
  std::vector<FileRule> rules_;
};

}  // namespace

std::string FileRule::Subject() const {
  std::string subject = Concat(type, member.empty() ? "" : ".", member, signature.value_or(""));
  if (target == Target::kMethod && marshal) {
    subject += sequence == 0 ? ", result," : ", parameter " + std::to_string(sequence - 1) + ",";
  }
  return subject + " in " + assembly;
}

std::vector<FileRule> ReadRuleFile(const std::filesystem::path& path) {
  const MappedFile file(path);
  pugi::xml_document document;
  const pugi::xml_parse_result result =
      document.load_buffer(file.bytes().data(), file.bytes().size());
  if (!result) {
    throw BuildError(path.string(), ": is not well-formed XML (", result.description(),
                     " at offset ", std::to_string(result.offset), ")");
  }
  return RuleParser(path.string()).Parse(document.document_element());
}

}  // namespace zmeta::planner
