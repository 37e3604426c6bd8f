#include "builder/planner/list_checks.h"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>

#include "builder/planner/assemblies/attributes.h"
#include "builder/planner/assemblies/row_spelling.h"
#include "builder/planner/member.h"
#include "platform/text.h"
#include "schema/format.h"

namespace zmeta::planner {
namespace {

constexpr std::string_view kBlackListTypes[] = {
    "System.Collections.Generic.List`1[System.Collections.Generic.List`1[System.String]]",
    "System.Func`2[System.Reflection.MemberInfo,System.Boolean]",
};

// The weaver nests a class of this name in each type that it weaves.
constexpr std::string_view kSlotsClass = "<>Fixes";

// Calls `visit(row, read_its_type)` for each static field and property that has an attribute.
void ForEachAttributedStatic(metadata::TypeDef type, const auto& visit) {
  for (const metadata::Field field : type.fields()) {
    if (field.is_static() && field.custom_attributes().size() > 0) {
      visit(field, [&] { return field.signature(); });
    }
  }
  for (const metadata::Property property : type.properties()) {
    const auto accessor = property.accessors().first();
    if (accessor && accessor->method().is_static() && property.custom_attributes().size() > 0) {
      visit(property, [&] { return property.signature().return_type(); });
    }
  }
}

bool IsOfThisBuild(const FileRule& evaluated, const Assembly& assembly) {
  return evaluated.mvid.empty() ||
         evaluated.mvid == ToString(std::bit_cast<fb::Mvid>(assembly.mvid()));
}

// The classes and structs that have [Hotfix], and were not woven.
std::vector<metadata::TypeDef> UnwovenTypesOf(const metadata::Image& image) {
  std::set<uint32_t> woven_rows;
  std::vector<metadata::TypeDef> marked;
  for (const auto type : image.All<metadata::TypeDef>()) {
    const auto outer = type.name().name == kSlotsClass ? type.enclosing_type() : std::nullopt;
    if (outer) woven_rows.insert(outer->row());
    if (!Attributes(type.custom_attributes()).hotfix || type.is_interface()) continue;
    const metadata::TypeName base = image.NameOf(type.extends());
    if (base != metadata::TypeName{"System", "Enum"} &&
        base != metadata::TypeName{"System", "MulticastDelegate"}) {
      marked.push_back(type);
    }
  }
  std::erase_if(marked, [&](metadata::TypeDef type) { return woven_rows.contains(type.row()); });
  return marked;
}

std::string LikeTheRestOf(size_t count) {
  return count == 1 ? "" : Concat(", like ", std::to_string(count - 1), " more");
}

// Each name that a <BlackList> could have in one type, with the signatures that go with it.
using Spellings = std::unordered_map<std::string_view, std::set<std::string>>;

void AddSpellings(const Definition& type, Spellings& spellings) {
  const auto add_method = [&](std::string_view name, metadata::MethodDef method) {
    const std::string signature = SpellParameters(type.assembly->image(), method);
    spellings[name].insert(signature);
    spellings[WithoutInterface(name)].insert(signature);
  };
  const auto add_accessors = [&](auto property_or_event) {
    for (const metadata::MethodSemantics link : property_or_event.accessors()) {
      add_method(property_or_event.name(), link.method());
    }
  };
  for (const metadata::Field field : type.row.fields()) spellings.try_emplace(field.name());
  for (const metadata::MethodDef method : type.row.methods()) add_method(method.name(), method);
  for (const metadata::Property property : type.row.properties()) add_accessors(property);
  for (const metadata::Event event : type.row.events()) add_accessors(event);
}

class EntryMatcher {
 public:
  EntryMatcher(const AssemblySet& assemblies, Resolver& resolver, Hierarchy& hierarchy)
      : assemblies_(assemblies), resolver_(resolver), hierarchy_(hierarchy) {}

  bool Matches(const FileRule& entry) {
    const Assembly* assembly = assemblies_.Find(entry.assembly);
    if (assembly == nullptr) return false;
    const Definition* type = resolver_.DirectoryOf(*assembly).Find(entry.type);
    if (type == nullptr) return false;
    // Scripts see nothing of a type that is not listed, so there is nothing to hide in it.
    if (entry.kind != FileRule::Kind::kBlackList || !type->is_listed()) return true;
    return std::ranges::any_of(hierarchy_.SourcesOf(*type), [&](const Definition* source) {
      if (source != type && entry.member == ".ctor") return false;
      const Spellings& spellings = SpellingsOf(*source);
      const auto found = spellings.find(entry.member);
      return found != spellings.end() &&
             (!entry.signature || found->second.contains(*entry.signature));
    });
  }

