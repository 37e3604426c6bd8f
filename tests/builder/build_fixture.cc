#include "tests/builder/build_fixture.h"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "schema/spelling.h"

namespace zmeta {
namespace {

namespace fs = std::filesystem;

Strings SpellList(const Plan& plan, const fb::Type& type, uint32_t list) {
  Strings spelled;
  for (const uint32_t ref : plan.list(list)) {
    spelled.push_back(SpellType(plan, ref, DeclaredNames(plan, type)));
  }
  return spelled;
}

}  // namespace

fs::path TestAssembly(std::string_view path) { return fs::path("tests/builder/assemblies") / path; }

std::string ReadFile(const fs::path& path) {
  const MappedFile file(path);
  return {file.bytes().begin(), file.bytes().end()};
}

void WriteFile(const fs::path& path, std::string_view bytes) {
  fs::create_directories(path.parent_path());
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << bytes;
}

FileContents ReadFolder(const fs::path& folder) {
  FileContents contents;
  for (const auto& entry : fs::directory_iterator(folder)) {
    contents[entry.path().filename().string()] = ReadFile(entry.path());
  }
  return contents;
}

BuildFixture::BuildFixture() {
  const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
  scratch = fs::path(testing::TempDir()) / test.test_suite_name() / test.name();
  fs::remove_all(scratch);
  fs::create_directories(scratch);
  options.inputs = {TestAssembly("plain/Core.dll"), TestAssembly("plain_ui/Ui.dll")};
  options.reference_folders = {"runtime/managed"};
  options.output = scratch / "plans";
}

writer::BuildReport BuildFixture::Build() {
  plans_.clear();
  warnings.clear();
  planned.clear();
  return writer::Build(
      options, {[&](const std::string& message) { warnings.push_back(message); },
                [&](std::string_view name, size_t, size_t) { planned.emplace_back(name); }});
}

std::string BuildFixture::BuildFailure() {
  try {
    Build();
  } catch (const std::runtime_error& error) {
    return error.what();
  }
  return "the build succeeded";
}

void BuildFixture::UseRules(std::string_view xml) {
  options.rule_files = {scratch / "rules.xml"};
  WriteFile(options.rule_files[0], xml);
}

const Plan& BuildFixture::PlanOf(std::string_view assembly) {
  const std::string file_name = std::string(assembly) + kPlanExtension;
  std::unique_ptr<OpenPlan>& open = plans_[file_name];
  if (!open) open = std::make_unique<OpenPlan>(options.output / file_name);
  return open->plan;
}

BuildFixture::FoundType BuildFixture::Type(std::string_view type) {
  const Plan& plan = PlanOf(type.substr(0, type.find('.')));
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    if (plan.string(plan.type(i).full_name()) == type) return {plan, plan.type(i)};
  }
  throw std::runtime_error("there is no type " + std::string(type));
}

BuildFixture::FoundMember BuildFixture::Member(std::string_view type, std::string_view name) {
  const FoundType found = Type(type);
  for (uint32_t position = 0; position < found.record.members().count(); ++position) {
    const uint32_t index = found.plan.member_index(found.record, position);
    const fb::Member& member = found.plan.member(index);
    if (found.plan.string(member.name()) == name) return {found.plan, member, index};
  }
  throw std::runtime_error("there is no member " + std::string(name));
}

Strings BuildFixture::Lineage(std::string_view type) {
  const FoundType found = Type(type);
  return SpellList(found.plan, found.record, found.record.lineage());
}

Strings BuildFixture::Interfaces(std::string_view type) {
  const FoundType found = Type(type);
  return SpellList(found.plan, found.record, found.record.interfaces());
}

Strings BuildFixture::Names(std::string_view type, Scope scope) {
  const FoundType found = Type(type);
  Strings names;
  found.plan.ForEachGroup(found.record, scope, [&](const fb::Group& group) {
    names.emplace_back(found.plan.string(group.name()));
  });
  std::sort(names.begin(), names.end());
  return names;
}

Strings BuildFixture::Meaning(std::string_view type, std::string_view name, Scope scope) {
  const FoundType found = Type(type);
  const fb::Group* group = found.plan.FindGroup(found.record, scope, name);
  return group == nullptr ? Strings() : Describe(found, *group);
}

Strings BuildFixture::Constructors(std::string_view type) {
  const FoundType found = Type(type);
  const uint32_t group = found.record.constructors();
  return group == kAbsent ? Strings() : Describe(found, found.plan.group(group));
}

Strings BuildFixture::Describe(const FoundType& type, const fb::Group& group) {
  const auto lineage = type.plan.list(type.record.lineage());
  Strings candidates;
  for (const uint32_t bits : type.plan.candidates(group)) {
    if (bits == kAbsent) {
      candidates.emplace_back("-");
      continue;
    }
    const MemberRef place = MemberRef::Unpack(bits);
    const fb::TypeRef& ref = type.plan.type_ref(place.depth < lineage.size() ? lineage[place.depth]
                                                                             : type.record.self());
    const Plan& plan = PlanOf(type.plan.assembly_name(ref.assembly()));
    const fb::Type& owner = plan.type(ref.index());
    const fb::Member& member = plan.member(plan.member_index(owner, place.position));
    candidates.push_back(
        std::string(plan.string(owner.name())) + "." +
        (group.kind() == fb::GroupKind::Field
             ? std::string(plan.string(member.name()))
             : SpellSignatureKey(plan, member, DeclaredNames(plan, owner, &member))));
  }
  return candidates;
}

}  // namespace zmeta
