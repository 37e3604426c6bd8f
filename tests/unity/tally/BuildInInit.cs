// The shape in which xLua games open a module, with the base class that the manual adds.
namespace XLua.LuaDLL {
  using System.Runtime.InteropServices;

  public partial class Lua : Imports {
    [DllImport(LUADLL, CallingConvention = CallingConvention.Cdecl)]
    public static extern int luaopen_tally_core(System.IntPtr state);

    [MonoPInvokeCallback(typeof(LuaDLL.lua_CSFunction))]
    public static int LoadTally(System.IntPtr state) => luaopen_tally_core(state);
  }
}

public static class XLuaGame {
  public static object Run(string code) {
    using (var env = new XLua.LuaEnv()) {
      env.AddBuildin("builtin", XLua.LuaDLL.Lua.LoadTally);
      return env.DoString(code)[0];
    }
  }
}
