#pragma once

#include <optional>
#include <string>

namespace zmeta {

// A source of native functions by name. A library is never unloaded, because a managed runtime
// cannot be.
class Library {
 public:
  // What the process has loaded already.
  static Library OfProcess();
  // What is loaded already and exports `symbol`, even if it was loaded privately, as Unity loads
  // its managed runtime. It loads nothing.
  static std::optional<Library> ThatExports(const char* symbol);
  // Throws std::runtime_error with the loader's reason.
  static Library Load(const std::string& path);

  // Null if there is none.
  void* Find(const char* symbol) const;

 private:
  explicit Library(void* handle) : handle_(handle) {}

  void* handle_;
};

}  // namespace zmeta
