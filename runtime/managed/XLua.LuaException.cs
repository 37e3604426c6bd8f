using System;
using System.Runtime.Serialization;

namespace XLua {
  /// <summary>A Lua error that reached a C# caller.</summary>
  [Serializable]
  public class LuaException : Exception {
    public LuaException(string message) : base(message) {}

    internal LuaException(string message, Exception cause) : base(message, cause) {}

    protected LuaException(SerializationInfo info, StreamingContext context)
        : base(info, context) {}
  }
}
