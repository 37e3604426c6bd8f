using System;

namespace ZLua {
  /// <summary>What can be asked of a Lua value. runtime/lua/delegates/held_requests.cc serves
  /// each.</summary>
  enum LuaVerb {
    // These take and give at most a number.
    Release,
    Length,
    Collect,      // lua_gc, with its option in the number's upper half.
    ListEntries,  // Gives the id of a copy of the entries, for NextKey and NextEntry.
    EndEntries,   // Releases that copy.

    CallWoven,  // It has a frame: see XLua.Woven.Callee.

    // These have operands.
    Get,
    Set,
    GetInPath,
    SetInPath,
    NextKey,  // The number is a position, which starts and ends as 0.
    NextEntry,
    SetMetatable,
    Convert,
    Call,
    Action,  // The number is the count of arguments.
    Func,
    NewTable,
    GetFunction,
    Load,
    Compile,
    SetGlobals,
    ConvertTo,  // The number is the handle of a delegate type.

    /// <summary>Added to a verb, so that an <c>object</c> gets xLua's LuaTable or LuaFunction.
    /// </summary>
    FromXLua = 0x100
  }

  /// <summary>A hold on a Lua table or function, and all that both APIs can do with one. It is
  /// laid out as Holder in callback.h. The runtime writes the fields, and lets go of the value once
  /// the object around them is collected.</summary>
  struct LuaReference {
    const int SerialShift = 40;
    // No value's address has this bit. Another field would make every holder larger.
    const long MovesState = 1;

    public long id;  // 0 once released.
#pragma warning disable 169
    readonly object reach;
#pragma warning restore 169
    IntPtr identity;

    public static LuaReference ToGlobals(IntPtr state) {
      var globals = new LuaReference();
      if (Native.zmeta_hold_globals(state, ref globals.id) != Native.Status.Ok)
        throw new InvalidOperationException(Native.LastError());
      return globals;
    }

    static Exception ExceptionFor(Native.Outcome outcome, long id) {
      if (id == 0) {
        return new ObjectDisposedException(
            null, "zlua: a LuaTable or LuaFunction was used after Dispose");
      }
      Exception made = Native.TakeException();
      if (made != null)
        return made;
      string message = Native.RequestFailure();
      if (outcome == Native.Outcome.Disposed)
        return new ObjectDisposedException(null, message);
      if (outcome == Native.Outcome.WrongThread)
        return new InvalidOperationException(message);
      return new LuaScriptException(message);
    }

    long Address => (long)identity & ~MovesState;

    public int Hash => Address.GetHashCode();

    // The address of a value that was let go may be used again, also by another state.
    public bool HoldsSameAs(LuaReference other) {
      return Address == other.Address && id != 0 && SharesStateWith(other);
    }

    public bool SharesStateWith(LuaReference other) => id >> SerialShift == other.id >> SerialShift;

    /// <summary>From now on, a request on another thread takes the state over if it is idle.
    /// </summary>
    public void LetMoveState() => identity = (IntPtr)((long)identity | MovesState);

    /// <summary>For a request that has just failed.</summary>
    public void RetryOrThrow(Native.Outcome outcome, LuaVerb verb, ref long number,
                             ref IntPtr operands) {
      bool mayMove = outcome == Native.Outcome.WrongThread && ((long)identity & MovesState) != 0;
      if (!mayMove)
        throw ExceptionFor(outcome, id);
      using (LuaState.BeginStayFor(this)) {
        outcome = Native.zmeta_request(id, verb, ref number, ref operands);
        if (outcome != Native.Outcome.Done)
          throw ExceptionFor(outcome, id);
      }
    }

    public long Count(LuaVerb verb, long number = 0) {
      IntPtr nothing = IntPtr.Zero;
      Native.Outcome outcome = Native.zmeta_request(id, verb, ref number, ref nothing);
      if (outcome != Native.Outcome.Done)
        RetryOrThrow(outcome, verb, ref number, ref nothing);
      return number;
    }

    public TResult Ask<TResult>(LuaVerb verb) => Ask<object, TResult>(verb, null);

    public TResult Ask<T, TResult>(LuaVerb verb, T first, long number = 0) {
      var operands = new LuaOperands<T, object, object, TResult> { first = first };
      operands.Send(ref this, verb, number);
      return operands.result;
    }

    public TResult Ask<T1, T2, T3, TResult>(LuaVerb verb, T1 first, T2 second, T3 third,
                                            long number = 0) {
      var operands =
          new LuaOperands<T1, T2, T3, TResult> { first = first, second = second, third = third };
      operands.Send(ref this, verb, number);
      return operands.result;
    }

    public void Tell<T1, T2>(LuaVerb verb, T1 first, T2 second, long number = 0) {
      var operands = new LuaOperands<T1, T2, object, object> { first = first, second = second };
      operands.Send(ref this, verb, number);
    }

    public bool CallWoven(ref IntPtr frame, string fixedMethod) {
      long number = 0;
      Native.Outcome outcome = Native.zmeta_request(id, LuaVerb.CallWoven, ref number, ref frame);
      if (outcome == Native.Outcome.Done)
        return number != 0;
      if (outcome != Native.Outcome.WrongThread || fixedMethod == null)
        throw ExceptionFor(outcome, id);
      throw new InvalidOperationException(
          $"zlua: {fixedMethod} has a hot fix, so only the thread of that Lua state can call it");
    }

    public static string CheckPath(string path) {
      return path ?? throw new ArgumentNullException(nameof(path));
    }

    /// <summary><paramref name="verb"/> is NextKey or NextEntry.</summary>
    public void Visit<TKey, TValue>(LuaVerb verb, Action<TKey, TValue> visit) {
      if (visit == null)
        throw new ArgumentNullException("action");
      var entries = new LuaReference { id = Count(LuaVerb.ListEntries), identity = identity };
      try {
        var entry = new LuaOperands<TKey, object, object, TValue>();
        for (long position = 0; (position = entry.Send(ref entries, verb, position)) != 0;)
          visit(entry.first, entry.result);
      } finally {
        entries.Release(LuaVerb.EndEntries);
      }
    }

    // If this fails, Lua is gone, or is another thread's and will see that the holder is collected.
    public void Release(LuaVerb verb = LuaVerb.Release) {
      long number = 0;
      IntPtr nothing = IntPtr.Zero;
      if (id != 0 && Native.zmeta_request(id, verb, ref number, ref nothing) != Native.Outcome.Done)
        Native.TakeException();
      id = 0;
    }
  }
}
