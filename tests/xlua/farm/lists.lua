-- What the entries of tweening.xml do to a library that has no attributes.
local check = require("check")
local Tweening = CS.Tweening
local Sprite, Ease = Tweening.Sprite, Tweening.Ease

check.case("the extension methods of a listed class take a colon", function()
  local fade = Sprite():DOFade(0.5)
  check.equal(fade.endValue, 0.5)
  check.equal(Sprite():DOBlink():Append(fade).log, "append;")
  check.equal(fade.Pause, nil)
end)

check.case("generic ones chain, with overloads, defaults and callbacks", function()
  for _ = 1, 2 do
    local fade, is_done = Sprite():DOFade(0.5, 2), false
    local same = fade:SetEase(Ease.OutBack):SetEase(Ease.Linear, 3):SetLoops(2):SetLoops(-1, true):From()
    check.same(same, fade)
    fade
      :SetEase(function(t)
        return t * t
      end)
      :OnComplete(function()
        is_done = true
      end)
      :Complete()
    check.results({ "OutBack;Linear 3;2 loops;-1 yoyo;from;curve 4;", true }, fade.log, is_done)
  end
end)

check.case("a generic one extends only what meets its constraint", function()
  check.equal(Sprite():DOBlink():SetEase(Ease.Linear).log, "Linear;")
  check.equal(Sprite():DOBlink().From, nil)
  check.equal(Sprite().SetEase, nil)
end)

check.case("a blacklisted member is absent, in a derived class too", function()
  local fade = Sprite():DOFade(0.5)
  check.equal(Sprite().Erase, nil)
  check.equal(Sprite().DOCheat, nil)
  check.equal(Tweening.Shortcuts.DOCheat, nil)
  check.equal(fade.Dump, nil)
  check.equal(fade.id, nil)
  check.fails(function()
    fade.id = 1 -- Wrong.
  end, "id")
end)

check.case("a blacklisted overload is not called, by its arguments or by its key", function()
  check.equal(Sprite():Load(1), "index")
  check.equal(Sprite()["Load(System.String)"], nil)
  check.fails(function()
    Sprite():Load("a.png") -- Wrong.
  end, "Load")
end)

check.case("neither an interface nor a struct's base brings it back", function()
  for _, sprite in ipairs({ Sprite(), Sprite.NewAtlas() }) do
    check.equal(sprite:Describe(), "sprite")
    for _, name in ipairs({ "Erase", "Erase()", "Bytes", "Erased", "add_Erased", "get_Item", 0 }) do
      check.results({ name, true }, name, sprite[name] == nil)
    end
  end
  check.equal(Tweening.Options().GetHashCode, nil)
end)

check.case("an explicit implementation is hidden by the attribute, or by an entry", function()
  for _, clip in ipairs({ Tweening.Clip(), Tweening.Clip.NewLoop(), Tweening.Clip.NewJingle() }) do
    check.equal(clip:Play(), "playing")
    for _, name in ipairs({ "Stop", "Stop()", "Frame", "get_Frame", "Stopped", "add_Stopped", "get_Item", 0 }) do
      check.results({ name, true }, name, clip[name] == nil)
    end
    check.fails(function()
      clip.Frame = 1 -- Wrong.
    end, "Frame")
  end
end)

check.finish()
