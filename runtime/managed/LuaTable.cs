using System;

namespace ZLua {
  /// <summary>A Lua table that C# holds. Scripts see the table itself. It is kept alive until this
  /// is disposed of or collected. Two are equal if they hold the same table.</summary>
  public sealed class LuaTable : IDisposable {
#pragma warning disable 649
    LuaReference reference;  // The runtime sets it, and runs no constructor.
#pragma warning restore 649

    LuaTable() {}

    /// <summary><c>#table</c>.</summary>
    public int Length => checked((int)reference.Count(LuaVerb.Length));

    /// <summary><c>table[key]</c>, converted as an argument of type T would be. As an
    /// <c>object</c>, a table is a LuaTable and a function a LuaFunction.</summary>
    /// <exception cref="LuaScriptException">It is no T, or a metamethod fails.</exception>
    public T Get<T>(object key) => reference.Ask<object, T>(LuaVerb.Get, key);

    /// <summary>These two do the same, and do not box the key.</summary>
    public T Get<T>(long key) => reference.Ask<long, T>(LuaVerb.Get, key);
    public TValue Get<TKey, TValue>(TKey key) => reference.Ask<TKey, TValue>(LuaVerb.Get, key);

    /// <summary><c>table[key] = value</c>. Each crosses as its run-time type.</summary>
    public void Set<TKey, TValue>(TKey key, TValue value) => reference.Tell(LuaVerb.Set, key,
                                                                            value);

    /// <summary>The same, for when a type cannot be inferred, as from <c>null</c>.</summary>
    public void Set(object key, object value) => reference.Tell(LuaVerb.Set, key, value);

    /// <summary>Reads <c>a.b.c</c>. If a table on the way is absent, so is the value.</summary>
    public T GetInPath<T>(string path) {
      return reference.Ask<object, T>(LuaVerb.GetInPath, LuaReference.CheckPath(path));
    }

    /// <summary>Assigns to <c>a.b.c</c>, whose tables must exist.</summary>
    public void SetInPath<T>(string path, T value) {
      reference.Tell(LuaVerb.SetInPath, LuaReference.CheckPath(path), value);
    }

    /// <summary>Visits each entry whose key is a TKey. The action may change the table.</summary>
    public void ForEach<TKey, TValue>(Action<TKey, TValue> action) {
      reference.Visit(LuaVerb.NextEntry, action);
    }

    /// <summary>Lets go of the table. It is safe on any thread, and after Lua has shut down.
    /// </summary>
    public void Dispose() => reference.Release();

    public override bool Equals(object other) {
      return other == this || (other is LuaTable table && reference.HoldsSameAs(table.reference));
    }

    public override int GetHashCode() => reference.Hash;
  }
}
