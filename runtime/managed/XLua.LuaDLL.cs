using System;

namespace XLua {
  /// <summary>Has IL2CPP make a native entry for a static method, as Unity's attribute of this name
  /// does.</summary>
  [AttributeUsage(AttributeTargets.Method)]
  public sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type delegateType) {}
  }
}

namespace XLua.LuaDLL {
  /// <summary>The base class for a game's <c>partial class Lua</c>. In xLua, the other part of that
  /// class names the native library, but a partial class cannot span two assemblies.</summary>
  public abstract class Imports {
    protected const string LUADLL = ZLua.NativeModules.Library;
  }
}
