// Finds the host's assembly for a planned one, and refuses a plan of another build.
//
// Unity's linker gives each assembly that it strips a new MVID, and renumbers its tokens. So an
// MVID that is not the plan's is still accepted in two cases:
// - The plan was made with the stripped assemblies, and records that MVID. That is proof.
// - The plan records none, but the Player's stamp lists the planned build. That is no proof, since
//   a DLL of a Mono Player can be replaced without the stamp.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "runtime/host/host.h"
#include "runtime/plan/plan_set.h"

namespace zmeta {

struct HostAssembly {
  // Null while the host has no such assembly. It never has one that only forwards types.
  host::Assembly* handle = nullptr;
  // Whether an MVID, or the stamp of a host that keeps none, proves that the plan is of this build.
  bool is_same_build = false;
  // Whether an MVID proves that, so that the assembly should have each type that is not marked as
  // stripped.
  bool has_known_mvid = false;
  // Whether the plan's tokens are known to be of no use.
  bool is_renumbered = false;
};

class AssemblyLoader {
 public:
  // Throws if the host keeps no MVIDs, and its stamp says that the plans are of another build.
  AssemblyLoader(const PlanSet& plans, host::Host& host);

  // Takes an index into the plan's assemblies. Throws if the host has another build of that one.
  HostAssembly Load(const Plan& plan, uint32_t assembly);

 private:
  bool IsConfirmedByStamp(std::string_view name);

  const PlanSet& plans_;
  host::Host& host_;
  const bool keeps_mvids_;
  // In the catalog's order. A host that has MVIDs is asked for its stamp only when one differs.
  std::optional<std::vector<bool>> is_confirmed_by_stamp_;
};

}  // namespace zmeta
