-- Lua's own functions take and give UTF-8. tests/portability/windows_files has made the folder, and
-- afterwards looks from outside at the files that stay.
package.path = package.path .. ";?.lua"
local check = require "check"

local FOLDER = "游戏 é 😀"
local PLACE = FOLDER .. "/"

local function write(name, text)
  local file <close> = assert(io.open(name, "wb"))
  assert(file:write(text))
end

local function read(name)
  local file <close> = assert(io.open(name, "rb"))
  return file:read("a")
end

check.case("source is loaded by name", function()
  local name = PLACE .. "脚本.lua"
  check.equal(dofile(name), "given")
  check.equal(loadfile(name)(), "given")
  check.contains(select(2, loadfile(PLACE .. "没有.lua")), "cannot open", "没有.lua")
end)

check.case("so is bytecode, for which the file is opened twice", function()
  write(PLACE .. "字节.luac", string.dump(load("return '\\r\\n\\26'")))
  check.equal(dofile(PLACE .. "字节.luac"), "\r\n\26")
end)

check.case("require looks beside the program", function()
  local value, path = require "脚本"
  check.equal(value, "given")
  check.contains(path, "\\" .. FOLDER .. "\\脚本.lua")
  check.equal(package.searchpath("脚本", PLACE .. "?.lua"), PLACE .. "脚本.lua")
end)

check.case("a native module is loaded, and its luaL_loadfilex takes UTF-8", function()
  local load_from_c, path = require "native"
  check.contains(path, "\\" .. FOLDER .. "\\native.dll")
  check.equal(load_from_c(PLACE .. "脚本.lua")(), "given")
end)

check.case("the system's own messages are UTF-8", function()
  local _, message = package.loadlib(PLACE .. "没有.dll", "*")
  check.contains(message, "模块")
end)

check.case("io writes and reads", function()
  local name = PLACE .. "输出.txt"
  io.output(name):write("one\ntwo\n"):close()
  io.output(io.stdout)
  check.equal(io.input(name):read(), "one")
  io.input():close()
  check.equal(io.lines(name, "a")(), "one\ntwo\n")
end)

check.case("files are renamed and removed", function()
  write(PLACE .. "旧", "kept")
  write(PLACE .. "删", "")
  assert(os.rename(PLACE .. "旧", PLACE .. "新"))
  assert(os.remove(PLACE .. "删"))
  check.results({ n = 3, nil, PLACE .. "删: No such file or directory", 2 }, os.remove(PLACE .. "删"))
end)

check.case("a name that is not UTF-8 is in the ANSI code page", function()
  check.equal(read("\214\208"), "outside")
  check.equal(io.open(("中"):rep(100000)), nil)
end)

check.case("commands name files", function()
  check.equal(os.execute(), true)
  check.results({ true, "exit", 0 }, os.execute(('echo made>"%s\\命令.txt"'):format(FOLDER)))
  check.results({ n = 3, nil, "exit", 3 }, os.execute("exit 3"))
  local pipe <close> = assert(io.popen(('type "%s\\命令.txt"'):format(FOLDER)))
  check.equal(pipe:read(), "made")
end)

check.case("variables are read", function()
  check.equal(os.getenv("变量"), "值")
  check.equal(os.getenv("没有"), nil)
  check.contains(package.path, "模块/?.lua")
end)

check.case("temporary files lie in the user's folder for them", function()
  local name, other = os.tmpname(), os.tmpname()
  check.contains(name, "\\临时\\")
  check.equal(name == other, false)
  assert(os.remove(name))
  assert(os.remove(other))

  local file <close> = assert(io.tmpfile())
  file:write("text"):seek("set")
  check.equal(file:read("a"), "text")
  check.equal(file:seek("set", 5 << 30), 5 << 30)
end)

check.finish()
print(check.passed .. " cases pass")
