using System;

namespace XLua.Woven {
  /// <summary>A Lua value that woven code calls. runtime/weaver writes that code, and nothing else
  /// should use this namespace.</summary>
  public abstract class Callee {
    internal Callee() {}

    /// <summary>A frame is a struct on the caller's stack, which works as LuaOperands does.
    /// runtime/lua/delegates/woven_calls.cc describes its fields.</summary>
    /// <param name="type">The frame's field of that name.</param>
    /// <returns>Whether Lua has changed the frame's <c>self</c>.</returns>
    public bool Call(RuntimeTypeHandle frame, ref IntPtr type) {
      type = frame.Value;
      return Send(ref type);
    }

    internal abstract bool Send(ref IntPtr frame);

    /// <summary>The values of a <c>params</c> array.</summary>
    public static object[] Spread(Array values) {
      if (values is object[] objects)
        return objects;
      objects = new object[values?.Length ?? 0];
      for (int i = 0; i < objects.Length; i++) objects[i] = values.GetValue(i);
      return objects;
    }
  }

  /// <summary>Unity's linker keeps whatever has an attribute of this name.</summary>
  public sealed class PreserveAttribute : Attribute {}
}
