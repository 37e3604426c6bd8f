using System;
using System.Runtime.InteropServices;

namespace ZLua {
  /// <summary>The C libraries that <c>require</c> finds in every Lua state, of either dialect.
  /// </summary>
  public static class NativeModules {
    /// <summary>For <c>DllImport</c>: the library that the Unity package makes of a project's
    /// modules. It is linked statically wherever libzmeta is.</summary>
    public const string Library = Native.Library == "zmeta" ? "zmeta_modules" : Native.Library;

    /// <summary>Gives the address of a <c>luaL_Reg</c> array, which ends with a null name. Each new
    /// state calls it once libzmeta is loaded, so the modules' library can bind to that.</summary>
    public static Func<IntPtr> List { get; set; }

    internal static void AddTo(IntPtr state) {
      if (List == null)
        return;
      for (IntPtr entry = List();; entry += 2 * IntPtr.Size) {
        IntPtr name = Marshal.ReadIntPtr(entry);
        if (name == IntPtr.Zero)
          return;
        IntPtr open = Marshal.ReadIntPtr(entry, IntPtr.Size);
        if (zmeta_add_module(state, name, open) != Native.Status.Ok)
          throw new InvalidOperationException("zlua: " + Native.LastError());
      }
    }

    [DllImport(Native.Library, CallingConvention = CallingConvention.Cdecl)]
    static extern Native.Status zmeta_add_module(IntPtr state, IntPtr name, IntPtr open);
  }
}
