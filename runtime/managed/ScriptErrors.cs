using System;
using System.Runtime.InteropServices;

namespace ZLua {
  /// <summary>Makes the exceptions for Lua errors, and takes them apart when they return to Lua.
  /// runtime/binding/script_errors.cc calls these by name. libzmeta carries a copy for Mono.
  /// </summary>
  static class ScriptErrors {
    /// <summary>The exception that the runtime has left under a handle, which this frees.</summary>
    public static Exception Take(IntPtr root) {
      GCHandle handle = GCHandle.FromIntPtr(root);
      var exception = (Exception)handle.Target;
      handle.Free();
      return exception;
    }

    static object Wrap(string message, object cause, object holder) {
      return new LuaScriptException(message, cause as Exception) { Holder = holder };
    }

    static object Combine(string message, object[] failures) {
      var each = new Exception[failures.Length];
      for (int i = 0; i < each.Length; i++) each[i] = (Exception)failures[i];
      return new LuaScriptException(message, new AggregateException(each));
    }

    static object HolderOf(object thrown) => (thrown as LuaScriptException)?.Holder;

    // So an exception is the InnerException however many times it has crossed.
    static object CauseOf(object thrown) => (thrown as LuaScriptException)?.InnerException
                                            ?? thrown;

    // The message of a LuaScriptException already describes its InnerException. ToString would do
    // that again, and so double the text at each crossing. Null where ToString has no such fault.
    static string Describe(object thrown) {
      var exception = thrown as Exception;
      if (exception?.InnerException == null)
        return null;
      string inner = "";
      if (!(exception is LuaScriptException)) {
        inner = Describe(exception.InnerException);
        if (inner == null)
          return null;
        inner = " ---> " + inner;
      }
      return exception.GetType() + ": " + exception.Message + inner + "\n" + exception.StackTrace;
    }
  }
}
