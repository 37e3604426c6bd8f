// Builds the test assemblies into a fresh folder, and reads the plans back as text.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "builder/writer/build.h"
#include "platform/mapped_file.h"
#include "schema/plan.h"

namespace zmeta {

using Strings = std::vector<std::string>;
using FileContents = std::map<std::string, std::string>;

// Takes a path within tests/builder/assemblies.
std::filesystem::path TestAssembly(std::string_view path);

std::string ReadFile(const std::filesystem::path& path);
void WriteFile(const std::filesystem::path& path, std::string_view bytes);
FileContents ReadFolder(const std::filesystem::path& folder);

class BuildFixture : public testing::Test {
 protected:
  struct FoundType {
    const Plan& plan;
    const fb::Type& record;
  };
  struct FoundMember {
    const Plan& plan;
    const fb::Member& record;
    uint32_t index;
  };

  // The inputs are Core.dll and Ui.dll until a test says otherwise.
  BuildFixture();

  writer::BuildReport Build();
  // The message of the error that the build must end in.
  std::string BuildFailure();
  // Makes `xml` the only rule file.
  void UseRules(std::string_view xml);

  const Plan& PlanOf(std::string_view assembly);

  // These take a type by its full name, whose namespace is also its assembly. Hidden types count.
  FoundType Type(std::string_view type);
  // The first member of that name that the type itself declares.
  FoundMember Member(std::string_view type, std::string_view name);
  Strings Lineage(std::string_view type);
  Strings Interfaces(std::string_view type);
  Strings Names(std::string_view type, Scope scope = Scope::kInstance);
  // Each candidate as "Entity.Move(System.Int32)", a field as "Entity.Tag", and a missing accessor
  // as "-". Empty if the type has no such name.
  Strings Meaning(std::string_view type, std::string_view name, Scope scope = Scope::kInstance);
  Strings Constructors(std::string_view type);

  std::filesystem::path scratch;
  writer::BuildOptions options;
  // Of the last build.
  Strings warnings;
  Strings planned;

 private:
  struct OpenPlan {
    explicit OpenPlan(const std::filesystem::path& path)
        : file(path), plan(path.string(), file.bytes()) {}

    MappedFile file;
    Plan plan;
  };

  Strings Describe(const FoundType& type, const fb::Group& group);

  std::map<std::string, std::unique_ptr<OpenPlan>> plans_;
};

}  // namespace zmeta
