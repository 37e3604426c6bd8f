using System;
using System.Runtime.InteropServices;

namespace ZLua {
  /// <summary>A zmeta_state, with the managed memory and the callbacks that it points to.</summary>
  sealed class NativeState {
    // Static, because their native entries last only as long as they do.
    static readonly Native.Callback printEntry = OnPrint;
    static readonly Native.Callback loadEntry = OnLoadModule;

    readonly Action<string> print;
    readonly Func<string, object> loader;
    GCHandle context, setId, usageFile, path, packBytes, lastReply, allowed, denied;

    public NativeState(LuaOptions options) {
      if (options.PlanPack == null && options.PlanDirectory == null) {
        throw new InvalidOperationException("zlua: set PlanDirectory or PlanPack first");
      }
      if (Native.zmeta_api_version() < Native.ApiVersion) {
        throw new InvalidOperationException("zlua: the native zmeta is older than ZLua.dll");
      }
      options.Sandbox?.Check();
      print = options.Print;
      loader = options.Loader;
      Native.Options native = Translate(options);
      Pointer = Native.zmeta_open(ref native);
      if (Pointer != IntPtr.Zero)
        return;
      Close();
      throw new InvalidOperationException("zlua: " + Native.LastError());
    }

    public IntPtr Pointer { get; }

    public bool IsRunning => Native.zmeta_is_running(Pointer) != 0;

    /// <returns>False while it is running or is another thread's, and it then stays open.</returns>
    public bool Close() {
      if (Native.zmeta_close(Pointer) != Native.Status.Ok)
        return false;
      Free(ref context);
      Free(ref setId);
      Free(ref usageFile);
      Free(ref path);
      Free(ref packBytes);
      Free(ref lastReply);
      Free(ref allowed);
      Free(ref denied);
      return true;
    }

    Native.Options Translate(LuaOptions options) {
      context = GCHandle.Alloc(this);
      var native = new Native.Options {
        Size = (IntPtr)Marshal.SizeOf(typeof(Native.Options)),
        SetId = Pin(Native.Terminated(options.PlanSetId), ref setId),
        CopyPlans = options.CopyPlans ? 1 : 0,
        Dialect = options.Dialect,
        UsageFile = Pin(Native.Terminated(options.UsageFile), ref usageFile),
        Context = GCHandle.ToIntPtr(context),
      };
      if (print != null)
        native.Print = Marshal.GetFunctionPointerForDelegate(printEntry);
      if (loader != null)
        native.LoadModule = Marshal.GetFunctionPointerForDelegate(loadEntry);
      Sandbox sandbox = options.Sandbox;
      if (sandbox != null) {
        native.Sandbox = 1;
        native.SandboxAllow = Pin(Sandbox.Lines(sandbox.Allow), ref allowed);
        native.SandboxDeny = Pin(Sandbox.Lines(sandbox.Deny), ref denied);
        native.MemoryLimit = sandbox.MemoryLimit;
        native.InstructionLimit = sandbox.InstructionLimit;
        native.TimeLimit = sandbox.TimeLimit;
      }
      PlanPack pack = options.PlanPack;
      if (pack == null) {
        native.PlanFolder = Pin(Native.Terminated(options.PlanDirectory), ref path);
        return native;
      }
      native.PackSource = pack.Source;
      native.PackPath = Pin(Native.Terminated(pack.Path), ref path);
      native.PackDescriptor = pack.Descriptor;
      native.PackMemory = Pin(pack.Bytes, ref packBytes);
      native.PackOffset = (ulong)pack.Offset;
      native.PackLength = (ulong)Math.Max(pack.Length, 0);
      return native;
    }

    static IntPtr Pin(byte[] bytes, ref GCHandle handle) {
      Free(ref handle);
      if (bytes == null)
        return IntPtr.Zero;
      handle = GCHandle.Alloc(bytes, GCHandleType.Pinned);
      return handle.AddrOfPinnedObject();
    }

    static void Free(ref GCHandle handle) {
      if (handle.IsAllocated)
        handle.Free();
    }

    [MonoPInvokeCallback(typeof(Native.Callback))]
    static Native.Status OnPrint(IntPtr context, IntPtr text, IntPtr size, ref Native.Text reply) {
      return Serve(context, text, size, ref reply, (self, line) => {
        self.print(line);
        return null;
      });
    }

    [MonoPInvokeCallback(typeof(Native.Callback))]
    static Native.Status OnLoadModule(IntPtr context, IntPtr text, IntPtr size,
                                      ref Native.Text reply) {
      return Serve(context, text, size, ref reply, (self, name) => self.Load(name));
    }

    byte[] Load(string name) {
      object module = loader(name);
      if (module is string)
        return Native.Encode((string)module);
      if (module == null || module is byte[])
        return (byte[])module;
      throw new InvalidCastException("it gave a " + module.GetType() +
                                     ", not a string, a byte array or null");
    }

    // Lua's frames lie below this, so no exception may leave it.
    static Native.Status Serve(IntPtr context, IntPtr text, IntPtr size, ref Native.Text reply,
                               Func<NativeState, string, byte[]> answer) {
      var self = (NativeState)GCHandle.FromIntPtr(context).Target;
      try {
        self.Reply(answer(self, Native.Decode(text, (int)size)), ref reply);
        return Native.Status.Ok;
      } catch (Exception exception) {
        Native.LeaveException(exception);
        return Native.Status.Failed;
      }
    }

    void Reply(byte[] bytes, ref Native.Text reply) {
      reply.Bytes = Pin(bytes, ref lastReply);
      reply.Size = (IntPtr)(bytes?.Length ?? 0);
    }
  }
}
