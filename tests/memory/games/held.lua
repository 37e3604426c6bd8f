local check = require("check")
local game = require("game")
local zmeta = require("zmeta")

local Node = game.type("Heaps.Node")

local function row_of(file)
  for position, row in ipairs(zmeta.held()) do
    if row.file == file then
      return { row.line, row.kind, row.count }, position
    end
  end
end

check.case("it lists functions by their definitions and tables by their passing", function()
  local node = Node()
  assert(load([[local node = ...
    for i = 1, 30 do
      local f = function() return i end
      node:AddHandler(f)
    end]], "@ui/a.lua"))(node)
  assert(load("local node, t = ..., {}\n\nfor _ = 1, 20 do node:AddTable(t) end", "=b"))(node)
  assert(load(string.dump(load("local node = ... node:AddTable({})"), true)))(node)
  game.collect_both()
  local functions, first = row_of("ui/a.lua")
  local tables, second = row_of("b")
  check.list(functions, { 3, "function", 30 })
  check.list(tables, { 3, "table", 20 })
  check.list({ first, second }, { 1, 2 })
  check.list(row_of("?"), { -1, "table", 1 })
  check.equal(node:CallAt(4), 5)
end)

check.case("what C# has dropped is not listed", function()
  assert(load("local Node = ...\nfor _ = 1, 100 do Node():AddTable({}) end", "=c"))(Node)
  game.collect_both()
  check.at_most((row_of("c") or { [3] = 0 })[3], game.STRAGGLERS)
end)

check.case("the module has what both dialects share", function()
  check.equal(zmeta.is_null(nil), true)
  check.equal(zmeta.is_null(Node()), false)
  check.refused(function() zmeta.await(1) end, "await", "Task")
  zmeta.use_extensions(game.type("Heaps.NodeExtensions"))
  local node = Node()
  check.equal(node:NextId(), node.Id + 1)
end)
