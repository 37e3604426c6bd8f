#include "builder/planner/selection.h"

#include <algorithm>
#include <utility>

#include "platform/glob.h"

namespace zmeta::planner {
namespace {

using Globs = std::vector<std::string>;

bool Matches(const Globs& globs, const std::string& name) {
  return std::ranges::any_of(globs,
                             [&](const std::string& glob) { return MatchesGlob(glob, name); });
}

bool MatchesMember(const Globs& globs, const Definition& type, std::string_view member) {
  return !globs.empty() && !member.empty() && Matches(globs, Concat(type.full_name, ".", member));
}

bool Covers(const Globs& globs, const Definition& type) {
  if (Matches(globs, type.full_name)) return true;
  return type.enclosing != nullptr ? Covers(globs, *type.enclosing)
                                   : Matches(globs, std::string(type.assembly->name()));
}

std::vector<std::string_view> MemberNamesIn(const Definition& type, bool with_constructors,
                                            bool with_non_public) {
  std::vector<std::string_view> names;
  const auto is_shown = [&](auto row) { return row.is_public() || with_non_public; };
  type.assembly->Reading([&] {
    const auto add_if_shown = [&](auto property_or_event) {
      for (const metadata::MethodSemantics accessor : property_or_event.accessors()) {
        if (is_shown(accessor.method())) names.push_back(property_or_event.name());
      }
    };
    for (const metadata::Field field : type.row.fields()) {
      if (is_shown(field)) names.push_back(field.name());
    }
    for (const metadata::MethodDef method : type.row.methods()) {
      if (is_shown(method) && (with_constructors || method.name() != ".ctor")) {
        names.push_back(method.name());
      }
    }
    for (const metadata::Property property : type.row.properties()) add_if_shown(property);
    for (const metadata::Event event : type.row.events()) add_if_shown(event);
  });
  return names;
}

// The names of the explicit implementations, without their interfaces.
std::vector<std::string_view> ExplicitNamesIn(const Definition& type) {
  std::vector<std::string_view> names;
  for (const std::string_view name :
       MemberNamesIn(type, /*with_constructors=*/false, /*with_non_public=*/true)) {
    if (WithoutInterface(name) != name) names.push_back(WithoutInterface(name));
  }
  return names;
}

}  // namespace

Selection::Selection(Patterns patterns, const XLuaLists& lists, Resolver& resolver,
                     Hierarchy& hierarchy)
    : patterns_(std::move(patterns)), lists_(lists), resolver_(resolver), hierarchy_(hierarchy) {}

Exposure Selection::ExposureOf(const Definition& type) {
  const auto [place, is_new] = exposures_.try_emplace(type.assembly);
  if (is_new) place->second = Expose(*type.assembly);
  return place->second[type.index];
}

std::vector<Exposure> Selection::Expose(const Assembly& assembly) {
  std::vector<Exposure> exposures;
  for (const Definition* type : resolver_.DirectoryOf(assembly).listed()) {
    Exposure exposure = Exposure::kUnnamed;
    if (Covers(patterns_.exclude, *type)) {
      exposure = Exposure::kExcluded;
    } else if (type->is_public || type->is_internal) {
      if (patterns_.include.empty() || Covers(patterns_.include, *type)) {
        exposure = Exposure::kWhole;
      } else if (MatchesAnyMember(patterns_.include, *type)) {
        exposure = Exposure::kPartial;
      }
    }
    exposures.push_back(exposure);
    if (exposure < Exposure::kPartial) continue;
    // Scripts reach a nested type through the ones around it. But the default dialect must not gain
    // a type for the sake of one that it cannot see.
    for (const Definition* outer = type->enclosing;
         outer != nullptr && outer->is_public == type->is_public; outer = outer->enclosing) {
      exposures[outer->index] = std::max(exposures[outer->index], Exposure::kPartial);
    }
  }
  return exposures;
}

bool Selection::Includes(const Definition& type, std::string_view name,
                         std::string_view owner_name) const {
  return MatchesMember(patterns_.include, type, name) ||
         MatchesMember(patterns_.include, type, owner_name);
}

bool Selection::Excludes(const Definition& type, std::string_view name,
                         std::string_view owner_name) const {
  return MatchesMember(patterns_.exclude, type, name) ||
         MatchesMember(patterns_.exclude, type, owner_name);
}

// Opening a type also shows some members of its bases that are not public.
bool Selection::MatchesAnyMember(const Globs& globs, const Definition& type) {
  for (const Definition* source : hierarchy_.SourcesOf(type)) {
    for (const std::string_view name : MemberNamesIn(*source, source == &type, type.may_open)) {
      if (MatchesMember(globs, type, name)) return true;
    }
  }
  return false;
}

// A pattern may name such a member through the base that declares it.
bool Selection::MatchesMemberOfBase(const Globs& globs, const Definition& type) {
  if (!type.may_open) return false;
  for (const Definition* source : hierarchy_.SourcesOf(type)) {
    for (const std::string_view name :
         MemberNamesIn(*source, /*with_constructors=*/false, /*with_non_public=*/true)) {
      if (MatchesMember(globs, *source, name)) return true;
    }
  }
  return false;
}

// Excluding one keeps scripts from reaching it through the interface.
bool Selection::MatchesExplicitImplementation(const Globs& globs, const Definition& type) {
  for (const Definition* source : hierarchy_.SourcesOf(type)) {
    for (const std::string_view name : ExplicitNamesIn(*source)) {
      if (MatchesMember(globs, type, name)) return true;
    }
  }
  return false;
}

void Selection::WarnOfIdlePatterns(const std::vector<const Assembly*>& assemblies,
                                   const Warn& warn) {
  const auto any_type = [&](auto matches) {
    return std::ranges::any_of(assemblies, [&](const Assembly* assembly) {
      const auto& types = resolver_.DirectoryOf(*assembly).listed();
      return std::ranges::any_of(types, [&](const Definition* type) {
        return (type->is_public || type->is_internal) && matches(*type);
      });
    });
  };
  const auto check = [&](std::string_view option, const std::string& glob) {
    const Globs alone = {glob};
    for (const Assembly* assembly : assemblies) {
      if (Matches(alone, std::string(assembly->name()))) return;
    }
    if (any_type([&](const Definition& type) { return Matches(alone, type.full_name); })) return;
    if (any_type([&](const Definition& type) { return MatchesAnyMember(alone, type); })) return;
    if (any_type([&](const Definition& type) { return MatchesMemberOfBase(alone, type); })) return;
    if (option == "--exclude" && any_type([&](const Definition& type) {
          return MatchesExplicitImplementation(alone, type);
        })) {
      return;
    }
    warn(Concat(option, " '", glob, "' matches no assembly, type or member"));
  };
  for (const std::string& glob : patterns_.include) check("--include", glob);
  for (const std::string& glob : patterns_.exclude) check("--exclude", glob);
}

}  // namespace zmeta::planner
