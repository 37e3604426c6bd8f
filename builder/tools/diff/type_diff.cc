#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "builder/tools/declaration.h"
#include "builder/tools/diff/diff.h"
#include "builder/tools/diff/rivals.h"
#include "platform/error.h"

namespace zmeta::tools::diff {
namespace {

using fb::MemberFlags;
using fb::TypeFlags;

constexpr char kMayBeOpened[] = "may be opened";

std::string StaticPrefix(const Member& member) {
  const bool is_implied = member.record->kind() == fb::MemberKind::Constant;
  return member.is(MemberFlags::Static) && !is_implied ? "static " : "";
}

std::string Declare(const Member& member) { return StaticPrefix(member) + DeclareMember(member); }

std::string DeclareValue(const FlatGroup& group) {
  const Member& first = *group.members.front();
  return group.kind == fb::GroupKind::Property ? StaticPrefix(first) + DeclareProperty(group)
                                               : Declare(first);
}

// A type together with its marshal rule. `marshal` is that field of a Member or Parameter record.
std::string Shape(const Member& member, uint32_t type, uint32_t marshal) {
  return SpellType(member, type) +
         (marshal == 0 ? "" : SpellMarshalRule(member.plan(), marshal - 1));
}

std::string ResultShape(const Member& member) {
  return Shape(member, member.record->type(), member.record->marshal());
}

std::string ParameterShape(const Member& method, uint32_t position) {
  const fb::Parameter& parameter = method.parameters()[position];
  return Shape(method, parameter.type(), parameter.marshal());
}

std::string Key(const Member& method) {
  const std::string key = SignatureKeyOf(method);
  // Conversion operators may differ in their results alone.
  const bool is_conversion = method.name() == "op_Implicit" || method.name() == "op_Explicit";
  return is_conversion ? key + SpellType(method, method.record->type()) : key;
}

// Empty if the parameter has none.
std::string DefaultOf(const Member& method, uint32_t position) {
  const uint32_t index = method.parameters()[position].default_value();
  return index == kAbsent ? "" : SpellConstant(method.plan(), method.plan().constant(index));
}

// Whether each call to `from` fits `to` and means the same. The results are not compared.
bool KeepsCalls(const Member& from, const Member& to) {
  if (to.parameters().size() < from.parameters().size() ||
      to.record->generic_arity() != from.record->generic_arity() ||
      (from.is(MemberFlags::Extension) && !to.is(MemberFlags::Extension))) {
    return false;
  }
  for (uint32_t i = 0; i < to.parameters().size(); ++i) {
    const std::string_view modifier = ParameterModifier(to, i);
    if (i >= from.parameters().size()) {
      if (DefaultOf(to, i).empty() && modifier != "params") return false;
      continue;
    }
    const std::string_view old_modifier = ParameterModifier(from, i);
    const std::string old_default = DefaultOf(from, i);
    if (ParameterShape(from, i) != ParameterShape(to, i) ||
        (modifier != old_modifier && !(old_modifier.empty() && modifier == "params")) ||
        (!old_default.empty() && old_default != DefaultOf(to, i))) {
      return false;
    }
  }
  return true;
}

// A field, a constant or a property: Lua cannot tell them apart.
struct Value : ValueMember {
  explicit Value(const FlatGroup& group) : ValueMember(group.value) {
    const Member& first = *group.members.front();
    shape = reader != nullptr ? ResultShape(first) : ParameterShape(first, 0);
    if (first.is_constant()) {
      constant = SpellConstant(first.plan(), first.plan().constant(first.record->detail()));
    }
  }

