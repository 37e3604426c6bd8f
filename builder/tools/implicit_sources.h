// The types that reach a given type through one `op_Implicit`. The operator may be declared in the
// type that it converts from, so finding them all takes a search of every plan.
#pragma once

#include <map>
#include <vector>

#include "builder/tools/plan_folder.h"

namespace zmeta::tools {

// The folder must outlive this. Throws as PlanFolder does.
class ImplicitSources {
 public:
  explicit ImplicitSources(PlanFolder& folder) : folder_(folder) {}

  // It misses the operators that another generic type declares.
  std::vector<Type*> Of(Type& target) const;

 private:
  void Search() const;

  PlanFolder& folder_;
  mutable bool has_searched_ = false;
  mutable std::map<const Type*, std::vector<Type*>> by_target_;
};

}  // namespace zmeta::tools
