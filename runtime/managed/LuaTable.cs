using System;

namespace ZLua {
  /// <summary>A Lua table that C# holds. Scripts see the table itself. It is kept alive until this
  /// is disposed of or collected. Two are equal if they hold the same table.</summary>
  public sealed class LuaTable : IDisposable {
    LuaReference reference;  // The runtime sets it, and runs no constructor.

    internal LuaTable(LuaReference reference) {
      this.reference = reference;
    }

    /// <summary><c>#table</c>.</summary>
    public int Length => checked((int)reference.Count(LuaVerb.Length));

    /// <summary><c>table[key]</c>, converted as an argument of type T would be. As an
    /// <c>object</c>, a table is a LuaTable and a function a LuaFunction.</summary>
    /// <exception cref="LuaScriptException">It is no T, or a metamethod fails.</exception>
    public T Get<T>(object key) {
      return reference.Ask<T>(LuaVerb.Get, key);
    }

    /// <summary><c>table[key] = value</c>. Each crosses as its run-time type.</summary>
    public void Set(object key, object value) {
      reference.Send(LuaVerb.Set, key, ref value, null);
    }

    /// <summary>Lets go of the table. It is safe on any thread, and after Lua has shut down.
    /// </summary>
    public void Dispose() {
      reference.Release();
    }

    public override bool Equals(object other) {
      return other == this || (other is LuaTable table && reference.HoldsSameAs(table.reference));
    }

    public override int GetHashCode() {
      return reference.Hash;
    }
  }
}
