using System;
using System.Runtime.Serialization;

namespace ZLua {
  /// <summary>A Lua error that reached a C# caller. The message includes Lua's traceback.
  /// Its base class lets code written for xLua catch it, whichever delegate it came
  /// through.</summary>
  [Serializable]
  public class LuaScriptException : XLua.LuaException {
    public LuaScriptException(string message) : base(message) {}

    protected LuaScriptException(SerializationInfo info, StreamingContext context)
        : base(info, context) {}
  }
}
