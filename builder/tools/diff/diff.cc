#include "builder/tools/diff/diff.h"

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "schema/model/xlua_rules.h"

namespace zmeta::tools::diff {
namespace {

// What a name means in the old plans and in the new.
template <typename T, T kMissing>
struct Versions {
  T before = kMissing;
  T after = kMissing;
};

// Empty unless the type is forwarded.
std::string_view ForwardedTo(const Plan& plan, uint32_t index) {
  const fb::Type& type = plan.type(index);
  if (!Has(type, fb::TypeFlags::Forwarded)) return {};
  return plan.assembly_name(plan.type_ref(type.self()).assembly());
}

bool IsCompared(const PlanFolder& folder, const Plan& plan, const fb::Type& type) {
  return folder.Shows(type) && !xlua_rules::IsMachinery(plan, type);
}

class FolderComparison {
 public:
  FolderComparison(const std::filesystem::path& old_plans, const std::filesystem::path& new_plans,
                   DialectName dialect)
      : before_(old_plans), after_(new_plans) {
    if (dialect != DialectName::kXLua) return;
    before_.ShowInternalTypes();
    after_.ShowInternalTypes();
  }

  std::vector<Change> Run() && {
    std::map<std::string_view, Versions<const Plan*, nullptr>> assemblies;
    for (const std::string& file_name : before_.RequireFileNames()) {
      const Plan& plan = before_.OpenFile(file_name);
      assemblies[plan.assembly_name()].before = &plan;
    }
    for (const std::string& file_name : after_.RequireFileNames()) {
      const Plan& plan = after_.OpenFile(file_name);
      assemblies[plan.assembly_name()].after = &plan;
    }
    const CaptureTest captures(after_);
    for (const auto& [name, plans] : assemblies) {
      if (plans.before == nullptr || plans.after == nullptr) {
        NoteWhole(plans.before == nullptr ? kAdded : kRemoved, name, "");
      } else if (!SameIdentity(plans.before->assembly(), plans.after->assembly())) {
        ComparePlans(*plans.before, *plans.after, captures);
      }
    }
    DropRepeats();
    std::vector<Change> changes;
    for (const Section& section : sections_) {
      for (const Change& change : *section.changes)
        changes.emplace_back(change).type = section.type;
    }
    return changes;
  }

 private:
  struct Section {
    std::string_view type;
    ChangeList changes;
  };

  void ComparePlans(const Plan& before, const Plan& after, const CaptureTest& captures) {
    InheritedChanges inherited;
    std::map<std::string_view, Versions<uint32_t, kAbsent>> types;
    for (uint32_t i = 0; i < before.type_count(); ++i) {
      const fb::Type& type = before.type(i);
      if (IsCompared(before_, before, type)) types[before.string(type.full_name())].before = i;
    }
    for (uint32_t i = 0; i < after.type_count(); ++i) {
      const fb::Type& type = after.type(i);
      if (IsCompared(after_, after, type)) types[after.string(type.full_name())].after = i;
    }
    for (const auto& [name, indices] : types) {
      if (indices.before == kAbsent || indices.after == kAbsent) {
        NoteWhole(indices.before == kAbsent ? kAdded : kRemoved, before.assembly_name(), name);
        continue;
      }
      // A type that still lives in the same other assembly is compared there.
      const std::string_view home = ForwardedTo(before, indices.before);
      if (!home.empty() && home == ForwardedTo(after, indices.after)) continue;
      for (ChangeList& list :
           DiffType(before.assembly_name(), {before_, before_.TypeAt(before, indices.before)},
                    {after_, after_.TypeAt(after, indices.after)}, captures, inherited)) {
        sections_.push_back({name, std::move(list)});
      }
    }
  }

  void NoteWhole(ChangeKind kind, std::string_view assembly, std::string_view type) {
    const Change change{kind, std::string(assembly), std::string(type), "", "", ""};
    sections_.push_back({type, std::make_shared<std::vector<Change>>(1, change)});
  }

  void DropRepeats() {
    std::set<std::vector<Change>*> lists;
    for (const Section& section : sections_) lists.insert(section.changes.get());
    std::set<std::string> declared;
    for (const std::vector<Change>* list : lists) {
      for (const Change& change : *list) {
        if (!change.inherited) declared.insert(change.origin);
      }
    }
    for (std::vector<Change>* list : lists) {
      std::erase_if(*list, [&](const Change& change) {
        return change.inherited && declared.contains(change.origin);
      });
    }
  }

  PlanFolder before_;
  PlanFolder after_;
  std::vector<Section> sections_;
};

}  // namespace

std::vector<Change> Diff(const std::filesystem::path& old_plans,
                         const std::filesystem::path& new_plans, DialectName dialect) {
  return FolderComparison(old_plans, new_plans, dialect).Run();
}

}  // namespace zmeta::tools::diff
