using System;

namespace ZLua {
  /// <summary>The typed values of one request. It is always a local variable, and so lies on the
  /// stack, where it does not move and the collector sees it. The runtime is given the address of
  /// <c>type</c>, learns the struct's class from that, and then reads and writes the other fields
  /// in place. So no value is boxed. It knows the fields by name.</summary>
  struct LuaOperands<TFirst, TSecond, TThird, TResult> {
    static readonly IntPtr ownType =
        typeof(LuaOperands<TFirst, TSecond, TThird, TResult>).TypeHandle.Value;

#pragma warning disable 414, 649
    IntPtr type;
    public TFirst first;
    public TSecond second;
    public TThird third;
    public TResult result;
#pragma warning restore 414, 649

    /// <returns>The number that the verb answers with.</returns>
    public long Send(ref LuaReference held, LuaVerb verb, long number = 0) {
      type = ownType;
      Native.Outcome outcome = Native.zmeta_request(held.id, verb, ref number, ref type);
      if (outcome != Native.Outcome.Done)
        held.RetryOrThrow(outcome, verb, ref number, ref type);
      return number;
    }
  }
}
