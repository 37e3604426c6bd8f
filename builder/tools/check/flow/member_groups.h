// What a name means in a type, in a form that a Value can point to.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "schema/model/members.h"

namespace zmeta::check {

struct MemberGroup {
  bool is_methods() const { return !methods.empty(); }

  std::string name;  // With the type's: "Game.Player.Jump".
  std::vector<Member*> methods;
  ValueMember value{};  // If there are no methods.
};

// Makes and owns them. Equal requests give the same group, so groups compare by address.
class MemberGroups {
 public:
  explicit MemberGroups(TypeSystem& types) : types_(types) {}

  // By name or by signature key. Null if there is none.
  const MemberGroup* Find(Type& type, Scope scope, std::string_view name);
  // Null if the list is empty.
  const MemberGroup* OfMethods(const std::string& name, const std::vector<Member*>& methods);

 private:
  TypeSystem& types_;
  std::map<std::tuple<Type*, Scope, std::string>, std::optional<MemberGroup>> by_name_;
  std::map<std::pair<std::string, std::vector<Member*>>, MemberGroup> by_methods_;
};

}  // namespace zmeta::check