  std::string shape;
  std::string constant;
};

// All that decides the form of the type's values in Lua.
std::string Heading(const FlatType& type) {
  const fb::Type& record = type.record();
  std::string text;
  if (record.marshal() != kAbsent) {
    text = '[' + SpellMarshalRule(type.plan(), record.marshal()) + "] ";
  }
  text.append(TypeKeyword(record));
  if (record.kind() == fb::TypeKind::Enum) {
    text.append(" of ").append(fb::EnumNameTypeKind(record.storage()));
  }
  return text;
}

// Its supertypes, and whether the xLua dialect brings its extension methods into scope.
std::set<std::string> Roles(const FlatType& type) {
  const GenericNames generic_names = DeclaredNames(type.plan(), type.record());
  std::set<std::string> names;
  for (const uint32_t list : {type.record().lineage(), type.record().interfaces()}) {
    for (const uint32_t ref : type.plan().list(list)) {
      names.insert("is a " + SpellType(type.plan(), ref, generic_names));
    }
  }
  if (Has(type.record(), TypeFlags::Extensions) && Has(type.record(), TypeFlags::Marked)) {
    names.insert("has [LuaCallCSharp] for its extension methods");
  }
  return names;
}

FlatGroup UsableConstructors(const FlatType& type) {
  FlatGroup group;
  if (!Has(type.record(), TypeFlags::Abstract)) group.members = type.Constructors();
  return group;
}

class TypeComparison {
 public:
  TypeComparison(std::string_view assembly, std::string_view type, const CaptureTest& captures,
                 InheritedChanges& inherited)
      : assembly_(assembly), type_(type), captures_(captures), inherited_(inherited) {}

  std::vector<ChangeList> Run(const FlatType& before, const FlatType& after) && {
    const bool was_stripped = Has(before.record(), TypeFlags::Stripped);
    const bool is_stripped = Has(after.record(), TypeFlags::Stripped);
    if (was_stripped != is_stripped) Note(is_stripped ? kStripped : kRestored, "", "");
    // If the whole type was stripped or restored, its members are not listed one by one.
    reports_stripping_ = !was_stripped && !is_stripped;
    if (Heading(before) != Heading(after)) Note(kType, Heading(before), Heading(after));
    const std::set<std::string> old_roles = Roles(before);
    const std::set<std::string> new_roles = Roles(after);
    for (const std::string& name : old_roles) {
      if (!new_roles.contains(name)) Note(kRemoved, name, "");
    }
    for (const std::string& name : new_roles) {
      if (!old_roles.contains(name)) Note(kAdded, "", name);
    }
    NoteExtensionClassesOnlyIn(before, after, kRemoved);
    NoteExtensionClassesOnlyIn(after, before, kAdded);

    if (before.is_opened() && !after.is_opened()) Note(kRemoved, kMayBeOpened, "");
    if (!before.is_opened() && after.is_opened()) Note(kAdded, "", kMayBeOpened);

    name_ = ".ctor";
    CompareMethods(UsableConstructors(before), UsableConstructors(after));
    EndList();
    for (const Scope scope : {Scope::kStatic, Scope::kInstance}) CompareScope(before, after, scope);
    if (after.record().kind() == fb::TypeKind::Delegate) DropEchoesOfInvoke();
    return std::move(lists_);
  }

 private:
  // The old and the new version of each overload that both have.
  using Pairs = std::vector<std::pair<Member*, Member*>>;

  // A change that a type only inherits is reported once, for the supertype.
  void NoteExtensionClassesOnlyIn(const FlatType& one, const FlatType& other, ChangeKind kind) {
    for (const std::string& name : one.ExtensionClasses()) {
      if (std::ranges::count(other.ExtensionClasses(), name) > 0) continue;
      const std::string text = "has the extension methods of " + name;
      kind.breaking ? Note(kind, text, "") : Note(kind, "", text);
      const std::string source = one.SourceOfExtensionClass(name);
      changes_.back().origin = Concat(source, "\n", kind.name, "\n", name);
      changes_.back().inherited = source != type_;
    }
  }

