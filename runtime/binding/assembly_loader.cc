#include "runtime/binding/assembly_loader.h"

#include "platform/error.h"
#include "runtime/binding/player_stamp.h"
#include "schema/model/type_system.h"

namespace zmeta {
namespace {

// The core library is asked because it is always loaded. Asking Mono for ZLua.dll would load that.
bool KeepsMvids(host::Host& host) {
  host::Assembly* core = host.FindAssembly(kCoreLibrary);
  return core != nullptr && host.MvidOf(core).has_value();
}

}  // namespace

AssemblyLoader::AssemblyLoader(const PlanSet& plans, host::Host& host)
    : plans_(plans), host_(host), keeps_mvids_(KeepsMvids(host)) {
  if (!keeps_mvids_) is_confirmed_by_stamp_ = CheckAgainstStamp(plans, host);
}

HostAssembly AssemblyLoader::Load(const Plan& plan, uint32_t assembly) {
  const std::string_view name = plan.assembly_name(assembly);
  host::Assembly* handle = host_.FindAssembly(name.data());
  const std::optional<host::Mvid> mvid = handle ? host_.MvidOf(handle) : std::nullopt;
  if (!mvid) return {.handle = handle, .is_same_build = !keeps_mvids_ && IsConfirmedByStamp(name)};

  const fb::Mvid& planned = plan.assembly(assembly).mvid();
  if (*mvid == host::Load<host::Mvid>(&planned)) {
    return {.handle = handle, .is_same_build = true, .has_known_mvid = true};
  }
  // The stamp is read in either case. It shows if `--stripped` was given another build's output.
  const bool is_stamped = IsConfirmedByStamp(name);
  const fb::Mvid* linked = plan.linked_mvid(assembly);
  const bool is_proven = linked != nullptr && *mvid == host::Load<host::Mvid>(linked);
  if (linked != nullptr ? !is_proven : !is_stamped) {
    Fail(plan.file().name(), " is stale: it was made for another build of ", name, " (MVID ",
         ToString(linked != nullptr ? *linked : planned), ", but the loaded one has ",
         ToString(host::Load<fb::Mvid>(&*mvid)),
         "). Run `zmeta build` again, with --stripped if a linker has rewritten the assembly");
  }
  return {.handle = handle,
          .is_same_build = is_proven,
          .has_known_mvid = is_proven,
          .is_renumbered = true};
}

bool AssemblyLoader::IsConfirmedByStamp(std::string_view name) {
  if (!is_confirmed_by_stamp_) is_confirmed_by_stamp_ = CheckAgainstStamp(plans_, host_);
  const uint32_t index = plans_.catalog().FindAssembly(name);
  return index != kAbsent && (*is_confirmed_by_stamp_)[index];
}

}  // namespace zmeta
