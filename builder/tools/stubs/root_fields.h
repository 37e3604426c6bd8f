// The fields that lead from `CSharp` or `CS` to the type tables.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "builder/tools/stubs/lua_text.h"
#include "schema/model/signature.h"

namespace zmeta::tools::stubs {

class RootFields {
 public:
  explicit RootFields(DialectName dialect) : dialect_(dialect) {}

  void Add(const Plan& plan);
  std::vector<ClassText> Classes() const;

 private:
  void AddDottedPath(const Plan& plan, const fb::Type& type);
  void AddField(const std::string& owner, std::string_view name, const std::string& type);

  DialectName dialect_;
  std::map<std::string, std::set<std::string>> fields_by_class_;
};

}  // namespace zmeta::tools::stubs
