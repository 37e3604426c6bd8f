// The file has a list of frames, and four views of weighted stacks that refer to them. It is
// written piece by piece, since the stacks of a long run spell out to far more than their tree.
#include "runtime/devtools/profiler/profile_file.h"

#include <cerrno>
#include <cstring>
#include <nlohmann/json.hpp>

#include "platform/error.h"

namespace zmeta::profiler {
namespace {

constexpr std::string_view kStartOfProfile =
    R"({"$schema":"https://www.speedscope.app/file-format-schema.json",)";

// Whether replacing the file would lose anything, as when FILE was left out before a script.
bool HoldsSomethingElse(const std::filesystem::path& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return false;
  const File file = OpenFile(path, "rb");
  std::string start(kStartOfProfile.size(), '\0');
  start.resize(file ? std::fread(start.data(), 1, start.size(), file.get()) : 0);
  return !kStartOfProfile.starts_with(start);
}

void PutText(std::FILE* file, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), file);
}

// `weight_of(i)` and `stack_of(i)` describe `count` samples. Those without weight are left out.
template <typename WeightOf, typename StackOf>
void PutView(std::FILE* file, const char* name, const char* unit, size_t count, WeightOf weight_of,
             StackOf stack_of) {
  PutText(file,
          Concat(R"({"type":"sampled","name":")", name, R"(","unit":")", unit, R"(","samples":[)"));
  nlohmann::json weights = nlohmann::json::array();
  uint64_t total = 0;
  for (size_t i = 0; i < count; ++i) {
    const uint64_t weight = weight_of(i);
    if (weight == 0) continue;
    PutText(file, Concat(weights.empty() ? "" : ",", nlohmann::json(stack_of(i)).dump()));
    weights.push_back(weight);
    total += weight;
  }
  PutText(file,
          Concat(R"(],"weights":)", weights.dump(), R"(,"startValue":0,"endValue":)", total, "}"));
}

}  // namespace

ProfileFile::ProfileFile(std::string path) : path_(std::move(path)) {
  if (HoldsSomethingElse(path_)) {
    Fail("the profile would replace ", path_, ", which is not a profile");
  }
  file_ = OpenFile(path_, "wb");
  if (!file_) FailToWrite();
  // A full disk shows now, and not after the run.
  PutText(file_.get(), kStartOfProfile);
  if (std::fflush(file_.get()) != 0) FailToWrite();
}

void ProfileFile::FailToWrite() const {
  const char* reason = std::strerror(errno);
  Fail("the profile cannot be written to ", path_, ": ", reason);
}

void ProfileFile::Write(const Profile& profile) {
  std::FILE* file = file_.get();
  nlohmann::json frames = nlohmann::json::array();
  for (const Row& row : profile.rows) {
    nlohmann::json& frame = frames.emplace_back(nlohmann::json{{"name", row.Title()}});
    if (row.kind == RowKind::kLua) frame.update({{"file", row.file}, {"line", row.line}});
  }
  PutText(file, Concat(R"("exporter":"zmeta","name":"zmeta","shared":{"frames":)", frames.dump(),
                       "},\n\"profiles\":[\n"));

  const auto stack_of = [&](size_t node) {
    std::vector<Profile::RowId> stack;
    for (; node != 0; node = profile.nodes[node].parent) stack.push_back(profile.nodes[node].row);
    std::reverse(stack.begin(), stack.end());
    return stack;
  };
  const auto put_stacks = [&](const char* name, const char* unit, uint64_t Cost::*part) {
    const auto weight_of = [&](size_t node) { return profile.nodes[node].self.*part; };
    PutView(file, name, unit, profile.nodes.size(), weight_of, stack_of);
    PutText(file, ",\n");
  };
  put_stacks("Time", "nanoseconds", &Cost::nanoseconds);
  put_stacks("Lua bytes", "bytes", &Cost::lua_bytes);
  put_stacks("C# bytes", "bytes", &Cost::csharp_bytes);
  PutView(
      file, "Crossings", "none", profile.rows.size(),
      [&](size_t row) { return profile.rows[row].crossings; },
      [](size_t row) { return std::vector{static_cast<Profile::RowId>(row)}; });
  PutText(file, "]}\n");
  if (std::ferror(file) != 0 || std::fclose(file_.release()) != 0) FailToWrite();
}

}  // namespace zmeta::profiler
