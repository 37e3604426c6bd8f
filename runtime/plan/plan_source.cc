#include "runtime/plan/plan_source.h"

#include <map>
#include <system_error>
#include <utility>

#include "platform/error.h"
#include "schema/format.h"
#include "schema/pack.h"

namespace zmeta {
namespace {

class FolderSource final : public PlanSource {
 public:
  FolderSource(const std::filesystem::path& directory, bool copies)
      : name_(directory.string()), directory_(std::filesystem::absolute(directory)) {
    if (copies) CopyFiles();
  }

  std::string name() const override { return name_; }
  std::string BuildOptions() const override { return "-o " + name(); }

  File ReadCatalog() const override {
    try {
      return Read(kCatalogFileName);
    } catch (const std::system_error& error) {
      Fail("there are no plans in ", name(), " (", error.what(),
           "). Make them with: zmeta build ASSEMBLY... ", BuildOptions());
    }
  }

  File ReadPlan(uint32_t /*catalog_index*/, std::string_view assembly) const override {
    try {
      return Read(Concat(assembly, kPlanExtension));
    } catch (const std::system_error& error) {
      Fail("the catalog lists a plan of ", assembly, " that cannot be read (", error.what(),
           "). Run `zmeta build` again and ship the whole folder");
    }
  }

 private:
  // All at once, or a rebuild would leave us with parts of two sets.
  void CopyFiles() {
    std::error_code reported_by_read_catalog;
    for (const auto& entry :
         std::filesystem::directory_iterator(directory_, reported_by_read_catalog)) {
      const std::filesystem::path file_name = entry.path().filename();
      if (file_name.extension() != kPlanExtension && file_name != kCatalogFileName) continue;
      copies_.try_emplace(file_name.string(), std::make_unique<MappedFile>(entry.path()))
          .first->second.MakeOwnCopy();
    }
  }

  File Read(const std::string& file_name) const {
    const auto copy = copies_.find(file_name);
    return {(std::filesystem::path(name_) / file_name).string(),
            copy != copies_.end()
                ? HeldBytes(copy->second.view())
                : HeldBytes(std::make_unique<MappedFile>(directory_ / file_name))};
  }

  std::string name_;
  std::filesystem::path directory_;  // Absolute, since the program may change its own.
  std::map<std::string, HeldBytes> copies_;
};

class PackSource final : public PlanSource {
 public:
  PackSource(std::string name, HeldBytes bytes)
      : name_(std::move(name)), bytes_(std::move(bytes)), pack_(name_, bytes_.view()) {}

  std::string name() const override { return name_; }
  std::string BuildOptions() const override { return "... --pack FILE"; }

  File ReadCatalog() const override {
    return {Concat(name_, "/", kCatalogFileName), HeldBytes(pack_.catalog())};
  }

  File ReadPlan(uint32_t catalog_index, std::string_view assembly) const override {
    return {Concat(name_, "/", assembly, kPlanExtension), HeldBytes(pack_.plan(catalog_index))};
  }

 private:
  std::string name_;
  HeldBytes bytes_;
  Pack pack_;
};

}  // namespace

void HeldBytes::MakeOwnCopy() {
  copy_ = {view_.begin(), view_.end()};
  view_ = copy_;
  file_.reset();
}

std::unique_ptr<PlanSource> PlanSource::OfFolder(const std::filesystem::path& directory,
                                                 bool copies) {
  return std::make_unique<FolderSource>(directory, copies);
}

std::unique_ptr<PlanSource> PlanSource::OfPack(std::string name, HeldBytes bytes) {
  return std::make_unique<PackSource>(std::move(name), std::move(bytes));
}

}  // namespace zmeta
