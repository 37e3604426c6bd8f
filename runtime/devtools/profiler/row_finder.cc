#include "runtime/devtools/profiler/row_finder.h"

#include <algorithm>

#include "platform/error.h"
#include "platform/text.h"
#include "runtime/lua/calls/closures.h"

namespace zmeta::profiler {
namespace {

// Scripts choose names, so one may be of any length and hold any bytes. A long one keeps its end.
std::string Presentable(std::string_view name) {
  constexpr size_t kLongest = 200;
  std::string text = name.size() <= kLongest
                         ? ToValidUtf8(name)
                         : "..." + ToValidUtf8(name.substr(name.size() - kLongest));
  std::replace_if(
      text.begin(), text.end(), [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return text;
}

// A chunk that was given no name has its own text as its source.
std::string FileOfSource(std::string_view source) {
  constexpr size_t kShownText = 40;
  if (source.starts_with('@') || source.starts_with('=')) return Presentable(source.substr(1));
  const std::string_view start = source.substr(0, std::min(source.find('\n'), kShownText));
  return Presentable(Concat("[string \"", start, start == source ? "" : "...", "\"]"));
}

// From "List`1[[Item, Game]], mscorlib" to "List`1[Item]", as NameOf spells a type.
std::string WithoutAssemblies(std::string_view qualified) {
  std::string name;
  std::vector<bool> is_argument;  // For each open bracket.
  for (size_t i = 0; i < qualified.size(); ++i) {
    if (qualified.substr(i).starts_with(", ")) i = qualified.find(']', i);
    if (i == std::string_view::npos) break;
    bool is_dropped = false;
    if (qualified[i] == '[') {
      is_dropped = i > 0 && (qualified[i - 1] == '[' || qualified[i - 1] == ',');
      is_argument.push_back(is_dropped);
    } else if (qualified[i] == ']' && !is_argument.empty()) {
      is_dropped = is_argument.back();
      is_argument.pop_back();
    }
    if (!is_dropped) name += qualified[i];
  }
  return name;
}

Row RowOfMember(std::string_view type, std::string_view name) {
  if (name.starts_with("get_") || name.starts_with("set_")) name.remove_prefix(4);
  return {RowKind::kCSharp, Presentable(Concat(type, ".", name))};
}

// The order of a table's keys differs from run to run, and the name that is chosen must not.
void KeepShorterName(std::string& kept, std::string name) {
  if (kept.empty() || std::pair(name.size(), name) < std::pair(kept.size(), kept)) {
    kept = std::move(name);
  }
}

}  // namespace

void RowFinder::ReadModules(lua_State* L) {
  constexpr int kRoom = 12;
  if (lua_checkstack(L, kRoom) == 0) return;
  const int top = lua_gettop(L);
  // Asking for the table by its name could allocate that name.
  for (lua_pushnil(L); lua_next(L, LUA_REGISTRYINDEX) != 0; lua_pop(L, 1)) {
    if (lua::ToText(L, -2) != LUA_LOADED_TABLE || !lua_istable(L, -1)) continue;
    for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
      const std::string module(lua::ToText(L, -2));
      if (lua_isfunction(L, -1)) NameFunction(L, module);
      if (!lua_istable(L, -1)) continue;
      // A class is often a global table.
      module == LUA_GNAME ? ReadTable(L, "", 1) : ReadTable(L, module + ".", 0);
    }
  }
  lua_settop(L, top);
  for (auto& [row, name] : std::exchange(lua_names_, {})) profile_.rows[row].name = std::move(name);
}

void RowFinder::ReadTable(lua_State* L, const std::string& prefix, int further_levels) {
  for (lua_pushnil(L); lua_next(L, -2) != 0; lua_pop(L, 1)) {
    const std::string_view key = lua::ToText(L, -2);
    if (key.empty() || (key.starts_with("__") && lua_iscfunction(L, -1) != 0)) continue;
    if (lua_isfunction(L, -1)) NameFunction(L, Concat(prefix, key));
    if (lua_istable(L, -1) && further_levels > 0) {
      ReadTable(L, Concat(prefix, key, "."), further_levels - 1);
    }
  }
}

void RowFinder::NameFunction(lua_State* L, const std::string& name) {
  const vm::Slot function = vm::At(L, -1);
  if (const vm::Code code(function); code.exists()) {
    const auto known = codes_.find(code.identity());
    if (known == codes_.end() || known->second.row == Profile::kOtherFunctions) return;
    KeepShorterName(lua_names_[known->second.row], Presentable(name));
  } else if (!lua::ToMethodClosure(L, lua_gettop(L))) {
    KeepShorterName(c_names_[function.identity()], Presentable(name));
  }
}

RowFinder::KnownCode& RowFinder::Know(vm::Code code) {
  if (const auto known = codes_.find(code.identity()); known != codes_.end()) return known->second;
  const RowId row = profile_.Find({RowKind::kLua, "", FileOfSource(code.source()), code.line()});
  KnownCode& known = codes_[code.identity()] = {row, code.start()};
  codes_by_start_[code.start()] = code;
  return known;
}

RowFinder::RowId RowFinder::OfCode(vm::Code code) { return Know(code).row; }

RowFinder::RowId RowFinder::OfFrame(lua_State* thread, vm::CallFrame frame) {
  const vm::Code code(frame.function());
  if (!code.exists()) {
    const auto name = c_names_.find(frame.function().identity());
    return name == c_names_.end() ? kNoRow : profile_.Find({RowKind::kC, name->second});
  }
  // Each try reads the caller's code, and a function that only C# calls never gets a name so.
  constexpr int kMostTries = 4;
  KnownCode& known = Know(code);
  std::string& name = profile_.rows[known.row].name;
  if (name.empty() && known.naming_tries < kMostTries) {
    ++known.naming_tries;
    if (const char* found = frame.FindName(thread)) name = Presentable(found);
  }
  return known.row;
}

RowFinder::RowId RowFinder::OfCodePlace(lua_State* L, const void* place) {
  if (place == nullptr) return kNoRow;
  const auto nearest = codes_by_start_.lower_bound(place);
  const bool is_known = nearest != codes_by_start_.end() && nearest->second.Has(place);
  const vm::Code code = is_known ? nearest->second : vm::Code::Around(L, place);
  return code.exists() ? OfCode(code) : kNoRow;
}

RowFinder::RowId RowFinder::OfMember(const Member& member) {
  const std::string type = NameOf(*member.owner);
  if (member.is_constructor()) return profile_.Find({RowKind::kCSharp, Presentable("new " + type)});
  return profile_.Find(RowOfMember(type, member.name()));
}

RowFinder::RowId RowFinder::OfCall(const PreparedCall& call) {
  if (call.member != nullptr) return OfMember(*call.member);
  return profile_.Find(RowOfMember(WithoutAssemblies(host_.QualifiedName(call.receiver)),
                                   host_.Summarize(call.method).name));
}

void RowFinder::Forget(const void* block) noexcept {
  const auto known = codes_.find(block);
  if (known == codes_.end()) return;
  codes_by_start_.erase(known->second.start);
  codes_.erase(known);
}

}  // namespace zmeta::profiler
