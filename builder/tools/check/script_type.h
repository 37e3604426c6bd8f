// Types and members with their generic arguments filled in, as far as those are known.
// Wherever a `const ScriptType*` is null, the type is unknown.
#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "builder/tools/check/type_index.h"

namespace zmeta::check {

struct ScriptType;
using TypeList = std::vector<const ScriptType*>;

// There is one for each type, so they compare by address.
struct ScriptType {
  const Plan& plan() const { return *definition.plan; }
  const fb::Type& record() const { return *definition.type; }
  bool is(fb::TypeFlags flag) const { return Has(record(), flag); }
  bool is_array() const { return !NamesDefinition(kind); }
  bool is_value_type() const { return kind < fb::TypeKind::String; }

  // An array's is System.Array.
  Definition definition;
  fb::TypeKind kind;
  // An array's one argument is its element.
  TypeList arguments;
  // As Type.ToString() spells it, with `?` for what is unknown.
  std::string name;
  bool is_fully_known;
};

struct ScriptMember {
  const Plan& plan() const { return owner->plan(); }
  std::span<const fb::Parameter> parameters() const { return plan().parameters(*record); }
  bool is(fb::MemberFlags flag) const { return Has(*record, flag); }

  const ScriptType* owner;
  // Null for an accessor that a property lacks.
  const fb::Member* record;
};

// All that a name means in a type.
struct MemberGroup {
  // With the type's: "Game.Player.Jump".
  std::string name;
  fb::GroupKind kind;
  // A field, a getter and a setter, or overloads.
  std::vector<ScriptMember> members;
  // Those that a script gave to generic methods.
  TypeList method_arguments;
};

// Makes and owns them. Throws as PlanFolder does.
class ScriptTypes {
 public:
  explicit ScriptTypes(TypeIndex& index) : index_(index) {}

  // Arguments that are missing are unknown.
  const ScriptType* Of(const Definition& definition, TypeList arguments = {});
  const ScriptType* Named(std::string_view full_name);
  const ScriptType* ArrayOf(const ScriptType* element, fb::TypeKind kind = fb::TypeKind::Vector,
                            uint32_t rank = 1);
  // The type that a TypeRef in the plan of `owner` stands for.
  const ScriptType* Resolve(const ScriptType& owner, uint32_t type_ref,
                            const TypeList& method_arguments = {}, int depth = 0);
  // The base classes, nearest first, then the interfaces.
  const TypeList& Ancestors(const ScriptType& type);
  // Whether `base` is the type or an ancestor of it, whatever their generic arguments.
  bool IsA(const ScriptType& type, const ScriptType& base);

  // By name or by signature key. Null if there is none.
  const MemberGroup* Find(const ScriptType& type, Scope scope, std::string_view name);
  const MemberGroup* Constructors(const ScriptType& type);
  const ScriptMember* DefaultConstructor(const ScriptType& type);
  // The generic methods of a group that take as many arguments.
  const MemberGroup* Close(const MemberGroup& methods, const TypeList& arguments);

 private:
  const ScriptType* Intern(ScriptType type);
  MemberGroup Expand(const ScriptType& type, const fb::Group& group);
  std::vector<ScriptMember> FindByKey(const ScriptType& type, Scope scope, std::string_view key);

  TypeIndex& index_;
  std::map<std::tuple<const fb::Type*, TypeList, std::string>, ScriptType> types_;
  std::map<std::pair<const ScriptType*, uint32_t>, const ScriptType*> resolved_;
  std::map<const ScriptType*, TypeList> ancestors_;
  // A miss is a group without members.
  std::map<std::tuple<const ScriptType*, Scope, std::string>, MemberGroup> groups_;
  std::map<const ScriptType*, MemberGroup> constructors_;
  std::map<std::pair<const MemberGroup*, TypeList>, MemberGroup> closed_groups_;
};

// "[System.Int32,?]"
std::string SpellArguments(const TypeList& arguments);
bool AreFullyKnown(const TypeList& types);

}  // namespace zmeta::check
