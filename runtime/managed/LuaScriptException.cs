using System;
using System.Runtime.Serialization;

namespace ZLua {
  /// <summary>A Lua error that reached a C# caller. The message includes Lua's traceback, and
  /// the InnerException is the C# exception that the error came from, if any.
  /// Its base class lets code written for xLua catch it, whichever delegate it came
  /// through.</summary>
  [Serializable]
  public class LuaScriptException : XLua.LuaException {
    /// <summary>Holds the error's value, unless that is a string.</summary>
    [NonSerialized]
    internal object Holder;

    public LuaScriptException(string message) : base(message) {}

    internal LuaScriptException(string message, Exception cause) : base(message, cause) {}

    protected LuaScriptException(SerializationInfo info, StreamingContext context)
        : base(info, context) {}
  }
}
