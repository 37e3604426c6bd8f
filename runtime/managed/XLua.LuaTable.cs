using System;
using System.Collections;
using System.Collections.Generic;
using ZLua;

namespace XLua {
  /// <summary>As <see cref="ZLua.LuaTable"/>, under xLua's names. A value that does not convert to
  /// the type asked for throws LuaException.</summary>
  public sealed class LuaTable : IDisposable {
    LuaReference reference;  // The runtime sets it, and runs no constructor.

    internal LuaTable(LuaReference reference) {
      this.reference = reference;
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

    public T Get<T>(object key) => reference.Ask<T>(LuaVerb.Get, key, null, Native.Dialect.XLua);

    public TValue Get<TKey, TValue>(TKey key) => Get<TValue>(key);

    public void Get<TKey, TValue>(TKey key, out TValue value) => value = Get<TValue>(key);

    public bool ContainsKey<TKey>(TKey key) => Get<object>(key) != null;

    public void Set<TKey, TValue>(TKey key, TValue value) {
      object boxed = value;
      reference.Send(LuaVerb.Set, key, ref boxed, null);
    }

    /// <summary>Reads <c>a.b.c</c>. If a table on the way is absent, so is the value.</summary>
    public T GetInPath<T>(string path) {
      int dot = path.IndexOf('.');
      if (dot < 0)
        return Get<T>(path);
      using (LuaTable inner = Get<LuaTable>(path.Substring(0, dot))) {
        if (inner != null)
          return inner.GetInPath<T>(path.Substring(dot + 1));
      }
      return Get<T>(path.Substring(0, dot));  // It is nil, which only some types can be.
    }

    /// <summary>Assigns to <c>a.b.c</c>, whose tables must exist.</summary>
    public void SetInPath<T>(string path, T val) {
      int dot = path.LastIndexOf('.');
      if (dot < 0) {
        Set(path, val);
        return;
      }
      using (LuaTable owner = GetInPath<LuaTable>(path.Substring(0, dot))) {
        if (owner == null)
          throw new LuaScriptException("zlua: there is no table " + path.Substring(0, dot));
        owner.Set(path.Substring(dot + 1), val);
      }
    }

    /// <summary>Visits each entry whose key is a TKey. The action may change the table.</summary>
    public void ForEach<TKey, TValue>(Action<TKey, TValue> action) {
      Visit<TKey>((key, entries, place) => action(key, entries.Get<TValue>(place)));
    }

    public IEnumerable GetKeys() => GetKeys<object>();

    public IEnumerable<T> GetKeys<T>() {
      var keys = new List<T>();
      Visit<T>((key, entries, place) => keys.Add(key));
      return keys;
    }

    public void SetMetaTable(LuaTable metaTable) {
      object value = metaTable;
      reference.Send(LuaVerb.SetMetatable, null, ref value, null);
    }

    /// <summary>The table, converted as an argument of type T would be.</summary>
    public T Cast<T>() => reference.Ask<T>(LuaVerb.Convert, null, null, Native.Dialect.XLua);

    /// <inheritdoc cref="ZLua.LuaTable.Dispose"/>
    public void Dispose() => reference.Release();

    public override bool Equals(object other) {
      return other == this || (other is LuaTable held && reference.HoldsSameAs(held.reference));
    }

    public override int GetHashCode() => reference.Hash;

    // `visit` also gets a copy of the entries, and the place of the key's value in it.
    void Visit<TKey>(Action<TKey, LuaTable, int> visit) {
      using (var entries = reference.Ask<LuaTable>(LuaVerb.Entries)) {
        for (int place = 1, end = entries.Length; place < end; place += 2) {
          // A number would convert.
          if (typeof(TKey) == typeof(string) && !(entries.Get<object>(place) is string))
            continue;
          TKey key;
          try {
            key = entries.Get<TKey>(place);
          } catch (LuaException) {
            continue;
          }
          visit(key, entries, place + 1);
        }
      }
    }
  }
}
