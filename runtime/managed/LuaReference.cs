using System;

namespace ZLua {
  /// <summary>What can be asked of a Lua value. runtime/lua/delegates/held_requests.cc serves
  /// each.</summary>
  enum LuaVerb {
    Get,
    Set,
    Length,
    Call,
    Convert,
    Release,
    Identify,
    IsTable,
    NewTable,
    GetFunction,
    SetMetatable,
    Entries
  }

  /// <summary>The way to one Lua value. The runtime makes it as it does any delegate into Lua, so
  /// it checks the thread and the state, turns errors into exceptions, and lets go of the value
  /// once it is collected. <paramref name="value"/> also takes the answer, as a
  /// <paramref name="type"/>.</summary>
  delegate long LuaRequest(int verb, ref object key, ref object value, ref object type);

  /// <summary>A hold on a Lua table or function. The runtime knows the fields by name.</summary>
  struct LuaReference {
#pragma warning disable 649
    [ThreadStatic]
    static LuaRequest handedOver;
#pragma warning restore 649

    LuaRequest request;  // Null once released.
    readonly long identity;

    LuaReference(LuaRequest request) : this() {
      this.request = request;
      identity = Count(LuaVerb.Identify);
    }

    public static LuaReference ToGlobals(IntPtr state) {
      if (Native.zmeta_connect_zlua(state, typeof(LuaReference).MetadataToken) !=
          Native.Status.Ok) {
        throw new InvalidOperationException(Native.LastError());
      }
      LuaRequest globals = handedOver;
      handedOver = null;
      return new LuaReference(globals);
    }

    /// <summary>Where an <c>object</c> is wanted, a table or function arrives bare.</summary>
    static object Wrap(object value, Native.Dialect dialect) {
      if (!(value is LuaRequest))
        return value;
      var held = new LuaReference((LuaRequest)value);
      bool isTable = held.Count(LuaVerb.IsTable) != 0;
      if (dialect == Native.Dialect.XLua)
        return isTable ? new XLua.LuaTable(held) : (object) new XLua.LuaFunction(held);
      return isTable ? new LuaTable(held) : (object) new LuaFunction(held);
    }

    public int Hash => identity.GetHashCode();

    // The address of a value that was let go may be used again.
    public bool HoldsSameAs(LuaReference other) {
      return identity == other.identity && request != null && other.request != null;
    }

    public T Ask<T>(LuaVerb verb, object key = null, object value = null,
                    Native.Dialect dialect = Native.Dialect.ZLua) {
      Send(verb, key, ref value, typeof(T));
      return (T)Wrap(value, dialect);
    }

    public object[] Call(object[] arguments, Native.Dialect dialect) {
      // Call(null) passes no array, and means one nil.
      var results = Ask<object[]>(LuaVerb.Call, null, arguments ?? new object[1]);
      for (int i = 0; i < results.Length; i++) results[i] = Wrap(results[i], dialect);
      return results;
    }

    public long Count(LuaVerb verb) {
      object nothing = null;
      return Send(verb, null, ref nothing, null);
    }

    // The runtime needs all three on the stack.
    public long Send(LuaVerb verb, object key, ref object value, object type) {
      LuaRequest live =
          request ?? throw new ObjectDisposedException(
                         null, "zlua: a LuaTable or LuaFunction was used after Dispose");
      return live((int)verb, ref key, ref value, ref type);
    }

    public void Release() {
      if (request == null)
        return;
      try {
        Count(LuaVerb.Release);
      } catch (InvalidOperationException) {
        // Lua is gone, or is another thread's and will see that the request was collected.
      }
      request = null;
    }
  }
}
