using System;
using System.Runtime.Serialization;

namespace ZLua {
  /// <summary>A Lua error that reached a C# caller. The message includes Lua's traceback.</summary>
  [Serializable]
  public class LuaScriptException : Exception {
    public LuaScriptException(string message) : base(message) {}

    protected LuaScriptException(SerializationInfo info, StreamingContext context)
        : base(info, context) {}
  }
}
