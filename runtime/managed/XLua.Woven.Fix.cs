using System;

namespace XLua.Woven {
  /// <summary>A Lua function in place of the methods of one name.</summary>
  public sealed class Fix : Callee {
    /// <summary>The innermost fix that this thread is in.</summary>
    [ThreadStatic]
    static Fix running;

    readonly Slot slot;
    internal readonly LuaFunction function;

    /// <summary>The type's and the method's, for messages.</summary>
    public readonly string Name;

    /// <summary>While it is set, the methods run their own code.</summary>
    public bool IsSuspended;

    internal Fix(Slot slot, LuaFunction function) {
      this.slot = slot;
      this.function = function;
      Name = slot.name;
    }

    /// <summary>The class whose base <c>base(self)</c> means: that of the fix which is running, or
    /// else the object's nearest woven one. Null if there is none.</summary>
    public static Type ClassFor(object self) {
      Type type = running?.slot.type;
      if (type != null && type.IsInstanceOfType(self))
        return type;
      for (type = self?.GetType(); type != null && !Slot.IsWoven(type);) type = type.BaseType;
      return type;
    }

    /// <summary>A finalizer's thread may not enter Lua, so its fix waits for a tick.</summary>
    public void Defer(object finalized) => slot.deferred.Add(function, finalized);

    internal override bool Send(ref IntPtr frame) {
      Fix outer = running;
      running = this;
      try {
        return function.Reference.CallWoven(ref frame, Name);
      } finally {
        running = outer;
        // A function that awaits has not returned yet, but other calls must reach it meanwhile.
        IsSuspended = false;
      }
    }
  }
}
