#include "runtime/plan/plan_source.h"

#include <system_error>
#include <utility>

#include "runtime/error.h"
#include "schema/format.h"
#include "schema/pack.h"

namespace zmeta {
namespace {

class FolderSource final : public PlanSource {
 public:
  FolderSource(std::filesystem::path directory, bool copies)
      : directory_(std::move(directory)), copies_(copies) {}

  std::string name() const override { return directory_.string(); }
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
      Fail("the catalog lists a plan of ", assembly, " that cannot be read (", error.what(), "). Run `zmeta build` again and ship the whole folder");
    }
  }

 private:
  File Read(const std::string& file_name) const {
    const std::filesystem::path path = directory_ / file_name;
    File file{path.string(), HeldBytes(std::make_unique<MappedFile>(path))};
    if (copies_) file.bytes.MakeOwnCopy();
    return file;
  }

  std::filesystem::path directory_;
  bool copies_;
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

std::unique_ptr<PlanSource> PlanSource::OfFolder(std::filesystem::path directory, bool copies) {
  return std::make_unique<FolderSource>(std::move(directory), copies);
}

std::unique_ptr<PlanSource> PlanSource::OfPack(std::string name, HeldBytes bytes) {
  return std::make_unique<PackSource>(std::move(name), std::move(bytes));
}

}  // namespace zmeta
