using System;
using System.Collections;
using System.Collections.Generic;
using ZLua;

namespace XLua {
  /// <summary>As <see cref="ZLua.LuaTable"/>, under xLua's names. A value that does not convert to
  /// the type asked for throws LuaException.</summary>
  public sealed class LuaTable : LuaBase {
#pragma warning disable 649
    LuaReference reference;  // The runtime sets it, and runs no constructor.
#pragma warning restore 649

    LuaTable() {}

    /// <summary>Lets its methods take the LuaEnv over, as the LuaEnv's own do.</summary>
    internal LuaTable AsPartOfEnv() {
      reference.LetMoveState();
      return this;
    }

    public int Length => checked((int)reference.Count(LuaVerb.Length));

    /// <summary>A string is a dotted path here.</summary>
    public object this[string field] {
      get {
        return GetInPath<object>(field);
      }
      set {
        SetInPath(field, value);
      }
    }

    public object this[object field] {
      get {
        return Get<object>(field);
      }
      set {
        Set(field, value);
      }
    }

    public T Get<T>(object key) => Get<object, T>(key);
    public T Get<T>(long key) => Get<long, T>(key);
    public void Get<TKey, TValue>(TKey key, out TValue value) => value = Get<TKey, TValue>(key);
    public TValue Get<TKey, TValue>(TKey key) {
      return reference.Ask<TKey, TValue>(LuaVerb.Get | LuaVerb.FromXLua, key);
    }

    public bool ContainsKey<TKey>(TKey key) => Get<TKey, object>(key) != null;

    public void Set<TKey, TValue>(TKey key, TValue value) => reference.Tell(LuaVerb.Set, key,
                                                                            value);

    /// <inheritdoc cref="ZLua.LuaTable.GetInPath"/>
    public T GetInPath<T>(string path) {
      return reference.Ask<object, T>(LuaVerb.GetInPath | LuaVerb.FromXLua,
                                      LuaReference.CheckPath(path));
    }

    /// <inheritdoc cref="ZLua.LuaTable.SetInPath"/>
    public void SetInPath<T>(string path, T val) {
      reference.Tell(LuaVerb.SetInPath, LuaReference.CheckPath(path), val);
    }

    /// <inheritdoc cref="ZLua.LuaTable.ForEach"/>
    public void ForEach<TKey, TValue>(Action<TKey, TValue> action) {
      reference.Visit(LuaVerb.NextEntry | LuaVerb.FromXLua, action);
    }

    public IEnumerable GetKeys() => GetKeys<object>();

    public IEnumerable<T> GetKeys<T>() {
      var keys = new List<T>();
      reference.Visit<T, object>(LuaVerb.NextKey | LuaVerb.FromXLua, (key, _) => keys.Add(key));
      return keys;
    }

    public void SetMetaTable(LuaTable metaTable) {
      reference.Tell<object, object>(LuaVerb.SetMetatable, metaTable, null);
    }

    /// <summary>The table, converted as an argument of type T would be.</summary>
    public T Cast<T>() => reference.Ask<T>(LuaVerb.Convert | LuaVerb.FromXLua);

    /// <inheritdoc cref="ZLua.LuaTable.Dispose"/>
    public override void Dispose() => reference.Release();

    public override bool Equals(object other) {
      return other == this || (other is LuaTable held && reference.HoldsSameAs(held.reference));
    }

    public override int GetHashCode() => reference.Hash;

    public override string ToString() => "table :" + reference.Hash;
  }
}
