using System;

namespace ZLua {
  /// <summary>A Lua function that C# holds, as a <see cref="LuaTable"/> holds a table.</summary>
  public sealed class LuaFunction : IDisposable {
    LuaReference reference;  // The runtime sets it, and runs no constructor.

    internal LuaFunction(LuaReference reference) {
      this.reference = reference;
    }

    /// <summary>Calls it and gives all its results. Values cross as in LuaTable's Set and
    /// <c>Get&lt;object&gt;</c>. A delegate is faster, and boxes nothing.</summary>
    public object[] Call(params object[] arguments) {
      return reference.Call(arguments, Native.Dialect.ZLua);
    }

    /// <summary>The function as a delegate of type T, which does not depend on this object.
    /// </summary>
    public T ToDelegate<T>() {
      CheckDelegateType(typeof(T));
      return reference.Ask<T>(LuaVerb.Convert);
    }

    /// <inheritdoc cref="LuaTable.Dispose"/>
    public void Dispose() {
      reference.Release();
    }

    public override bool Equals(object other) {
      return other == this ||
             (other is LuaFunction function && reference.HoldsSameAs(function.reference));
    }

    public override int GetHashCode() {
      return reference.Hash;
    }

    internal static void CheckDelegateType(Type type) {
      if (type.BaseType != typeof(MulticastDelegate) && type != typeof(LuaFunction) &&
          type != typeof(XLua.LuaFunction)) {
        throw new ArgumentException("zlua: " + type + " is not a delegate type");
      }
    }
  }
}
