using System;
using ZLua;
using static ZLua.LuaAppDomain;

static class TableTests {
  const string CountLive =
      @"collectgarbage() collectgarbage()
                             live = 0 for _ in pairs(watched) do live = live + 1 end";

  public static void GetsAndSets() {
    Program.Start();
    LuaTable table = NewTable();
    table.Set("item", new Item { Name = "axe", Price = 3 });
    table.Set(1, 2.5);
    table.Set(2, "é");
    table.Set("day", DayOfWeek.Friday);
    table.Set("self", table);
    Globals.Set("t", table);
    DoString("assert(t.item.Name == 'axe' and t[1] == 2.5 and t[2] == 'é' and t.day == 5)\n" +
             "assert(t.self == t) t.list = {1, 2} t.f = function(a) return a + 1 end");
    Check.Equal(2, table.Length);
    Check.Equal("axe", table.Get<Item>("item").Name);
    Check.Equal(2.5f, table.Get<float>(1));
    Check.Equal(DayOfWeek.Friday, table.Get<DayOfWeek>("day"));
    Check.Equal(2, table.Get<int[]>("list")[1]);
    Check.Equal(4, table.Get<Func<int, int>>("f")(3));
    Check.Equal(table, table.Get<LuaTable>("self"));
    Check.Equal(table, table.Get<object>("self"));
    Check.Equal(table.GetHashCode(), table.Get<object>("self").GetHashCode());
    Check.That(!table.Equals(Globals), "two tables differ");
    Check.Equal(null, table.Get<LuaTable>("absent"));
    Check.Throws<LuaScriptException>("the field 'absent': expected System.Int32, got nil",
                                     () => table.Get<int>("absent"));
    Check.Throws<LuaScriptException>("index is nil", () => table.Set(null, 1));
  }

  public static void CallsAFunction() {
    Program.Start();
    DoString("function f(a, ...) return a, select('#', ...), {x = 1}, f end");
    LuaFunction function = Globals.Get<LuaFunction>("f");
    object[] results = function.Call("a", null, true);
    Check.Equal(4, results.Length);
    Check.Equal("a", results[0]);
    Check.Equal(2, results[1]);
    Check.Equal(1, ((LuaTable)results[2]).Get<int>("x"));
    Check.Equal(function, results[3]);
    var same = function.ToDelegate<Func<long, long>>();
    function.Dispose();
    Check.Equal(5L, same(5));
  }

  public static void CrossesAsItself() {
    Program.Start();
    DoString(
        @"local t, f = {name = 'x'}, function() end
               assert(Game.Echo(t) == t and Game.Echo(nil) == nil)
               Game.Table, Game.Function = t, f
               assert(Game.Table == t and Game.Function == f)
               assert(not pcall(Game.Echo, f))");
    Check.Equal("x", Game.Table.Get<string>("name"));
    Check.Equal(Game.Table, GetFunction<Func<LuaTable, LuaTable>>("shop", "same")(Game.Table));
  }

  public static void RanksAfterArraysAndDelegates() {
    Program.Start();
    DoString(
        @"assert(Game.Pick({x = 1}) == 'table' and Game.Pick({1}) == 'array')
               assert(Game.Pick(print) == 'function' and Game.Pick(1) == 'object')
               assert(Game.Prefer(print) == 'delegate')");
  }

  public static void DisposeLetsGoAtOnce() {
    Program.Start();
    DoString("local t = {} watched = setmetatable({t}, {__mode = 'v'}) Game.Table = t");
    Check.Equal(1, Live());
    Game.Table.Dispose();
    Game.Table.Dispose();
    Check.Equal(0, Live());
    Check.Throws<ObjectDisposedException>("after Dispose", () => Game.Table.Get<int>(1));
    Check.Throws<LuaScriptException>("was disposed of", () => DoString("return Game.Table"));
  }

  public static void CollectionLetsGo() {
    Program.Start();
    DoString(
        @"watched = setmetatable({}, {__mode = 'v'})
               for i = 1, 1000 do local t = {} watched[i] = t Game.Table = t end");
    GC.Collect();
    // A stale word on the stack may keep a few.
    Check.That(Live() >= 1 && Live() < 50, "only the held table lives");
  }

  public static void StaysInItsOwnState() {
    Program.Start();
    using (var other = new LuaState(new LuaOptions { PlanDirectory = Program.Plans })) {
      other.DoString("x = 1");
      Check.Equal(1, other.Globals.Get<int>("x"));
      Check.Equal(null, Globals.Get<object>("x"));
      Check.Throws<LuaScriptException>("another Lua state", () => Globals.Set("t", other.Globals));
    }
    Check.Equal(3, Program.Add()(1, 1));
  }

  static int Live() {
    DoString(CountLive);
    return Globals.Get<int>("live");
  }
}
