#include "builder/tools/check/script_type.h"

#include <algorithm>
#include <utility>

#include "schema/spelling.h"

namespace zmeta::check {
namespace {

using fb::TypeKind;

// A script can double a name's length with each line. Longer ones count as unknown.
constexpr size_t kMaxNameLength = 2048;

std::string NameOf(const ScriptType* type) { return type != nullptr ? type->name : "?"; }

bool HasKey(const ScriptMember& member, std::string_view key) {
  if (!key.starts_with(member.plan().string(member.record->name()))) return false;
  GenericNames names = DeclaredNames(member.plan(), member.owner->record(), member.record);
  if (SpellSignatureKey(member.plan(), *member.record, names) == key) return true;
  for (size_t i = 0; i < names.of_type.size() && i < member.owner->arguments.size(); ++i) {
    names.of_type[i] = NameOf(member.owner->arguments[i]);
  }
  return SpellSignatureKey(member.plan(), *member.record, names) == key;
}

}  // namespace

std::string SpellArguments(const TypeList& arguments) {
  std::string text;
  for (const ScriptType* argument : arguments)
    text += (text.empty() ? '[' : ',') + NameOf(argument);
  return text.empty() ? text : text + ']';
}

bool AreFullyKnown(const TypeList& types) {
  return std::all_of(types.begin(), types.end(), [](const ScriptType* type) {
    return type != nullptr && type->is_fully_known;
  });
}

const ScriptType* ScriptTypes::Intern(ScriptType type) {
  if (type.name.size() > kMaxNameLength) return nullptr;
  return &types_.try_emplace({type.definition.type, type.arguments, type.name}, type).first->second;
}

const ScriptType* ScriptTypes::Of(const Definition& definition, TypeList arguments) {
  arguments.resize(definition.plan->generic_parameters(*definition.type).size());
  std::string name(FullName(definition));
  if (std::any_of(arguments.begin(), arguments.end(), std::identity())) {
    name += SpellArguments(arguments);
  }
  return Intern({definition, definition.type->kind(), arguments, name, AreFullyKnown(arguments)});
}

const ScriptType* ScriptTypes::Named(std::string_view full_name) {
  const auto definition = index_.FindAnywhere(full_name);
  return definition ? Of(*definition) : nullptr;
}

const ScriptType* ScriptTypes::ArrayOf(const ScriptType* element, TypeKind kind, uint32_t rank) {
  const auto array = index_.FindDotted("System.Array");
  if (!array) return nullptr;
  return Intern(
      {*array, kind, {element}, NameOf(element) + SpellRank(kind, rank), AreFullyKnown({element})});
}

const ScriptType* ScriptTypes::Resolve(const ScriptType& owner, uint32_t type_ref,
                                       const TypeList& method_arguments, int depth) {
  const bool is_remembered = method_arguments.empty();
  if (const auto known = resolved_.find({&owner, type_ref});
      is_remembered && known != resolved_.end()) {
    return known->second;
  }
  if (depth > kMaxTypeNesting) return nullptr;
  const fb::TypeRef& ref = owner.plan().type_ref(type_ref);
  const auto part = [&](uint32_t index) {
    return Resolve(owner, index, method_arguments, depth + 1);
  };
  const ScriptType* type = nullptr;
  if (NamesDefinition(ref.kind())) {
    TypeList arguments;
    for (const uint32_t argument : owner.plan().list(ref.arguments())) {
      arguments.push_back(part(argument));
    }
    type = Of(index_.folder().Resolve(owner.plan(), type_ref), std::move(arguments));
  } else if (ref.kind() == TypeKind::Vector || ref.kind() == TypeKind::Array) {
    type = ArrayOf(part(ref.index()), ref.kind(), ref.rank());
  } else if (ref.kind() == TypeKind::TypeParameter || ref.kind() == TypeKind::MethodParameter) {
    const TypeList& given =
        ref.kind() == TypeKind::TypeParameter ? owner.arguments : method_arguments;
    if (ref.index() < given.size()) type = given[ref.index()];
  }
  if (is_remembered) resolved_[{&owner, type_ref}] = type;
  return type;
}

const TypeList& ScriptTypes::Ancestors(const ScriptType& type) {
  const auto [entry, is_new] = ancestors_.try_emplace(&type);
  TypeList& ancestors = entry->second;
  if (is_new) {
    for (const uint32_t ref : type.plan().list(type.record().lineage())) {
      ancestors.insert(ancestors.begin(), Resolve(type, ref));
    }
    for (const uint32_t ref : type.plan().list(type.record().interfaces())) {
      const ScriptType* interface = Resolve(type, ref);
      if (std::count(ancestors.begin(), ancestors.end(), interface) == 0) {
        ancestors.push_back(interface);
      }
    }
    std::erase(ancestors, nullptr);
  }
  return ancestors;
}

bool ScriptTypes::IsA(const ScriptType& type, const ScriptType& base) {
  const auto is_base = [&](const ScriptType* other) {
    return other->definition.type == base.definition.type;
  };
  const TypeList& ancestors = Ancestors(type);
  return is_base(&type) || std::any_of(ancestors.begin(), ancestors.end(), is_base);
}

MemberGroup ScriptTypes::Expand(const ScriptType& type, const fb::Group& group) {
  const Plan& plan = type.plan();
  const auto lineage = plan.list(type.record().lineage());
  MemberGroup expanded{
      type.name + '.' + std::string(plan.string(group.name())), group.kind(), {}, {}};
  for (const uint32_t bits : plan.candidates(group)) {
    if (bits == kAbsent && group.kind() == fb::GroupKind::Property) {
      expanded.members.push_back({&type, nullptr});
      continue;
    }
    const MemberRef ref = MemberRef::Unpack(bits);
    if (ref.depth > lineage.size()) plan.file().FailAsInvalid("a member reference is too deep");
    const ScriptType* owner = &type;
    if (ref.depth < lineage.size()) {
      owner = Resolve(type, lineage[ref.depth]);
      if (owner == nullptr) owner = Of(index_.folder().Resolve(plan, lineage[ref.depth]));
      if (owner == nullptr) return {};
    }
    const uint32_t index = owner->plan().member_index(owner->record(), ref.position);
    expanded.members.push_back({owner, &owner->plan().member(index)});
  }
  return expanded;
}

std::vector<ScriptMember> ScriptTypes::FindByKey(const ScriptType& type, Scope scope,
                                                 std::string_view key) {
  // A key has the C# name, which an alias may have moved to any group.
  std::vector<ScriptMember> found;
  type.plan().ForEachGroup(type.record(), scope, [&](const fb::Group& group) {
    if (group.kind() != fb::GroupKind::Methods) return;
    for (const ScriptMember& member : Expand(type, group).members) {
      if (found.empty() && HasKey(member, key)) found.push_back(member);
    }
  });
  return found;
}

const MemberGroup* ScriptTypes::Find(const ScriptType& type, Scope scope, std::string_view name) {
  const auto [entry, is_new] = groups_.try_emplace({&type, scope, std::string(name)});
  MemberGroup& found = entry->second;
  if (is_new) {
    if (const fb::Group* group = type.plan().FindGroup(type.record(), scope, name)) {
      found = Expand(type, *group);
    } else if (name.ends_with(')')) {
      found = {type.name + '.' + std::string(name),
               fb::GroupKind::Methods,
               FindByKey(type, scope, name),
               {}};
    }
  }
  return found.members.empty() ? nullptr : &found;
}

const MemberGroup* ScriptTypes::Constructors(const ScriptType& type) {
  if (type.record().constructors() == kAbsent || type.is(fb::TypeFlags::Abstract)) return nullptr;
  const auto [entry, is_new] = constructors_.try_emplace(&type);
  if (is_new) {
    entry->second = Expand(type, type.plan().group(type.record().constructors()));
    entry->second.name = "the constructor of " + type.name;
  }
  const MemberGroup& group = entry->second;
  return group.members.empty() || group.kind != fb::GroupKind::Methods ? nullptr : &group;
}

const ScriptMember* ScriptTypes::DefaultConstructor(const ScriptType& type) {
  const MemberGroup* constructors = Constructors(type);
  if (constructors == nullptr) return nullptr;
  for (const ScriptMember& constructor : constructors->members) {
    if (constructor.parameters().empty()) return &constructor;
  }
  return nullptr;
}

const MemberGroup* ScriptTypes::Close(const MemberGroup& methods, const TypeList& arguments) {
  const auto [entry, is_new] = closed_groups_.try_emplace({&methods, arguments}, methods);
  MemberGroup& closed = entry->second;
  if (is_new) {
    closed.method_arguments = arguments;
    std::erase_if(closed.members, [&](const ScriptMember& member) {
      return member.record->generic_arity() != arguments.size();
    });
  }
  return closed.members.empty() ? nullptr : &closed;
}

}  // namespace zmeta::check
