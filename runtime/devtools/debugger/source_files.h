// Finds the file that a chunk came from. A game names a chunk as its loader pleases: `ui.shop`,
// `Lua/UI/Shop.lua` and `.\lua\ui\shop.lua.txt` may all be Assets/Lua/UI/Shop.lua.txt.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace zmeta::debugger {

class SourceFiles {
 public:
  // Adds the scripts under a folder.
  void AddRoot(const std::string& folder);
  // Adds a file that the client has named. Find spells its path as the client does from now on.
  void AddNamed(const std::string& path);

  // The file whose path ends in the chunk's name. Of several, it is the one that lies least deep in
  // its root. Empty if there is none.
  std::string Find(std::string_view chunk) const;

 private:
  struct File {
    std::string path;
    std::string key;   // The path as a module's name, in lower case, with a dot before each part.
    size_t depth = 0;  // The count of the key's parts that follow its root.
    bool is_named = false;
  };

  std::string FindOnDisk(const std::string& path) const;

  std::vector<File> files_;
};

// The lines on which a script can stop. Empty if the file cannot be read or does not compile.
std::set<int> LinesOfCodeIn(const std::string& path);

}  // namespace zmeta::debugger
