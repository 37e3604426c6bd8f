-- What a game's scripts do each frame, against Frame.dll. Runs unchanged on xLua and in zmeta's xLua dialect.
if not CS then
  print("skipped") -- This binding lacks the dialect, so tools/bench leaves it out.
  return
end

local F = CS.Frame
local Vector3, Time, Input, Key, Engine = F.Vector3, F.Time, F.Input, F.Key, F.Engine
local entity = F.Entity()
local transform, label_type = entity.transform, typeof(F.Label)
local label = entity:GetComponent(label_type)
local velocity, ids, stats = Vector3(1, 2, 3), Engine.Ids(), Engine.Stats()
local nodes, self = { 1, 2, 3, 4, 5, 6, 7, 8 }, { hp = 3, age = 0 }
local function update(me, dt) me.age = me.age + dt end
local function on_hit() end

transform.position = transform.position + velocity * 2
assert(transform.position.z == 6 and Input.GetKey(Key.Fire) and select(2, entity:TryFind(4)) == 4)
assert(ids[5] == 5 and Engine.Log("a", 1, 2.5) == 3 and Engine.Path(nodes) == 8 and Engine.Read(self, 2) == 6)

local cases = {
  { "floor", function(n) local abs = math.abs for i = 1, n do abs(i) end end },
  { "move", function(n) for _ = 1, n do transform.position = transform.position + velocity * Time.deltaTime end end },
  { "new_vector", function(n) for i = 1, n do local _ = Vector3(i, 0.5, 0).x end end },
  { "float_overload", function(n) for _ = 1, n do entity.transform:Rotate(0, 1.5, 0) end end },
  { "enum_argument", function(n) for _ = 1, n do Input.GetKey(Key.Fire) end end },
  { "get_component", function(n) for _ = 1, n do entity:GetComponent(label_type).enabled = true end end },
  { "chinese_text", function(n) for _ = 1, n do label.text = "生命值 100/100" end end },
  { "optional", function(n) for _ = 1, n do entity:Play("run") end end },
  { "out_parameter", function(n) for i = 1, n do entity:TryFind(i) end end },
  { "params", function(n) for i = 1, n do Engine.Log("hp", i, 0.5) end end },
  { "table_argument", function(n) for _ = 1, n do Engine.Path(nodes) end end },
  { "list_index", function(n) for _ = 1, n // 16 do for i = 0, ids.Count - 1 do local _ = ids[i] end end end },
  { "dictionary_pairs", function(n) for _ = 1, n // 16 do for _ in pairs(stats) do end end end },
  { "subscribe", function(n) for _ = 1, n do entity:Hit("+", on_hit) entity:Hit("-", on_hit) end end },
  { "update_with_self", function(n) Engine.Update(update, self, n) end },
  { "table_get", function(n) Engine.Read(self, n) end },
  { "table_set", function(n) Engine.Write(self, n) end },
  { "hold_table", function(n) for _ = 1, n do Engine.Hold(self) end end },
}

dofile(debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "measure.lua")(cases)
