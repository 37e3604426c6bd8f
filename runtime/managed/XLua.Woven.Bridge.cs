using System;
using ZLua;

namespace XLua.Woven {
  /// <summary>The base of each woven class by which a Lua table implements an interface.</summary>
  public abstract class Bridge : Callee, IDisposable {
#pragma warning disable 649
    LuaReference reference;  // The runtime sets it, and runs no constructor.
#pragma warning restore 649

    protected T Get<T>(string property) {
      return reference.Ask<object, T>(LuaVerb.Get | LuaVerb.FromXLua, property);
    }

    protected void Set<T>(string property, T value) {
      reference.Tell<object, T>(LuaVerb.Set, property, value);
    }

    protected static Exception Refuse(string method) {
      return new NotSupportedException(
          $"zlua: a table cannot implement {method}, since Lua has no value for a pointer, " +
          "a ref struct or a returned reference");
    }

    internal sealed override bool Send(ref IntPtr frame) => reference.CallWoven(ref frame, null);

    // A bridge whose interface is disposable implements this again, with the table's function.
    void IDisposable.Dispose() => reference.Release();

    // Each crossing makes a new object, and a list of listeners must still find the old one.
    public sealed override bool Equals(object other) {
      return other == this || (other is Bridge held && reference.HoldsSameAs(held.reference));
    }

    public sealed override int GetHashCode() => reference.Hash;
  }
}