 private:
  const Spellings& SpellingsOf(const Definition& type) {
    const auto [place, is_new] = spellings_.try_emplace(&type);
    Spellings& spellings = place->second;
    if (is_new) type.assembly->Reading([&] { AddSpellings(type, spellings); });
    return spellings;
  }

  const AssemblySet& assemblies_;
  Resolver& resolver_;
  Hierarchy& hierarchy_;
  std::unordered_map<const Definition*, Spellings> spellings_;
};

}  // namespace

void RequireEvaluatedLists(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                           const Warn& warn) {
  std::set<std::tuple<const Assembly*, std::string_view, std::string_view>> evaluated, stale;
  for (const FileRule& rule : rules) {
    if (rule.kind != FileRule::Kind::kEvaluated) continue;
    const Assembly* assembly = assemblies.Find(rule.assembly);
    if (assembly == nullptr) continue;
    (IsOfThisBuild(rule, *assembly) ? evaluated : stale).emplace(assembly, rule.type, rule.member);
  }

  const auto check_type = [&](const Assembly& assembly, metadata::TypeDef type) {
    ForEachAttributedStatic(type, [&](auto row, auto signature) {
      const Attributes attributes(row.custom_attributes());
      const bool is_of_types = attributes.marked || attributes.hotfix || attributes.csharp_call_lua;
      if (!is_of_types && !attributes.black_list) return;
      const std::string type_name = FullNameOf(assembly.image(), type.token());
      if (evaluated.contains({&assembly, type_name, row.name()})) return;

      const bool is_stale = stale.contains({&assembly, type_name, row.name()});
      const auto complaint = [&](std::string_view list, std::string_view consequence) {
        const std::string subject = Concat(assembly.path().string(), ": the ", list, " ",
                                           ToValidUtf8(Concat(type_name, ".", row.name())));
        if (is_stale) {
          return Concat(subject, " may be out of date, because the assembly has changed since ",
                        "zmeta-weave ran; run it again");
        }
        return Concat(subject, " has not been evaluated, ", consequence,
                      "; run zmeta-weave, and pass the file that it writes to --rules");
      };
      const std::string held = SpellType(assembly.image(), signature());
      if (attributes.black_list &&
          std::ranges::find(kBlackListTypes, held) != std::end(kBlackListTypes)) {
        throw BuildError(complaint("[BlackList]", "so scripts would see what it hides"));
      }
      if (is_of_types && held.find("System.Type") != std::string::npos) {
        warn(complaint("list of types", "so it has no effect"));
      }
    });
  };
  for (const Assembly* assembly : assemblies.All()) {
    if (!assemblies.IsInput(*assembly) && !BelongsToGame(*assembly)) continue;
    assembly->Reading([&] {
      for (const auto type : assembly->image().All<metadata::TypeDef>())
        check_type(*assembly, type);
    });
  }
}

void WarnOfUnwovenTypes(const AssemblySet& assemblies, const Warn& warn) {
  for (const Assembly* assembly : assemblies.All()) {
    if (!assemblies.IsInput(*assembly) || !BelongsToGame(*assembly)) continue;
    assembly->Reading([&] {
      const std::vector<metadata::TypeDef> unwoven = UnwovenTypesOf(assembly->image());
      if (unwoven.empty()) return;
      warn(Concat(assembly->path().string(), ": the [Hotfix] type ",
                  ToValidUtf8(FullNameOf(assembly->image(), unwoven[0].token())),
                  " has not been woven", LikeTheRestOf(unwoven.size()),
                  ", so xlua.hotfix will refuse it; run zmeta-weave"));
    });
  }
}

void WarnOfIdleListEntries(const std::vector<FileRule>& rules, const AssemblySet& assemblies,
                           Resolver& resolver, Hierarchy& hierarchy, const Warn& warn) {
  std::set<std::string_view> evaluated_files;
  for (const FileRule& rule : rules) {
    if (rule.kind == FileRule::Kind::kEvaluated) evaluated_files.insert(rule.file);
  }
  EntryMatcher matcher(assemblies, resolver, hierarchy);
  std::map<std::string_view, std::vector<const FileRule*>> idle_by_file;
  for (const FileRule& rule : rules) {
    if (rule.is_list_entry() && !evaluated_files.contains(rule.file) && !matcher.Matches(rule)) {
      idle_by_file[rule.file].push_back(&rule);
    }
  }
  for (const auto& [file, idle] : idle_by_file) {
    warn(Concat(file, ": the entry for ", idle[0]->Subject(), " matches nothing",
                LikeTheRestOf(idle.size())));
  }
}

}  // namespace zmeta::planner
