#include "builder/writer/build.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "builder/planner/list_checks.h"
#include "builder/planner/plan_identity.h"
#include "builder/planner/planner.h"
#include "builder/writer/catalog_writer.h"
#include "builder/writer/output_folder.h"
#include "builder/writer/pack_writer.h"
#include "builder/writer/plan_writer.h"
#include "builder/writer/work_queue.h"
#include "platform/file_names.h"
#include "platform/text.h"
#include "schema/plan.h"

namespace zmeta::writer {
namespace {

namespace fs = std::filesystem;
using planner::Assembly;

constexpr const char* kSystemFolders[] = {"/usr/lib/mono/4.5", "/usr/lib/mono/4.5/Facades"};

std::vector<fs::path> ReferenceFolders(const BuildOptions& options) {
  std::vector<fs::path> folders = options.reference_folders;
  for (const char* folder : kSystemFolders) {
    if (options.system_references && fs::is_directory(folder)) folders.emplace_back(folder);
  }
  return folders;
}

planner::Settings ReadSettings(const BuildOptions& options, const planner::AssemblySet& assemblies,
                               const planner::Warn& warn) {
  planner::Settings settings;
  settings.patterns = {options.include, options.exclude};
  for (const fs::path& path : options.rule_files) {
    std::vector<planner::FileRule> rules = planner::ReadRuleFile(path);
    std::move(rules.begin(), rules.end(), std::back_inserter(settings.rules));
  }
  if (!options.stripped_folder.empty()) {
    settings.player.emplace(options.stripped_folder, assemblies.All());
  }
  planner::RequireEvaluatedLists(settings.rules, assemblies, warn);
  planner::WarnOfUnwovenTypes(assemblies, warn);
  planner::Planner(assemblies, settings).WarnOfIdleSettings(warn);
  return settings;
}

// These files are written after the plans are published, when it is too late to refuse.
void CheckSideOutput(const fs::path& path, const fs::path& plan_folder) {
  if (path.empty()) return;
  const fs::path whole = fs::weakly_canonical(fs::absolute(path));
  const fs::path plans = fs::weakly_canonical(fs::absolute(plan_folder) / ".");
  const auto refuse = [&](std::string_view reason) {
    throw planner::BuildError(path.string(), reason);
  };
  if (fs::is_directory(whole) || whole / "" == plans / "")
    refuse(": is a folder, and cannot be written as a file");
  if (HasEnding(whole, kPlanExtension) || FoldCase(whole.filename().string()) == kCatalogFileName)
    refuse(": is the name of a plan or a catalog");
  if (HasEnding(whole, ".dll") || HasEnding(whole, ".exe") || HasEnding(whole, ".xml"))
    refuse(": is the name of an assembly or a rule file");
}

std::string FileNameOf(std::string_view assembly) { return Concat(assembly, kPlanExtension); }

class Builder {
 public:
  Builder(const BuildOptions& options, const BuildListener& listener)
      : options_(options),
        listener_(listener),
        assemblies_(options.inputs, ReferenceFolders(options), listener.warn),
        settings_(ReadSettings(options, assemblies_, listener.warn)),
        plan_ids_(planner::ComputePlanIds(assemblies_, settings_)),
        folder_(options.output) {}

  BuildReport Run() {
    const std::vector<const Assembly*> all = assemblies_.All();
    std::vector<const Assembly*> outdated;
    for (const Assembly* assembly : all) {
      if (options_.force || !KeepPlan(*assembly)) outdated.push_back(assembly);
    }
    // What shaped a kept plan was reported when that plan was made.
    planner::WarnOfMissingReferences(outdated, listener_.warn);
    MakePlans(outdated);
    std::ranges::sort(report_.omissions);
    std::ranges::sort(report_.new_omissions);
    if (options_.strict && !report_.omissions.empty()) return report_;

    for (const std::string& file_name : folder_.ListPlans()) {
      if (!planned_files_.contains(file_name)) AdoptPlan(file_name);
    }
    catalog_.WarnOfStalePlans(listener_.warn);
    StageCatalog();
    folder_.Publish();
    if (!options_.pack.empty()) PublishPack(folder_, options_.pack);
    if (!options_.set_id_file.empty()) PublishSetId(folder_, options_.set_id_file);
    report_.is_published = true;
    return report_;
  }

