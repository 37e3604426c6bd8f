#include "builder/tools/link/keeping.h"

#include <algorithm>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "builder/tools/check/flow/awaits.h"
#include "builder/tools/check/flow/conversions.h"
#include "builder/tools/check/flow/members.h"
#include "builder/tools/flat_type.h"
#include "platform/error.h"
#include "schema/model/interiors.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::check {
namespace {

DialectName DialectOf(const Context& context) {
  return context.knowledge.uses_xlua ? DialectName::kXLua : DialectName::kZLua;
}

// A table may stand for a new object. Its keys are mentions, and keep the members that they fill.
void KeepFillable(Context& context, Type& target, int depth = 0) {
  constexpr int kMaxDepth = 4;
  Type& type = Unlifted(target);
  if (DialectOf(context) != DialectName::kXLua || IfKnown(type) == nullptr || depth == kMaxDepth)
    return;
  if (xlua_rules::CanBeFilled(context.types, type)) {
    context.Keep(FindDefaultConstructor(context.types, type));
    context.Keep(xlua_rules::FindItemStore(context.types, type));
  }
  for (Type* argument : type.arguments) KeepFillable(context, *argument, depth + 1);
}

// For a member that a script may read, write or call with any values.
void KeepUsable(Context& context, Member* member, bool is_written) {
  if (member == nullptr) return;
  KeepCallable(context, member->alone());
  tools::UnlessRefused([&] {
    const Signature& signature =
        context.types.SignatureOf(context.types.WithStandIns(*member, kUnknownType));
    FromCSharp(context, signature.result, DialectOf(context));
    for (const Parameter& parameter : signature.parameters) {
      if (parameter.is_returned()) FromCSharp(context, parameter, DialectOf(context));
      KeepFillable(context, *parameter.type);
    }
    if (!is_written || member->is_method()) return;
    Value unknown;
    ToCSharp(context, signature.result, unknown, DialectOf(context));
    KeepFillable(context, *signature.result.type);
  });
}

void KeepName(Context& context, Type& definition, Scope scope, std::string_view name, bool is_read,
              bool is_written) {
  tools::UnlessRefused([&] {
    Type& type = *context.index.Closed(&definition);
    const auto keep = [&](const xlua_rules::Meaning& meaning) {
      if (is_written) KeepUsable(context, meaning.value.writer, /*is_written=*/true);
      if (!is_read) return;
      KeepUsable(context, meaning.value.reader, /*is_written=*/false);
      for (Member* method : meaning.methods) KeepUsable(context, method, /*is_written=*/false);
    };
    if (const auto opened = xlua_rules::FindOpened(context.types, type, scope, name)) keep(*opened);
    const fb::Group* group = FindGroup(type, scope, name);
    if (group == nullptr) return;
    keep(xlua_rules::MeaningOf(context.types, type, *group));
    // C# may ask for a table as such an object, as with `Get<Settings>`.
    if (is_written && group->kind() == fb::GroupKind::Field) KeepFillable(context, type);
  });
}

void KeepConstructors(Context& context, Type& definition) {
  tools::UnlessRefused([&] {
    for (Member* constructor :
         xlua_rules::ShownConstructorsOf(context.types, *context.index.Closed(&definition))) {
      KeepUsable(context, constructor, /*is_written=*/false);
    }
  });
}

// Keeps each member, the inherited ones too, for whose name `is_wanted` holds. Returns whether any
// did.
bool KeepNames(Context& context, Type& definition,
               const std::function<bool(std::string_view)>& is_wanted) {
  bool has_kept = is_wanted(".ctor");
  if (has_kept) KeepConstructors(context, definition);
  for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
    std::vector<std::string_view> names;
    ListMemberNames(definition, scope, /*methods_only=*/false, names);
    tools::ListOpenedNames(context.types, definition, scope, names);
    for (const std::string_view name : names) {
      if (!is_wanted(name)) continue;
      KeepName(context, definition, scope, name, /*is_read=*/true, /*is_written=*/true);
      has_kept = true;
    }
  }
  if (has_kept) context.usage.Add(definition);
  return has_kept;
}

void AppendPieces(std::string_view text, std::string_view separators,
                  std::vector<std::string_view>& pieces) {
  for (size_t start = 0; start < text.size();) {
    const size_t end = std::min(text.find_first_of(separators, start), text.size());
    if (end > start) pieces.push_back(text.substr(start, end - start));
    start = end + 1;
  }
}

// A string may be a key such as "Run(System.Int32)", a name such as "Game.Shop[], Game", or a
// namespace such as "Game.Items".
void MentionNamesInTexts(Mentions& mentions) {
  std::vector<std::string_view> names;
  std::vector<std::string_view> steps;
  for (const auto& [text, mention] : mentions) {
    if (!mention.is_text && text.find_first_of("([") == std::string_view::npos) continue;
    names.push_back(text.substr(0, text.find_first_of("`(")));
    if (text.find_first_of("[,") != std::string_view::npos) AppendPieces(text, "()[],& ", names);
    AppendPieces(text, ".", steps);
  }
  for (const std::string_view name : names) mentions[name].is_text = true;
  for (const std::string_view step : steps) mentions[step].is_in_path = true;
}

