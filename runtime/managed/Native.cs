using System;
using System.Runtime.InteropServices;
using System.Text;

namespace ZLua {
  /// <summary>zmeta.h, name for name. Everything here is blittable.</summary>
  static class Native {
#if ZMETA_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR)
    public const string Library = "__Internal";
#else
    public const string Library = "zmeta";
#endif
    const CallingConvention C = CallingConvention.Cdecl;

    public const int ApiVersion = 5;

    public enum Status { Ok, Failed }

    public enum Outcome { Done, ScriptError, Disposed, WrongThread }
    public enum Claim { None, IfIdle, Abandoned }
    public enum Dialect { ZLua, XLua }

    public enum PackSource { None, Path, Descriptor, Memory }

    [StructLayout(LayoutKind.Sequential)]
    public struct Text {
      public IntPtr Bytes;
      public IntPtr Size;
    }

    [UnmanagedFunctionPointer(C)]
    public delegate Status Callback(IntPtr context, IntPtr text, IntPtr size, ref Text reply);

    [StructLayout(LayoutKind.Sequential)]
    public struct Options {
      public IntPtr Size;
      public IntPtr PlanFolder;
      public IntPtr Lua;
      public int MeasureTimes;
      public ulong PackOffset;
      public ulong PackLength;
      public IntPtr PackPath;
      public IntPtr PackMemory;
      public PackSource PackSource;
      public int PackDescriptor;
      public IntPtr SetId;
      public IntPtr Print;
      public IntPtr LoadModule;
      public IntPtr Context;
      public int CopyPlans;
      public Dialect Dialect;
      public IntPtr UsageFile;
      public int Sandbox;
      public IntPtr SandboxAllow;
      public IntPtr SandboxDeny;
      public long MemoryLimit;
      public long InstructionLimit;
      public long TimeLimit;
    }

    [DllImport(Library, CallingConvention = C)]
    public static extern int zmeta_api_version();

    [DllImport(Library, CallingConvention = C)]
    static extern IntPtr zmeta_last_error();

    [DllImport(Library, CallingConvention = C)]
    public static extern IntPtr zmeta_open(ref Options options);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_hold_globals(IntPtr state, ref long id);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_begin_stay(IntPtr state, Claim claim);

    [DllImport(Library, CallingConvention = C)]
    public static extern void zmeta_end_stay(IntPtr state);

    [DllImport(Library, CallingConvention = C)]
    public static extern Outcome zmeta_request(long id, LuaVerb verb, ref long number,
                                               ref IntPtr operands);

    [DllImport(Library, CallingConvention = C)]
    static extern IntPtr zmeta_request_failure(ref int length);

    [DllImport(Library, CallingConvention = C)]
    static extern IntPtr zmeta_take_exception();

    [DllImport(Library, CallingConvention = C)]
    static extern void zmeta_leave_exception(IntPtr root);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_add_module(IntPtr state, byte[] name, IntPtr open);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_run(IntPtr state, byte[] code, IntPtr size, byte[] name);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_tick(IntPtr state, IntPtr waiting);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_collect_cycles(IntPtr state);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_reload(IntPtr state, byte[] module);

    [DllImport(Library, CallingConvention = C)]
    public static extern int zmeta_is_running(IntPtr state);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_start_debugger(IntPtr state, ref int port,
                                                     double waitSeconds);

    [DllImport(Library, CallingConvention = C)]
    public static extern void zmeta_stop_debugger();

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_start_profiler(IntPtr state, byte[] file);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_stop_profiler(IntPtr state, ref IntPtr report);

    [DllImport(Library, CallingConvention = C)]
    public static extern void zmeta_revoke_delegates(IntPtr state);

    [DllImport(Library, CallingConvention = C)]
    public static extern Status zmeta_close(IntPtr state);

    [DllImport(Library, CallingConvention = C, CharSet = CharSet.Unicode)]
    static extern int zmeta_to_utf8(string text, int length, [Out] byte[] bytes);

    public static string LastError() => DecodeTerminated(zmeta_last_error());

    public static string DecodeTerminated(IntPtr text) {
      int size = 0;
      while (Marshal.ReadByte(text, size) != 0) size++;
      return Decode(text, size);
    }

    public static string RequestFailure() {
      int length = 0;
      IntPtr text = zmeta_request_failure(ref length);
      return Marshal.PtrToStringUni(text, length);
    }

    /// <summary>The exception that the call which has just failed has made, or null.</summary>
    public static Exception TakeException() {
      IntPtr root = zmeta_take_exception();
      return root == IntPtr.Zero ? null : ScriptErrors.Take(root);
    }

    /// <summary>For a Callback that is about to fail.</summary>
    public static void LeaveException(Exception exception) {
      zmeta_leave_exception(GCHandle.ToIntPtr(GCHandle.Alloc(exception)));
    }

    public static string Decode(IntPtr text, int size) {
      var bytes = new byte[size];
      Marshal.Copy(text, bytes, 0, size);
      return Encoding.UTF8.GetString(bytes);
    }

    /// <summary>A C string; null for null.</summary>
    public static byte[] Terminated(string text) {
      return text == null ? null : Encode(text, 1);
    }

    /// <summary>UTF-8, and then that many zeros. On IL2CPP, the first use of Encoding.UTF8 would
    /// add half to the time of starting Lua.</summary>
    public static byte[] Encode(string text, int zeros = 0) {
      if (text == null)
        throw new ArgumentNullException(nameof(text));
      int size = zmeta_to_utf8(text, text.Length, null);
      var bytes = new byte[size < 0 ? 0 : size + zeros];
      if (size < 0 || zmeta_to_utf8(text, text.Length, bytes) != size)
        throw new OutOfMemoryException();
      return bytes;
    }
  }

  /// <summary>Has a compiler that works ahead of time make a native entry for a static method.
  /// Those compilers know the attribute by its name alone.</summary>
  [AttributeUsage(AttributeTargets.Method)]
  sealed class MonoPInvokeCallbackAttribute : Attribute {
    public MonoPInvokeCallbackAttribute(Type delegateType) {}
  }
}
