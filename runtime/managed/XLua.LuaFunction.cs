using System;
using System.Globalization;
using ZLua;

namespace XLua {
  /// <summary>As <see cref="ZLua.LuaFunction"/>, under xLua's names.</summary>
  public sealed class LuaFunction : LuaBase {
    const LuaVerb CallForResult = LuaVerb.Func | LuaVerb.FromXLua;

#pragma warning disable 649
    LuaReference reference;  // The runtime sets it, and runs no constructor.
#pragma warning restore 649

    LuaFunction() {}

    internal LuaReference Reference => reference;

    /// <summary>Gives all the results, or null if there is none.</summary>
    public object[] Call(params object[] args) {
      object[] results =
          reference.Ask<object[], object[]>(LuaVerb.Call | LuaVerb.FromXLua, args ?? new object[0]);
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

    /// <summary>The same for a type that is known only at run time. Two delegates of one function
    /// and one type are equal.</summary>
    public Delegate Cast(Type delegateType) {
      if (delegateType == null)
        throw new ArgumentNullException(nameof(delegateType));
      if (delegateType.BaseType != typeof(MulticastDelegate) ||
          delegateType.ContainsGenericParameters)
        throw new ArgumentException($"zlua: {delegateType} is no closed delegate type");
      return (Delegate)reference.Ask<object, object>(LuaVerb.ConvertTo, null,
                                                     (long)delegateType.TypeHandle.Value);
    }

    /// <summary>Gives this function other globals, as <c>setfenv</c> does.</summary>
    public void SetEnv(LuaTable env) {
      if (env == null)
        throw new ArgumentNullException(nameof(env));
      reference.Tell<object, object>(LuaVerb.SetGlobals, env, null);
    }

    /// <summary>These call it and box nothing.</summary>
    public void Action() => reference.Tell<object, object>(LuaVerb.Action, null, null, 0);
    public void Action<T>(T a) => reference.Tell<T, object>(LuaVerb.Action, a, null, 1);
    public void Action<T1, T2>(T1 a1, T2 a2) => reference.Tell(LuaVerb.Action, a1, a2, 2);
    public void Action<T1, T2, T3>(T1 a1, T2 a2, T3 a3) {
      reference.Ask<T1, T2, T3, object>(LuaVerb.Action, a1, a2, a3, 3);
    }

    /// <summary>These give its first result, converted as an argument would be.</summary>
    public TResult Func<TResult>() => reference.Ask<TResult>(CallForResult);
    public TResult Func<T, TResult>(T a) => reference.Ask<T, TResult>(CallForResult, a, 1);
    public TResult Func<T1, T2, TResult>(T1 a1, T2 a2) {
      return reference.Ask<T1, T2, object, TResult>(CallForResult, a1, a2, null, 2);
    }
    public TResult Func<T1, T2, T3, TResult>(T1 a1, T2 a2, T3 a3) {
      return reference.Ask<T1, T2, T3, TResult>(CallForResult, a1, a2, a3, 3);
    }

    /// <inheritdoc cref="ZLua.LuaTable.Dispose"/>
    public override void Dispose() => reference.Release();

    public override bool Equals(object other) {
      return other == this || (other is LuaFunction held && reference.HoldsSameAs(held.reference));
    }

    public override int GetHashCode() => reference.Hash;

    public override string ToString() => "function :" + reference.Hash;
  }
}
