#include "builder/tools/stubs/stubs.h"

#include <map>
#include <set>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "builder/tools/stubs/root_fields.h"
#include "builder/tools/stubs/type_stubs.h"
#include "builder/tools/stubs/xlua_library.h"
#include "builder/tools/stubs/xlua_util_library.h"
#include "builder/tools/stubs/zlua_library.h"
#include "builder/tools/stubs/zmeta_library.h"
#include "builder/writer/output_folder.h"
#include "schema/model/xlua_rules.h"

namespace zmeta::tools::stubs {
namespace {

namespace fs = std::filesystem;

using TextsByName = std::map<std::string, std::string>;

// Only a file that starts with this is ever replaced or deleted.
constexpr std::string_view kMarker = "-- Written by `zmeta stubs`.";

std::string_view AsText(std::span<const uint8_t> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void AddNumbered(TextsByName& files, const std::string& stem, char separator,
                 std::span<const ClassText> classes) {
  size_t number = 0;
  for (std::string& text : LayOut(classes)) {
    files[stem + separator + std::to_string(++number) + ".lua"] = std::move(text);
  }
}

// The default dialect meets an internal type only as the base of a public one, which C# forbids but
// other languages allow.
std::vector<uint32_t> TypesToDeclare(const PlanFolder& folder, const Plan& plan) {
  std::set<uint32_t> indices;
  for (uint32_t i = 0; i < plan.type_count(); ++i) {
    const fb::Type& type = plan.type(i);
    if (Has(type, fb::TypeFlags::Forwarded) || xlua_rules::IsMachinery(plan, type) ||
        (Has(type, fb::TypeFlags::Internal) && !folder.Shows(type)))
      continue;
    indices.insert(i);
    for (const uint32_t base : plan.list(type.lineage())) {
      if (plan.type_ref(base).assembly() == 0) indices.insert(plan.type_ref(base).index());
    }
  }
  return {indices.begin(), indices.end()};
}

bool IsStub(const writer::OutputFolder& folder, const std::string& name) {
  if (!fs::is_regular_file(folder.PathOf(name))) return false;
  const auto file = folder.Read(name);
  return file != nullptr && AsText(file->bytes()).starts_with(kMarker);
}

void Publish(const fs::path& path, const TextsByName& files) {
  writer::OutputFolder folder(path);
  for (const auto& [name, text] : files) {
    if (fs::exists(folder.PathOf(name)) && !IsStub(folder, name)) {
      throw std::runtime_error(folder.PathOf(name).string() +
                               ": was not written by `zmeta stubs`; give the stubs another folder");
    }
    const std::string whole = std::string(kMarker) + '\n' + text;
    folder.Stage(name, {reinterpret_cast<const uint8_t*>(whole.data()), whole.size()});
  }
  folder.Publish();
  for (const fs::directory_entry& entry : fs::directory_iterator(path)) {
    const std::string name = entry.path().filename().string();
    if (name.ends_with(".lua") && !files.contains(name) && IsStub(folder, name)) {
      fs::remove(entry.path());
    }
  }
}

}  // namespace

Report WriteStubs(const Options& options) {
  PlanFolder folder(options.plans);
  if (options.dialect == DialectName::kXLua) folder.ShowInternalTypes();
  const std::vector<std::string> plan_names = folder.RequireFileNames();
  std::vector<fs::path> doc_folders = options.doc_folders;
  doc_folders.push_back(options.plans);
  for (const fs::path& path : options.doc_folders) {
    if (!fs::is_directory(path)) throw std::runtime_error(path.string() + ": is not a folder");
  }

  XmlDocs docs(doc_folders);
  TypeStubs types(folder, options.dialect, docs);
  RootFields roots(options.dialect);
  TextsByName files;
  for (const std::string& plan_name : plan_names) {
    const Plan& plan = folder.OpenFile(plan_name);
    std::vector<ClassText> classes;
    for (const uint32_t i : TypesToDeclare(folder, plan))
      types.Add(folder.TypeAt(plan, i), classes);
    AddNumbered(files, fs::path(plan_name).stem().string(), '.', classes);
    roots.Add(plan);
  }
  // With another separator, no assembly's name can lead to these.
  AddNumbered(files, "index", '-', roots.Classes());
  if (options.dialect == DialectName::kXLua) {
    files["xlua.lua"] = AsText(XLuaLibrary());
    files["xlua_util.lua"] = AsText(XLuaUtilLibrary());
  } else {
    files["zlua.lua"] = AsText(ZLuaLibrary());
  }
  files["zmeta.lua"] = AsText(ZMetaLibrary());
  Publish(options.output, files);
  return {plan_names.size(), docs.files_read(), files.size()};
}

}  // namespace zmeta::tools::stubs
