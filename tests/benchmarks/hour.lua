-- Plays an hour of a game that never tidies up after itself, and prints the peaks of memory in an earlier
-- and a later part of it. Whatever it drops is heavy enough that keeping it would show in those peaks.
local play = dofile(debug.getinfo(1, "S").source:match("^@(.-)[^/]*$") .. "play.lua")
local await = require("zmeta").await
local Behaviour, Button, Model = play.find("Play.Behaviour"), play.find("Play.Button"), play.find("Play.Model")
local Engine, Request, Object = play.find("Play.Engine"), play.find("Play.Request"), play.find("UnityEngine.Object")

local SECOND = 60
local MINUTE = 60 * SECOND
local OPEN_PANELS = 8

local function new_text() return ("x"):rep(16 << 10) end

-- The scene has only a panel's C# objects, so all that keeps its table alive is C#.
local function open_panel()
  local self = { clicks = 0, text = new_text(), behaviour = Behaviour(), button = Button(50), model = Model(20) }
  self.behaviour.self = self
  self.button.onClick = function() self.model:Change() end
  self.model.onChange = function() self.clicks = self.clicks + 1 end
  return { behaviour = self.behaviour, button = self.button, clicks = 0 }
end

local scene = {}

local function replace_panel(number)
  local place = number % OPEN_PANELS + 1
  local old = scene[place]
  -- Every third panel is only forgotten.
  if old and number % 3 ~= 0 then
    Object.Destroy(old.behaviour)
    Object.Destroy(old.button)
  end
  scene[place] = open_panel()
end

-- This fails if anything that is still in use has been freed.
local function click(panel)
  panel.button:Click()
  panel.clicks = panel.clicks + 1
  assert(panel.behaviour:ReadClicks() == panel.clicks, "a click was lost")
end

-- Nothing but the task keeps the coroutine.
local function send_request(on_answer)
  local request = Request()
  coroutine.wrap(function(task)
    local text = new_text()
    await(task)
    on_answer(text)
  end)(request.Task)
  return request
end

local pending, finished, answered = nil, 0, 0
local function count_answer() answered = answered + 1 end

local function update_requests(n)
  if n % 10 == 0 then
    pending = send_request(count_answer)
  elseif n % 10 == 5 and pending then
    pending:Finish()
    finished = finished + 1
  end
  -- These tasks never end.
  if n % SECOND == 0 then send_request(error) end
end

local function update(n)
  if n % (SECOND // 2) == 1 then replace_panel(n // (SECOND // 2)) end
  click(scene[n % #scene + 1])
  update_requests(n)
  local message = { frame = n, "moved", n, n }
  Engine.Send(message)
  Engine.Call(function() message.is_seen = true end)
  if n % SECOND == 20 then Engine.NewArray(1024) end
  if n % (2 * SECOND) == 40 then Model(1024) end
end

-- The heaps grow for a while before they settle, so the first minutes are in neither part.
local parts = {
  { name = "early", first = 10 * MINUTE, last = 30 * MINUTE, resident = 0, lua = 0 },
  { name = "late", first = 40 * MINUTE, last = 60 * MINUTE, resident = 0, lua = 0 },
}

_G.data = play.live_data(5)

play.start({
  frames = 60 * MINUTE,
  update = update,
  observe = function(n, _, resident_kib)
    for _, part in ipairs(parts) do
      if n > part.first and n <= part.last then
        part.resident = math.max(part.resident, resident_kib)
        part.lua = math.max(part.lua, collectgarbage("count"))
      end
    end
  end,
  finish = function()
    assert(answered == finished, ("%d of %d finished tasks resumed their coroutines"):format(answered, finished))
    for _, part in ipairs(parts) do
      print(("%s_resident_mib %.1f"):format(part.name, part.resident / 1024))
      print(("%s_lua_mib %.1f"):format(part.name, part.lua / 1024))
    end
  end,
})