bool MayBeRead(const Mention& mention) { return mention.reads > 0 || mention.is_text; }

bool IsMentioned(const Context& context, const Type& definition) {
  const auto mention_of = [&](std::string_view name) {
    const auto found = context.mentions.find(name);
    return found != context.mentions.end() ? found->second : Mention{};
  };
  if (MayBeRead(mention_of(definition.definition_name()))) return true;
  if (DialectOf(context) != DialectName::kXLua) return false;
  const std::vector<std::string_view> parts = PartsOfName(definition);
  return MayBeRead(mention_of(parts.back())) &&
         std::ranges::all_of(parts, [&](std::string_view part) {
           return MayBeRead(mention_of(part)) || mention_of(part).is_in_path;
         });
}

// Calls `visit(name, is_read, is_written)` for each name of a member that may be meant.
template <typename Visit>
void ForEachMention(const Context& context, Visit visit) {
  for (const auto& [name, mention] : context.mentions) {
    const bool is_written = mention.blind_writes > 0 || mention.is_key || mention.is_text;
    if (MayBeRead(mention) || is_written) visit(name, MayBeRead(mention), is_written);
    if (!MayBeRead(mention) || DialectOf(context) != DialectName::kXLua) continue;
    for (const std::string_view prefix : {"add_", "remove_"})
      visit(Concat(prefix, name), true, false);
  }
}

}  // namespace

void KeepWhole(Context& context, Type& definition) {
  KeepNames(context, definition, [](std::string_view /*name*/) { return true; });
  context.usage.Add(definition).is_whole = true;
}

// A hot fix is written after the Player has shipped, and may use any member of an openable type.
void KeepMarked(Context& context, bool is_exact) {
  if (context.index.has_openable_types()) context.index.ShowNonPublic();
  for (Type* type : context.index.types()) {
    if (type->is(fb::TypeFlags::Openable) || (!is_exact && type->is(fb::TypeFlags::Marked)))
      KeepWhole(context, *type);
  }
}

bool KeepMatching(Context& context, const std::function<bool(std::string_view)>& matches) {
  bool has_kept = false;
  for (Type* type : context.index.types()) {
    const std::string_view name = type->definition_name();
    bool is_covered = matches(type->assembly->name()) || matches(name);
    for (size_t end = 0;
         !is_covered && (end = name.find('+', end + 1)) != std::string_view::npos;) {
      is_covered = matches(name.substr(0, end));
    }
    if (is_covered) KeepWhole(context, *type);
    has_kept |=
        is_covered || KeepNames(context, *type, [&](std::string_view member) {
          // An event's two methods go by its name too.
          const bool is_event = member.starts_with("add_") || member.starts_with("remove_");
          return matches(JoinedName{name, ".", member}.view()) ||
                 (is_event &&
                  matches(JoinedName{name, ".", member.substr(member.find('_') + 1)}.view()));
        });
  }
  return has_kept;
}

Usage KeepByName(Context& context) {
  MentionNamesInTexts(context.mentions);
  if (context.mentions.contains("await")) MentionAwaiting(context);
  std::unordered_set<const Type*> named;
  for (Type* type : context.index.types()) {
    if (context.usage.types.contains(type->record) || IsMentioned(context, *type))
      named.insert(type);
  }
  for (Type* type : context.index.types()) {
    if (!named.contains(type)) continue;
    context.usage.Add(*type);
    KeepConstructors(context, *type);
  }

  // No script need name the class of an extension method, and no object is of that class.
  ForEachMention(context, [&](std::string_view name, bool is_read, bool /*is_written*/) {
    if (is_read) tools::UnlessRefused([&] { KeepExtensions(context, name); });
  });

  // The runtime calls these on objects, though no script names them.
  ++context.mentions["op_Implicit"].reads;
  if (context.mentions.contains("is_null")) ++context.mentions["op_Equality"].reads;
  Usage required = std::exchange(context.usage, {});
  ForEachMention(context, [&](std::string_view name, bool is_read, bool is_written) {
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) {
      const bool is_of_objects = scope == Scope::kInstance || name.starts_with("op_");
      for (Type* type : context.index.TypesWith(scope, name)) {
        if (!is_of_objects && !named.contains(type)) continue;
        KeepName(context, *type, scope, name, is_read, is_written);
      }
    }
  });

  for (Type* target : context.targets_of_unknowns)
    tools::UnlessRefused([&] { KeepFillable(context, *target); });

  // A script may call any delegate that it gets.
  for (Type* type : context.index.TypesWith(Scope::kInstance, "Invoke")) {
    context.Keep(FindInvoke(context.types, *context.index.Closed(type)));
  }
  Usage if_present = std::exchange(context.usage, std::move(required));

  // A linker drops an interface that only Lua calls, though the Player has objects that implement
  // it. The class library calls those of its own that matter.
  for (auto& [record, used] : if_present.types) {
    used.is_needed_if_assembly_is = record->kind() == TypeKind::Interface &&
                                    DialectOf(context) == DialectName::kXLua &&
                                    !used.plan->string(record->full_name()).starts_with("System.");
  }
  return if_present;
}

}  // namespace zmeta::check
