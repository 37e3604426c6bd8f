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

  // A new state often gets the addresses of the last one.
  public static void DiffersFromTheTablesOfAnEarlierState() {
    Program.Start();
    for (int i = 0; i < 5; i++) {
      LuaTable earlier = Globals;
      LuaAppDomain.Reset(null);
      Check.That(!earlier.Equals(Globals), "the globals of two states differ");
    }
  }

  public static void FollowsPathsAndVisitsEntries() {
    Program.Start();
    DoString("t = {a = {b = {c = 1}}, n = 2, [1] = 10, [2] = 20}");
    LuaTable table = Globals.Get<LuaTable>("t");
    table.SetInPath("a.b.d", 2.5);
    Check.Equal(3.5, table.GetInPath<int>("a.b.c") + table.GetInPath<double>("a.b.d"));
    Check.Equal(null, table.GetInPath<int?>("a.absent.c"));
    Check.Throws<LuaScriptException>("'n': expected a table", () => table.GetInPath<int>("n.x"));
    Check.Throws<LuaScriptException>("no table a.x", () => table.SetInPath("a.x.y", 1));

    int sum = 0;
    table.ForEach<int, int>((key, value) => {
      table.Set(key + 100, 0);
      table.ForEach<string, object>((name, ignored) => sum += 1000);
      sum += key * value;
    });
    Check.Equal(4050, sum);
    Check.Throws<LuaScriptException>("the field 'a'",
                                     () => table.ForEach<string, int>((k, v) => {}));
  }

  public static void PassesEachKindOfOperand() {
    Program.Start();
    DoString(
        "function third(a, b, c) return c end function kind(a) return math.type(a) or type(a) end");
    LuaFunction third = Globals.Get<LuaFunction>("third"), kind = Globals.Get<LuaFunction>("kind");
    Item item = third.Func<byte, string, Item, Item>(1, "b", new Item { Name = "axe", Price = 3 });
    Check.Equal("axe 3", item.Name + " " + item.Price);
    Check.Equal(ulong.MaxValue, third.Func<bool, double, ulong, ulong>(true, 1, ulong.MaxValue));
    Check.Equal("nil", kind.Func<string>());
    Check.Equal("nil", kind.Func<int?, string>(null));
    Check.Equal("float", kind.Func<float?, string>(1));
    Check.Equal("integer", kind.Func<object, string>('c'));
    Check.Equal("userdata", kind.Func<Unplanned, string>(new Unplanned()));
    Check.Throws<LuaScriptException>("got nil", () => third.Func<int>());
  }

  public static void TypedEntriesAllocateNothing() {
    Program.Start();
    DoString("t = {7, hp = 3, at = {on = true}} function add(a, b) return a + (b or 0) end");
    LuaTable table = Globals.Get<LuaTable>("t");
    LuaFunction add = Globals.Get<LuaFunction>("add");
    Action<int, int> visit = (key, value) => {};
    Action ofScalars = () => {
      table.Set("hp", table.Get<int>("hp") + table.Get<int>(1));
      table.Set(2.5, table.Get<double, bool?>(2.5) ?? true);
      table.SetInPath("at.on", !table.GetInPath<bool>("at.on"));
      table.ForEach(visit);
      add.Action(add.Func<int, float, double>(1, 2));
    };
    TypedEntries.CheckManagedBytes("a scalar", 0, ofScalars);
    TypedEntries.CheckManagedBytes("a struct", 0, () => {
      table.Set("spot", new Heading { X = 1 });
      table.Get<Heading>("spot");
    });
    TypedEntries.CheckManagedBytes("a hold", TypedEntries.OneHolder,
                                   () => table.Get<LuaTable>("at").Dispose());
    Check.Throws<Exception>(
        "takes more", () => TypedEntries.CheckManagedBytes("a box", 0, () => table.Get<object>(1)));

    DoString("collectgarbage('stop') function size() return collectgarbage('count') end");
    LuaFunction size = Globals.Get<LuaFunction>("size");
    size.Func<double>();
    ofScalars();
    double before = size.Func<double>();
    for (int i = 0; i < 100; i++) ofScalars();
    Check.Equal(before, size.Func<double>());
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
    Check.Needs(!Check.OnWeb, "the web collects only between frames");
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

  struct Unplanned {}

  static int Live() {
    DoString(CountLive);
    return Globals.Get<int>("live");
  }
}
