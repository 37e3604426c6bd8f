using System;

namespace ZLua {
  /// <summary>A Lua function that C# holds, as a <see cref="LuaTable"/> holds a table.</summary>
  public sealed class LuaFunction : IDisposable {
#pragma warning disable 649
    LuaReference reference;  // The runtime sets it, and runs no constructor.
#pragma warning restore 649

    LuaFunction() {}

    /// <summary>Calls it and gives all its results. Values cross as in LuaTable's Set and
    /// <c>Get&lt;object&gt;</c>.</summary>
    public object[] Call(params object[] arguments) {
      // Call(null) passes no array, and means one nil.
      return reference.Ask<object[], object[]>(LuaVerb.Call, arguments ?? new object[1]);
    }

    /// <summary>These call it and box nothing.</summary>
    public void Action() => reference.Tell<object, object>(LuaVerb.Action, null, null, 0);
    public void Action<T>(T a) => reference.Tell<T, object>(LuaVerb.Action, a, null, 1);
    public void Action<T1, T2>(T1 a1, T2 a2) => reference.Tell(LuaVerb.Action, a1, a2, 2);
    public void Action<T1, T2, T3>(T1 a1, T2 a2, T3 a3) {
      reference.Ask<T1, T2, T3, object>(LuaVerb.Action, a1, a2, a3, 3);
    }

    /// <summary>These give its first result, converted as an argument would be.</summary>
    public TResult Func<TResult>() => reference.Ask<TResult>(LuaVerb.Func);
    public TResult Func<T, TResult>(T a) => reference.Ask<T, TResult>(LuaVerb.Func, a, 1);
    public TResult Func<T1, T2, TResult>(T1 a1, T2 a2) {
      return reference.Ask<T1, T2, object, TResult>(LuaVerb.Func, a1, a2, null, 2);
    }
    public TResult Func<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3) {
      return reference.Ask<T1, T2, T3, TResult>(LuaVerb.Func, a1, a2, a3, 3);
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
