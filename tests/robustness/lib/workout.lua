-- One of each kind of crossing, with its result checked. It runs in both dialects and on both hosts.
local find = zlua and zlua.get_type_from_name or xlua.import_type

local function expect(got, want)
  if got ~= want then
    error(("wrong result: got %s, want %s"):format(got, want), 2)
  end
end

-- Any other error, such as a lack of memory, is passed on.
local function expect_error(fragment, passed, message)
  expect(passed, false)
  if not message:find(fragment, 1, true) then
    error(message, 0)
  end
end

local Int32, TimeSpan, Entry, StringBuilder, List, Table

local function find_types()
  Int32, TimeSpan = find("System.Int32"), find("System.TimeSpan")
  Entry, StringBuilder = find("System.Collections.DictionaryEntry"), find("System.Text.StringBuilder")
  List = find("System.Collections.Generic.List`1[System.Int32]")
  Table = find("System.Collections.Generic.Dictionary`2[System.String,System.Int32]")
end

-- Returns how many crossings it made, at least: calls, reads and writes, in either direction.
return function(n)
  n = n or 7
  if not Table then
    find_types()
  end

  local text = StringBuilder("a string too long for Lua to intern it, number ")
  text:Append(n)
  expect(tostring(text), "a string too long for Lua to intern it, number " .. n)
  text.Length = 1
  expect(text:ToString(), "a")

  expect((TimeSpan(n) + TimeSpan(1)).Ticks, n + 1)
  expect(tostring(Entry("key", text).Key), "key")
  expect(select(2, Int32.TryParse("81")), 81)

  local list = List()
  for i = 1, 4 do
    list:Add(n + i)
  end
  expect(list:RemoveAll(function(item) return item > n + 2 end), 2)
  expect(list.Count, 2)
  local array = list:ToArray()
  expect(zlua and array:get(1) or array[1], n + 2)

  local stock = Table()
  stock:Add("rope", n)
  for key, value in pairs(stock) do
    expect(key .. value, "rope" .. n)
  end

  if n % 16 == 7 then
    expect_error("FormatException", pcall(Int32.Parse, "many"))
    expect_error("Add", pcall(list.Add, list, "text"))
    expect_error("from Lua", pcall(list.RemoveAll, list, function() error("from Lua") end))
  end
  return 25
end