 private:
  bool KeepPlan(const Assembly& assembly) {
    const std::string file_name = FileNameOf(assembly.name());
    const auto file = folder_.Read(file_name);
    if (!file) return false;
    try {
      const Plan plan(file_name, file->bytes());
      if (ToInteger(plan.assembly().plan_id()) != plan_ids_.at(&assembly)) return false;
      plan.file().CheckEveryBlock();
      Record(assembly, plan);
    } catch (const PlanError&) {
      return false;
    }
    ++report_.plans_kept;
    return true;
  }

  void MakePlans(const std::vector<const Assembly*>& assemblies) {
    std::vector<std::vector<uint8_t>> files(assemblies.size());
    WorkQueue queue(assemblies.size(), [&](size_t i) {
      listener_.progress(assemblies[i]->name(), i + 1, assemblies.size());
    });
    queue.Run([&] {
      // A plan does not depend on which others its planner made, so threads need share none.
      planner::Planner planner(assemblies_, settings_);
      queue.Serve([&](size_t i) {
        files[i] = WritePlan(planner.Plan(*assemblies[i]), plan_ids_);
        folder_.Stage(FileNameOf(assemblies[i]->name()), files[i]);
      });
    });
    for (size_t i = 0; i < assemblies.size(); ++i) {
      const Plan plan(FileNameOf(assemblies[i]->name()), files[i]);
      Record(*assemblies[i], plan);
      ListOmissions(*assemblies[i], plan, report_.new_omissions);
    }
    report_.plans_written = assemblies.size();
  }

  void ListOmissions(const Assembly& assembly, const Plan& plan,
                     std::vector<std::string>& list) const {
    if (!assemblies_.IsInput(assembly)) return;
    for (const fb::Omission& omission : plan.omissions()) {
      list.push_back(Concat(assembly.name(), ": ", plan.note(omission.subject()), ": ",
                            plan.note(omission.reason())));
    }
  }

  // Works from the plan's bytes, so that a kept plan and a new one are reported alike.
  void Record(const Assembly& assembly, const Plan& plan) {
    ListOmissions(assembly, plan, report_.omissions);
    catalog_.Add(plan);
    planned_files_.insert(FileNameOf(assembly.name()));
    for (uint32_t i = 0; i < plan.type_count(); ++i) {
      if (Has(plan.type(i), fb::TypeFlags::Hidden | fb::TypeFlags::Forwarded)) continue;
      ++report_.types;
      for (uint32_t position = 0; position < plan.type(i).members().count(); ++position) {
        const fb::Member& member = plan.member(plan.member_index(plan.type(i), position));
        report_.members += Has(member, fb::MemberFlags::NonPublic) ? 0 : 1;
      }
    }
    report_.bytes += plan.file().size();
  }

  // Takes a plan that an earlier build made from other inputs into the catalog.
  void AdoptPlan(const std::string& file_name) {
    const std::string path = folder_.PathOf(file_name).string();
    try {
      const auto file = folder_.Read(file_name);
      if (!file) throw PlanError(path + ": cannot be read");
      const Plan plan(path, file->bytes());
      plan.file().CheckEveryBlock();
      if (FileNameOf(plan.assembly_name()) != file_name) {
        throw PlanError(Concat(path, ": is the plan of ", plan.assembly_name()));
      }
      if (!planner::IsOfThisBuilder(ToInteger(plan.assembly().plan_id()))) {
        throw PlanError(Concat(path, ": was made by another version of zmeta; add ",
                               plan.assembly_name(), " to the inputs, or delete its plan"));
      }
      catalog_.Add(plan);
    } catch (const PlanError& error) {
      listener_.warn(Concat("left out of the catalog: ", error.what()));
    }
  }

  void StageCatalog() {
    const std::vector<uint8_t> bytes = catalog_.Write();
    const auto old = options_.force ? nullptr : folder_.Read(kCatalogFileName);
    if (!old || !std::equal(bytes.begin(), bytes.end(), old->bytes().begin(), old->bytes().end())) {
      folder_.Stage(kCatalogFileName, bytes);
    }
  }

  const BuildOptions& options_;
  const BuildListener& listener_;
  const planner::AssemblySet assemblies_;
  const planner::Settings settings_;
  const planner::PlanIds plan_ids_;
  OutputFolder folder_;
  CatalogWriter catalog_;
  std::set<std::string> planned_files_;
  BuildReport report_;
};

}  // namespace

BuildReport Build(const BuildOptions& options, const BuildListener& listener) {
  CheckSideOutput(options.pack, options.output);
  CheckSideOutput(options.set_id_file, options.output);
  return Builder(options, listener).Run();
}

}  // namespace zmeta::writer