  // The compiler derives BeginInvoke and EndInvoke from a delegate's Invoke.
  void DropEchoesOfInvoke() {
    const auto has = [](const ChangeList& list, auto is_wanted) {
      return std::ranges::any_of(*list, is_wanted);
    };
    const auto breaks_invoke = [](const Change& change) {
      return change.member == "Invoke" && change.kind.breaking;
    };
    const auto is_echo = [](const Change& change) {
      return change.member == "BeginInvoke" || change.member == "EndInvoke";
    };
    if (std::ranges::any_of(lists_,
                            [&](const ChangeList& list) { return has(list, breaks_invoke); })) {
      std::erase_if(lists_, [&](const ChangeList& list) { return has(list, is_echo); });
    }
  }

  // The list is null if nothing was noted since the last one.
  ChangeList EndList() {
    if (changes_.empty()) return nullptr;
    return lists_.emplace_back(std::make_shared<std::vector<Change>>(std::exchange(changes_, {})));
  }

  void CompareScope(const FlatType& before, const FlatType& after, Scope scope) {
    std::map<std::string_view, std::pair<const fb::Group*, const fb::Group*>> groups;
    before.plan().ForEachGroup(before.record(), scope, [&](const fb::Group& group) {
      groups[before.plan().string(group.name())].first = &group;
    });
    after.plan().ForEachGroup(after.record(), scope, [&](const fb::Group& group) {
      groups[after.plan().string(group.name())].second = &group;
    });
    // No other type shares what opening adds, so each of those names is compared on its own.
    std::set<std::string_view> opened = before.OpenedNames(scope);
    opened.merge(after.OpenedNames(scope));
    for (const std::string_view name : opened) {
      groups.erase(name);
      if (name.starts_with('<')) continue;  // It comes and goes with the member that it serves.
      name_ = name;
      CompareGroups(before.Find(scope, name), after.Find(scope, name));
      EndList();
    }
    const std::pair bases{before.Base(), after.Base()};
    for (const auto& [name, records] : groups) {
      const InheritedChanges::key_type key{records, bases, reports_stripping_};
      if (const auto known = inherited_.find(key); known != inherited_.end()) {
        if (known->second != nullptr) lists_.push_back(known->second);
        continue;
      }
      // An absent group is one of no methods.
      const FlatGroup old_group = records.first ? before.Expand(*records.first) : FlatGroup();
      const FlatGroup new_group = records.second ? after.Expand(*records.second) : FlatGroup();
      name_ = name;
      CompareGroups(old_group, new_group);
      const ChangeList list = EndList();
      const auto is_inherited = [](const FlatType& type, const FlatGroup& group) {
        return type.Base() && std::ranges::all_of(group.members, [&](const Member* member) {
                 return type.Inherits(*member);
               });
      };
      if (is_inherited(before, old_group) && is_inherited(after, new_group))
        inherited_.emplace(key, list);
    }
  }

  void CompareGroups(const FlatGroup& before, const FlatGroup& after) {
    const bool was_value = before.kind != fb::GroupKind::Methods;
    const bool is_value = after.kind != fb::GroupKind::Methods;
    if (was_value && is_value) return CompareValues(before, after);
    if (was_value) Note(kRemoved, DeclareValue(before), "", before.members.front());
    CompareMethods(was_value ? FlatGroup() : before, is_value ? FlatGroup() : after);
    if (is_value) Note(kAdded, "", DeclareValue(after), after.members.front());
  }

  void CompareValues(const FlatGroup& old_group, const FlatGroup& new_group) {
    const Value before(old_group);
    const Value after(new_group);
    const auto note = [&](ChangeKind kind) {
      Note(kind, DeclareValue(old_group), DeclareValue(new_group), new_group.members.front());
    };
    if (before.shape != after.shape) {
      note(kType);
    } else if (!before.constant.empty() && before.constant != after.constant) {
      note(kValue);
    }
    if (before.writer != nullptr && after.writer == nullptr) note(kReadOnly);
    if (before.reader != nullptr && after.reader == nullptr) note(kWriteOnly);
    if ((before.writer == nullptr && after.writer != nullptr) ||
        (before.reader == nullptr && after.reader != nullptr)) {
      note(kExtended);
    }
    if (before.reader != nullptr && after.reader != nullptr) {
      CompareStripping(*before.reader, *after.reader);
    }
    const bool are_fields = before.reader == before.writer && after.reader == after.writer;
    if (before.writer != nullptr && after.writer != nullptr && !are_fields) {
      CompareStripping(*before.writer, *after.writer);
    }
  }

