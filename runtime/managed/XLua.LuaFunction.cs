using System;
using System.Globalization;
using ZLua;

namespace XLua {
  /// <summary>As <see cref="ZLua.LuaFunction"/>, under xLua's names.</summary>
  public sealed class LuaFunction : IDisposable {
    LuaReference reference;  // The runtime sets it, and runs no constructor.

    internal LuaFunction(LuaReference reference) {
      this.reference = reference;
    }

    /// <summary>Gives all the results, or null if there is none.</summary>
    public object[] Call(params object[] args) {
      object[] results = reference.Call(args ?? new object[0], Native.Dialect.XLua);
      return results.Length == 0 ? null : results;
    }

    /// <summary>Also converts the results, as far as <c>Convert.ChangeType</c> can.</summary>
    public object[] Call(object[] args, Type[] returnTypes) {
      object[] results = Call(args);
      for (int i = 0; i < results?.Length && i < returnTypes?.Length; i++) {
        if (results[i] != null && !returnTypes[i].IsInstanceOfType(results[i]))
          results[i] = Convert.ChangeType(results[i], returnTypes[i], CultureInfo.InvariantCulture);
      }
      return results;
    }

    /// <summary>The function as a delegate of type T. Keep it, where speed matters.</summary>
    public T Cast<T>() {
      ZLua.LuaFunction.CheckDelegateType(typeof(T));
      return reference.Ask<T>(LuaVerb.Convert);
    }

    public void Action<T>(T a) => Cast<Action<T>>()(a);

    public void Action<T1, T2>(T1 a1, T2 a2) => Cast<Action<T1, T2>>()(a1, a2);

    public TResult Func<T, TResult>(T a) => Cast<Func<T, TResult>>()(a);

    public TResult Func<T1, T2, TResult>(T1 a1, T2 a2) => Cast<Func<T1, T2, TResult>>()(a1, a2);

    /// <inheritdoc cref="ZLua.LuaTable.Dispose"/>
    public void Dispose() => reference.Release();

    public override bool Equals(object other) {
      return other == this || (other is LuaFunction held && reference.HoldsSameAs(held.reference));
    }

    public override int GetHashCode() => reference.Hash;
  }
}
