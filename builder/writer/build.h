// `zmeta build`: brings a folder of plans up to date with a set of assemblies.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace zmeta::writer {

// docs/builder.md explains each.
struct BuildOptions {
  std::vector<std::filesystem::path> inputs;
  std::filesystem::path output;
  std::filesystem::path pack;
  std::filesystem::path set_id_file;
  std::vector<std::filesystem::path> reference_folders;
  bool system_references = true;
  std::vector<std::filesystem::path> rule_files;
  std::filesystem::path stripped_folder;
  std::vector<std::string> include;
  std::vector<std::string> exclude;
  bool strict = false;
  bool force = false;
};

struct BuildListener {
  std::function<void(const std::string& message)> warn;
  // Before each plan that has to be made, on any thread but on one at a time. `position`
  // counts from 1.
  std::function<void(std::string_view assembly, size_t position, size_t total)> progress;
};

struct BuildReport {
  // What the inputs' plans lack, new or not, each as "Game: Game.Shop.Buy(...): the reason".
  std::vector<std::string> omissions;
  // Those of them that are in the plans which this build made.
  std::vector<std::string> new_omissions;
  // False if `strict` refused them.
  bool is_published = false;

  // Of the inputs and all that they reference.
  size_t plans_written = 0;
  size_t plans_kept = 0;
  size_t types = 0;
  size_t members = 0;
  size_t bytes = 0;
};

// Throws std::runtime_error, whose message names the file or member at fault.
BuildReport Build(const BuildOptions& options, const BuildListener& listener);

}  // namespace zmeta::writer