  void CompareMethods(const FlatGroup& before, const FlatGroup& after) {
    after_ = after.members;
    rivals_.reset();
    // Generic arguments can give two methods one key. Those pair up in order.
    std::multimap<std::string, Member*> added;
    for (Member* method : after.members) added.emplace(Key(*method), method);
    // Scripts do not name a method by its key unless it has overloads. So a lone method is paired
    // with its new version even if the key has changed.
    const bool is_alone = before.members.size() == 1 && after.members.size() == 1;
    Pairs kept;
    for (Member* old_method : before.members) {
      const std::string key = Key(*old_method);
      const auto found = is_alone ? added.begin() : added.lower_bound(key);
      if (found == added.end() || (!is_alone && found->first != key)) {
        Note(kRemoved, Declare(*old_method), "", old_method);
        continue;
      }
      kept.emplace_back(old_method, found->second);
      added.erase(found);
    }
    for (const auto& [old_method, new_method] : kept) CompareMethod(*old_method, *new_method, kept);
    for (const auto& [key, method] : added) {
      if (!NoteCapture(*method, kept)) Note(kAdded, "", Declare(*method), method);
    }
  }

  void CompareMethod(Member& before, Member& after, const Pairs& kept) {
    const auto note = [&](ChangeKind kind) { Note(kind, Declare(before), Declare(after), &after); };
    if (ResultShape(before) != ResultShape(after)) {
      note(kType);
    } else if (!KeepsCalls(before, after)) {
      note(kSignature);
    } else if (!KeepsCalls(after, before) && !NoteCapture(after, kept)) {
      note(kExtended);
    }
    CompareStripping(before, after);
  }

  // Returns whether there was one.
  bool NoteCapture(Member& method, const Pairs& kept) {
    if (!rivals_) {
      std::vector<Member*> existing;
      for (const auto& [old_method, new_method] : kept) existing.push_back(new_method);
      rivals_.emplace(captures_, after_, std::move(existing));
    }
    const Member* loser = rivals_->FindLoser(method);
    if (loser == nullptr) return false;
    Note(kCaptures, Declare(*loser), Declare(method), &method);
    return true;
  }

  void CompareStripping(Member& before, Member& after) {
    const bool is_stripped = after.is(MemberFlags::Stripped);
    if (!reports_stripping_ || before.is(MemberFlags::Stripped) == is_stripped) return;
    if (is_stripped) {
      Note(kStripped, Declare(before), "", &after);
    } else {
      Note(kRestored, "", Declare(after), &after);
    }
  }

  void Note(ChangeKind kind, std::string before, std::string after, Member* member = nullptr) {
    Change change{kind, assembly_, type_, name_, std::move(before), std::move(after)};
    if (member != nullptr) {
      change.origin = Concat(member->plan().file().name(), "\n", member->record->token(), "\n",
                             kind.name, "\n", name_);
      change.inherited = member->owner->definition_name() != type_;
    }
    changes_.push_back(std::move(change));
  }

  std::string assembly_;
  std::string type_;
  const CaptureTest& captures_;
  InheritedChanges& inherited_;
  // Of the member under comparison.
  std::string name_;
  std::span<Member* const> after_;  // Its new overloads, in the plan's order.
  std::optional<Rivals> rivals_;    // Among those. It is empty until it is needed.
  bool reports_stripping_ = true;
  std::vector<Change> changes_;  // Since the last list was ended.
  std::vector<ChangeList> lists_;
};

}  // namespace

std::vector<ChangeList> DiffType(std::string_view assembly, const FlatType& before,
                                 const FlatType& after, const CaptureTest& captures,
                                 InheritedChanges& inherited) {
  return TypeComparison(assembly, before.full_name(), captures, inherited).Run(before, after);
}

}  // namespace zmeta::tools::diff
