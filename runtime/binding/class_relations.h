// Whether an object counts as a value of a planned type when an overload is chosen. The answer must
// be the Editor's, or lead to an error, whatever the linker has removed from the Player.
//
// For a class that has a plan, the plans alone decide. A class has none if it is private or hidden
// by a pattern, or is made of such a class, as List<Private> is. Then only the host knows what it
// implements, and the host decides. If the linker has removed an interface, nothing can tell
// whether the class had it, so the object is taken to fit. Any method that names that interface is
// gone as well, so if such an overload wins, the call fails with its name, and does not silently
// go to the next best.
#pragma once

#include <utility>

#include "runtime/binding/binder.h"

namespace zmeta {

class ClassRelations {
 public:
  explicit ClassRelations(Binder& binder) : binder_(binder), answers_(binder.arena()) {}

  // Allocates nothing for a pair that it has seen. A conversion must still ask the host, since only
  // the host's word makes it safe to pass the object.
  bool Fits(host::Class* klass, Type& type);

 private:
  bool FitsUnplanned(host::Class* klass, Type& type);
  bool IsUndecidable(Type& type);

  Binder& binder_;
  ArenaMap<std::pair<host::Class*, Type*>, bool> answers_;
};

}  // namespace zmeta
