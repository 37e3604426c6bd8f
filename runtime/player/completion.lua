-- Finds what may follow the chain of names at the end of a line.
local list_names, line = ...

---@param text string
---@return any value What the chain at the end of `text` holds, or nil.
local function evaluate(text)
  local before, key = text:match("^(.-)%[%s*[\"']([^\"']*)[\"']%s*%]$")
  if not before then
    before, key = text:match("^(.-)%.([%a_][%w_]*)$")
  end
  if before and not before:find("%.$") then
    local owner = evaluate(before)
    return owner and owner[key]
  end
  return _ENV[text:match("[%a_][%w_]*$")]
end

local before, quote, prefix = line:match("^(.-)%[%s*([\"'])([^\"']*)$")
local separator
if not before then
  before, separator, prefix = line:match("^(.-)([.:])([%w_]*)$")
end
local owner = _ENV
if before then
  owner = evaluate(before)
else
  prefix = line:match("[%w_]*$")
end

local methods_only = separator == ":"
local names = list_names(owner, methods_only) or {}
for key, value in next, type(owner) == "table" and owner or {} do
  if not methods_only or type(value) == "function" then
    names[#names + 1] = key
  end
end

---@param name string
---@return boolean # False for a keyword too.
local function is_identifier(name) return name:find("^[%a_][%w_]*$") ~= nil and load("local " .. name) ~= nil end

local words, seen = {}, {}
for _, name in ipairs(names) do
  local fits = type(name) == "string" and name:sub(1, #prefix) == prefix and not seen[name]
  if fits and (quote or is_identifier(name)) and (prefix ~= "" or not name:find("^__")) then
    seen[name] = true
    words[#words + 1] = quote and name .. quote .. "]" or name
  end
end
table.sort(words)
return #line - #prefix, words
