#include "runtime/binding/player_stamp.h"

#include <optional>
#include <string_view>

#include "platform/error.h"
#include "schema/build_stamp.h"

namespace zmeta {
namespace {

// A Player without ZLua.dll, or without the constant, has a blank stamp.
BuildStamp ReadStamp(host::Host& host) {
  host::Assembly* zlua = host.FindAssembly(BuildStamp::kAssembly);
  if (zlua == nullptr) return {};
  host::Class* klass =
      host.FindClass(zlua, {BuildStamp::kNamespace, BuildStamp::kClass, nullptr, /*token=*/0});
  if (klass == nullptr) return {};
  const host::FieldSummary field = host.FindField(klass, BuildStamp::kField);
  if (field.field == nullptr) return {};

  host::Object* text = nullptr;
  if (field.is_static && field.type.klass == host.FindCoreClass("System", "String")) {
    host.ReadStatic(field.field, &text);
  }
  std::optional<BuildStamp> stamp;
  if (text != nullptr) stamp = BuildStamp::Parse(host::StringText(text));
  host::KeepPinned(text);
  if (!stamp) {
    Fail(
        "the stamp in this Player's ZLua.dll cannot be read: it is damaged, or belongs to another "
        "version of zmeta");
  }
  return std::move(*stamp);
}

}  // namespace

std::vector<bool> CheckAgainstStamp(const PlanSet& plans, host::Host& host) {
  const Catalog& catalog = plans.catalog();
  std::vector<bool> is_confirmed(catalog.assembly_count());
  const BuildStamp stamp = ReadStamp(host);
  if (stamp.size() == 0) return is_confirmed;

  for (uint32_t i = 0; i < catalog.assembly_count(); ++i) {
    const std::string_view name = catalog.assembly_name(i);
    const fb::Mvid& mvid = catalog.assembly(i).mvid();
    const BuildStamp::Verdict verdict = stamp.Judge(name, mvid);
    if (verdict == BuildStamp::Verdict::kOtherBuild) {
      Fail(plans.source().name(), " holds the plans of another build: their ", name, " (MVID ",
           ToString(mvid), ") is not the one that was compiled into this Player. Ship the ",
           "plans that were made with this Player, or run `zmeta build` on its assemblies as they ",
           "were before stripping");
    }
    is_confirmed[i] = verdict == BuildStamp::Verdict::kSameBuild;
  }
  return is_confirmed;
}

}  // namespace zmeta
