// The C# side of the dialect. Each public method is a case, and gets a new LuaEnv.
// lua_env.lua runs them.
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text;
using Farm;
using XLua;

static partial class LuaEnvTests {
  [DllImport("native_module")]
  static extern int luaopen_answer(IntPtr state);

  // IL2CPP gives native code only a static method with this attribute, which it knows by name.
  [MonoPInvokeCallback(typeof(XLua.LuaDLL.lua_CSFunction))]
  static int OpenAnswer(IntPtr state) => luaopen_answer(state);

  class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type delegateType) {}
  }

  static byte[] Bytes(string text) => Encoding.UTF8.GetBytes(text);

  static void Fails(string part, Action action) {
    string message = "nothing";
    try {
      action();
    } catch (LuaException error) {
      message = error.Message;
    }
    Check.That(message.Contains(part), $"'{part}' is in: {message}");
  }

  public static void ReloadsAModule(LuaEnv lua) {
    string source = "local n = 0 return { next = function() n = n + 1 return n end }";
    lua.AddLoader((ref string name) => {
      name = "Lua/" + name + ".lua";
      return Bytes(source);
    });
    var function = (LuaFunction)lua.DoString("counter = require('counter') return counter.next")[0];
    var next = lua.Global.GetInPath<Func<int>>("counter.next");
    Check.Equal(1, next());
    source = source.Replace("n + 1", "n + math.abs(10)");
    lua.Reload("counter");
    Check.Equal(11, next());
    Check.Equal(21L, function.Call()[0]);
    source = "error('half done')";
    string message = "nothing";
    try {
      lua.Reload("counter");
    } catch (Exception error) {
      message = error.Message;
    }
    Check.That(message.Contains("Lua/counter.lua:1: half done"), message);
    Check.Equal(31, next());
  }

  public static void GivesResults(LuaEnv lua) {
    object[] results = lua.DoString("return 1, 2.5, 'é', nil, {}, print, CS.Farm.Crop.Rye");
    Check.Equal(1L, results[0]);
    Check.Equal(2.5, results[1]);
    Check.Equal("é", results[2]);
    Check.Equal(null, results[3]);
    Check.That(results[4] is LuaTable && results[5] is LuaFunction, "they are xLua's holders");
    Check.Equal(Crop.Rye, results[6]);
    Check.Equal(null, lua.DoString(""));
    lua.DoString("local echo = CS.Farm.Barn.Echo assert(echo(1) == 1 and echo('a') == 'a')");
    Check.Equal(3L, lua.DoString(Bytes("\uFEFFreturn 3"))[0]);
    Check.Equal(4, lua.LoadString<Func<int>>("return 4")());
  }

  public static void OpensATypeOnlyForItself(LuaEnv lua) {
    const string read = "return CS.Cellar.Cask().litres";
    lua.DoString("xlua.private_accessible(CS.Cellar.Cask)");
    using (var other = new LuaEnv()) Check.Equal(null, other.DoString(read)[0]);
    Check.Equal(30L, lua.DoString(read)[0]);
  }

  public static void RunsInAnEnvironment(LuaEnv lua) {
    LuaTable scope = lua.NewTable();
    using (LuaTable meta = lua.NewTable()) {
      meta.Set("__index", lua.Global);
      scope.SetMetaTable(meta);
    }
    scope.Set("self", new Cow());
    lua.DoString("load = nil");
    lua.DoString("function speak() return tostring(self:Speak()) end", "cow", scope);
    scope.Get("speak", out Func<string> speak);
    Check.Equal("moo", speak());
    Check.That(!lua.Global.ContainsKey("speak"), "the globals are untouched");
    scope.SetMetaTable(null);
    Check.That(!scope.ContainsKey("tostring"), "the metatable is gone");
  }

  public static void ThrowsLuaException(LuaEnv lua) {
    Fails("broken.lua:2:", () => lua.DoString("\nx = = 1", "@broken.lua"));
    Fails("shop.lua:1: sold out", lua.LoadString<Action>("error('sold out')", "@shop.lua"));
    Fails("'print'", () => lua.Global.Get<int>("print"));
    Fails("no table no", () => lua.Global.SetInPath("no.such", 1));
    Fails("Farm.INamed", () => lua.NewTable().Cast<INamed>());
  }

  public static void ThrowsARaisedExceptionItself(LuaEnv lua) {
    var raised = new FormatException("no hay");
    lua.Global.Set("raised", raised);
    lua.DoString("function raise() error(raised) end");
    Check.Equal(raised, Check.Caught<FormatException>(() => lua.DoString("raise()")));
    Check.Equal(raised, Check.Caught<FormatException>(lua.Global.Get<Action>("raise")));
    Check.Equal(raised,
                Check.Caught<FormatException>(() => lua.Global.Get<LuaFunction>("raise").Call()));
  }

  public static void KeepsErrorsThroughCSharp(LuaEnv lua) {
    var thrown = new FormatException("no hay");
    lua.AddLoader((ref string name) => {
      if (name == "throwing")
        throw thrown;
      lua.DoString("error(problem)");
      return null;
    });
    Exception caught = Check.Caught<LuaException>(
        () => lua.DoString("error(select(2, pcall(require, 'throwing')))"));
    Check.Equal(thrown, caught.InnerException);
    lua.DoString("problem = {} assert(select(2, pcall(require, 'raising')) == problem)");
  }

  public static void AsksLoadersInOrder(LuaEnv lua) {
    const string Where = "return debug.getinfo(1, 'S').source";
    lua.AddLoader((ref string name) => name == "first" ? Bytes("return 1") : null);
    lua.AddLoader((ref string name) => {
      name = $"lua/{name}.lua";
      return name == "lua/absent.lua" ? null : Bytes(Where);
    });
    Check.Equal(1L, lua.DoString("return require 'first'")[0]);
    Check.Equal("@lua/second.lua", lua.DoString("return require 'second'")[0]);
    Check.Equal(false, lua.DoString("return pcall(require, 'absent')")[0]);
  }

  public static void OpensALibrary(LuaEnv lua) {
    lua.AddBuildin("answer", OpenAnswer);
    GC.Collect();
    Check.Equal(42L, lua.DoString("return require('answer').value")[0]);
  }

  public static void ReadsAndWritesTables(LuaEnv lua) {
    lua.DoString("t = {10, 20, X = 3, inner = {Name = 'sty', Gates = {1, 2}}}");
    var table = lua.Global.Get<LuaTable>("t");
    Check.Equal(2, table.Length);
    Check.Equal(20, table.Get<int, int>(2));
    Check.Equal(3, table.Cast<Spot>().X);
    Check.Equal(2, table.Get<Pen>("inner").Gates[1]);
    table["inner.Name"] = "fold";
    Check.Equal("fold", lua.Global.GetInPath<string>("t.inner.Name"));
    Check.Equal(null, lua.Global["t.absent.Name"]);
    Check.Equal(table, lua.Global["t"]);
    Check.Equal(2, new List<string>(table.GetKeys<string>()).Count);
    int sum = 0;
    table.ForEach((int key, int value) => sum += key * value);
    Check.Equal(50, sum);
  }

  public static void CallsFunctions(LuaEnv lua) {
    lua.DoString("function add(a, b) last = a + b return last, 'done' end");
    var add = lua.Global.Get<LuaFunction>("add");
    Check.Equal("done", add.Call(1, 2)[1]);
    Check.Equal(5, add.Call(new object[] { 2, 3 }, new[] { typeof(int) })[0]);
    Check.Equal(7, add.Func<int, int, int>(3, 4));
    add.Action(4, 5);
    Check.Equal(9, lua.Global.Get<int>("last"));
  }

  public static void CastsAFunctionByType(LuaEnv lua) {
    LuaFunction twice = lua.LoadString("return 2 * ...");
    Check.Equal(6, ((Weigh)twice.Cast(typeof(Weigh)))(3));
    Check.Equal(8, ((Func<int, int>)twice.Cast(typeof(Func<int, int>)))(4));
    Check.Equal(null, Delegate.Remove(twice.Cast(typeof(Weigh)), twice.Cast<Weigh>()));
    foreach (Type wrong in new[] { typeof(int), typeof(Delegate), typeof(Func<>) })
      Check.Throws<ArgumentException>("delegate type", () => twice.Cast(wrong));
  }

  public static void SetsAFunctionsGlobals(LuaEnv lua) {
    lua.DoString("local n = 1 x = 2 function f() return n + x end function g() return x end");
    LuaTable scope = lua.NewTable();
    scope.Set("x", 10);
    var f = lua.Global.Get<LuaFunction>("f");
    f.SetEnv(scope);
    Check.Equal(11, f.Func<int>());
    Check.Equal(2, lua.Global.Get<LuaFunction>("g").Func<int>());
    foreach (LuaBase held in new LuaBase[] { f, scope }) held.Dispose();
    Check.Throws<ObjectDisposedException>("", () => f.Call());
  }

  // From `openssl rsa -pubout -outform MSBLOB` and `openssl dgst -sha1 -sign`.
  const string PublicKey =
      "BgIAAACkAABSU0ExAAQAAAEAAQB5SS/tVbqtYpi8qbQFvb9dngEsI1en4aripc4pDaxrHkL5XTLKLOb+R0qlempC" +
      "RnKE4kCYDrUnfBTXxCfFfsR5RTu4QiEhSeiAIa4YnSWz0hgPbDjTXZsaV8xNh1BrUqVZwCmnv2a1fodtQnUjRjZl" +
      "k3cANgD8wnxVlXdYB5CDsw==";
  const string Signature =
      "WD2Iu3xBapw9yq+8YhrrGF0KlFxnTdsghv+qQ+5lX8YT/1TFMsI0voRMefxl8YgAzBgWF0HC9+/fGHq6wiabVLU8" +
      "1KEDiuu5hLCQRzzbmwEjeHFp2s3fkyfza7NDHukEf//JCJIeZ5V71SrwDJbDw3jmvt/8IcmSa6z/OYjHBPE=";

  public static void LoadsOnlySignedFiles(LuaEnv lua) {
    byte[] signature = Convert.FromBase64String(Signature);
    var files = new Dictionary<string, byte[]> {
      ["good"] = signature.Concat(Bytes("return \"signed\"")).ToArray(),
      ["edited"] = signature.Concat(Bytes("return \"forged\"")).ToArray(),
      ["plain"] = Bytes("return 1" + new string(' ', 200)),
      ["short"] = Bytes("return 1"),
    };
    lua.AddLoader(new SignatureLoader(
        PublicKey, (ref string name) => files.TryGetValue(name, out byte[] file) ? file : null));
    Check.Equal("signed", lua.DoString("return require 'good'")[0]);
    Fails("edited has an invalid signature", () => lua.DoString("require 'edited'"));
    Fails("plain has an invalid signature", () => lua.DoString("require 'plain'"));
    Fails("short is too short", () => lua.DoString("require 'short'"));
    Fails("'absent' not found", () => lua.DoString("require 'absent'"));
  }

  public static void ReadsANumeralButNotAsAKey(LuaEnv lua) {
    var table = (LuaTable)lua.DoString("return { '123', ['2'] = 'abc' }")[0];
    Check.Equal(123, table.Get<int>(1));
    Fails("'2'", () => table.Get<int>("2"));
    Check.Equal(1, table.GetKeys<int>().Single());
  }

  public static void TunesTheCollector(LuaEnv lua) {
    lua.GcPause = 160;
    lua.GcStepmul = 400;
    for (int i = 0; i < 2; i++) Check.Equal("160 400", $"{lua.GcPause} {lua.GcStepmul}");
  }

  public static void CollectsGarbage(LuaEnv lua) {
    lua.StopGc();
    lua.DoString("local big = ('x'):rep(1 << 22)");
    int before = lua.Memroy;
    lua.RestartGc();
    lua.FullGc();
    lua.Tick();
    Check.That(lua.Memroy < before - 4000, "the string was freed");
  }

  public static void TypedEntriesAllocateNothing(LuaEnv lua) {
    lua.DoString("t = {7, hp = 3, at = {on = true}} function add(a, b) return a + (b or 0) end");
    LuaTable table = lua.Global.Get<LuaTable>("t");
    LuaFunction add = lua.Global.Get<LuaFunction>("add");
    Action<int, int> visit = (key, value) => {};
    TypedEntries.CheckManagedBytes("a scalar", 0, () => {
      table.Set("hp", table.Get<int>("hp") + table.Get<int, int>(1));
      table.SetInPath("at.on", !table.GetInPath<bool>("at.on"));
      table.ForEach(visit);
      add.Action(add.Func<int, float, double>(1, 2));
    });
    TypedEntries.CheckManagedBytes("a struct", 0, () => {
      table.Set("spot", new Heading { X = 1 });
      table.Get<Heading>("spot");
    });
    TypedEntries.CheckManagedBytes("a hold", TypedEntries.OneHolder,
                                   () => table.Get<LuaTable>("at").Dispose());
  }

  public static void LivesBesideOtherStates(LuaEnv lua) {
    ZLua.LuaAppDomain.Initialize(name => "return 1");
    ZLua.LuaAppDomain.DoString("assert(CSharp and not CS)");
    string usage = ZLua.LuaAppDomain.PlanDirectory + ".usage";
    ZLua.LuaAppDomain.UsageFile = usage;
    var other = new LuaEnv();
    ZLua.LuaAppDomain.UsageFile = null;
    ZLua.LuaAppDomain.Shutdown();
    other.DoString("x = CS.Farm.Cow():Speak() assert(not CSharp and not pcall(require, 'one'))");
    other.Dispose();
    Check.That(File.ReadAllText(usage).Contains("Speak"), "the use was recorded");
    Check.Throws<ObjectDisposedException>("", () => other.DoString(""));
    Check.Equal(null, lua.Global["x"]);
  }
}

public static class LuaEnvCases {
  static MethodInfo[] All =>
      typeof(LuaEnvTests).GetMethods(BindingFlags.Static | BindingFlags.Public);

  public static string Names => string.Join(" ", All.Select(test => test.Name).ToArray());

  public static void Run(string name, string plans) {
    ZLua.LuaAppDomain.PlanDirectory = Path.Combine(Check.Folder, plans);
    using (var lua = new LuaEnv()) {
      All.First(test => test.Name == name).Invoke(null, new object[] { lua });
    }
  }
}
