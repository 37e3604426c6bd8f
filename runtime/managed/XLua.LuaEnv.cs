using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using ZLua;

namespace XLua.LuaDLL {
  /// <summary>A <c>luaopen_</c> function, for <see cref="LuaEnv.AddBuildin"/>.</summary>
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  public delegate int lua_CSFunction(IntPtr state);
}

namespace XLua {
  /// <summary>A <see cref="LuaState"/> whose scripts see what xLua shows them. Unlike that, it
  /// moves to the thread that calls one of its methods, or one of <see cref="Global"/> or of a
  /// <see cref="NewTable"/>. If it is running on another thread, that call throws
  /// InvalidOperationException.</summary>
  public class LuaEnv : IDisposable {
    /// <summary>Gives a module's source or bytecode, or null. It may change the module's name into
    /// the path that tracebacks and debuggers are to show.</summary>
    public delegate byte[] CustomLoader(ref string filepath);

    // The options of lua_gc.
    enum Collection { Stop, Restart, Collect, Count, Step = 5, SetPause, SetStepMultiplier }

    readonly LuaState state;
    // Both start as null, since setting up a generic List would slow IL2CPP's start by half.
    CustomLoader loaders;
    List<LuaDLL.lua_CSFunction> openers;  // Their native entries last only as long as they do.

    /// <summary>Starts with the settings of <see cref="LuaAppDomain"/>.</summary>
    /// <exception cref="InvalidOperationException">The plans cannot be used.</exception>
    public LuaEnv() : this(LuaAppDomain.CopySettings()) {}

    /// <summary>The options' loader is asked after those of <see cref="AddLoader"/>.</summary>
    public LuaEnv(LuaOptions options) {
      LuaOptions own = options?.Copy() ?? throw new ArgumentNullException(nameof(options));
      Func<string, object> lastLoader = own.Loader;
      own.Loader = name => AskLoaders(name) ?? lastLoader?.Invoke(name);
      own.Dialect = Native.Dialect.XLua;
      state = new LuaState(own);
      try {
        Global = state.GlobalsReference.Ask<LuaTable>(LuaVerb.Convert).AsPartOfEnv();
      } catch {
        state.Dispose();
        throw;
      }
    }

    public LuaTable Global { get; }

    /// <summary>Lua's memory in kilobytes. The spelling is xLua's.</summary>
    public int Memroy => Collect(Collection.Count);

    /// <summary>The size at which Lua collects again, in percent of what last survived.</summary>
    public int GcPause {
      get => ReadSetting(Collection.SetPause);
      set => Collect(Collection.SetPause, value);
    }

    /// <summary>How much work Lua's collector does for each allocation.</summary>
    public int GcStepmul {
      get => ReadSetting(Collection.SetStepMultiplier);
      set => Collect(Collection.SetStepMultiplier, value);
    }

    public LuaTable NewTable() =>
        state.GlobalsReference.Ask<LuaTable>(LuaVerb.NewTable).AsPartOfEnv();

    /// <summary>Runs source or bytecode, with <paramref name="env"/>, if any, as its globals.
    /// </summary>
    /// <returns>All its results, or null if there is none.</returns>
    /// <exception cref="LuaException">It does not compile, or it fails.</exception>
    public object[] DoString(byte[] chunk, string chunkName = "chunk", LuaTable env = null) {
      using (state.BeginStay()) using (
          var function = LoadString<LuaFunction>(chunk, chunkName, env)) return function.Call();
    }

    public object[] DoString(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return DoString(Native.Encode(chunk), chunkName, env);
    }

    /// <summary>Compiles a chunk to a LuaFunction or a delegate, and does not run it.</summary>
    public T LoadString<T>(byte[] chunk, string chunkName = "chunk", LuaTable env = null) {
      if (chunk == null)
        throw new ArgumentNullException(nameof(chunk));
      ZLua.LuaFunction.CheckDelegateType(typeof(T));
      return state.GlobalsReference.Ask<object, object, object, T>(LuaVerb.Load, chunk, chunkName,
                                                                   env);
    }

    public T LoadString<T>(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return LoadString<T>(Native.Encode(chunk), chunkName, env);
    }

    public LuaFunction LoadString(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return LoadString<LuaFunction>(chunk, chunkName, env);
    }

    /// <summary><c>require</c> asks the loaders in the order of their adding.</summary>
    public void AddLoader(CustomLoader loader) {
      if (loader == null)
        throw new ArgumentNullException(nameof(loader));
      using (state.BeginStay()) loaders += loader;
    }

    /// <summary>Lets <c>require(name)</c> open a C library.</summary>
    public void AddBuildin(string name, LuaDLL.lua_CSFunction initer) {
      if (initer == null)
        throw new ArgumentNullException(nameof(initer));
      using (state.BeginStay()) {
        openers = openers ?? new List<LuaDLL.lua_CSFunction>();
        openers.Add(initer);
        state.AddNativeModule(name, Marshal.GetFunctionPointerForDelegate(initer));
      }
    }

    /// <inheritdoc cref="LuaState.Tick"/>
    public void Tick() => state.Tick();

    /// <inheritdoc cref="LuaState.CollectCycles"/>
    public void CollectCycles() => state.CollectCycles();

    /// <inheritdoc cref="LuaState.Reload"/>
    public void Reload(string module) => state.Reload(module);

    /// <inheritdoc cref="Tick"/>
    public void GC() => Tick();

    /// <inheritdoc cref="LuaState.StartDebugger"/>
    public int StartDebugger(int port, double waitSeconds = 0) {
      return state.StartDebugger(port, waitSeconds);
    }

    /// <inheritdoc cref="LuaState.StopDebugger"/>
    public static void StopDebugger() => LuaState.StopDebugger();

    /// <inheritdoc cref="LuaState.StartProfiler"/>
    public void StartProfiler(string file = null) => state.StartProfiler(file);

    /// <inheritdoc cref="LuaState.StopProfiler"/>
    public string StopProfiler() => state.StopProfiler();

    public void FullGc() => Collect(Collection.Collect);

    public void StopGc() => Collect(Collection.Stop);

    public void RestartGc() => Collect(Collection.Restart);

    /// <returns>Whether the step ended a cycle.</returns>
    public bool GcStep(int data) => Collect(Collection.Step, data) > 0;

    /// <inheritdoc cref="LuaState.Dispose"/>
    public void Dispose() => state.Dispose();

    int Collect(Collection option, int data = 0) {
      return (int)state.GlobalsReference.Count(LuaVerb.Collect, (long)option << 32 | (uint)data);
    }

    // Lua tells a setting only as it changes it.
    int ReadSetting(Collection setter) {
      using (state.BeginStay()) {
        int setting = Collect(setter, 100);
        Collect(setter, setting);
        return setting;
      }
    }

    byte[] Compile(byte[] chunk, string chunkName) {
      return state.GlobalsReference.Ask<object, object, object, byte[]>(LuaVerb.Compile, chunk,
                                                                        chunkName, null);
    }

    // A chunk is named after its module, unless it is bytecode, which carries a name of its own.
    // A sandbox takes no bytecode.
    byte[] AskLoaders(string name) {
      if (loaders == null)
        return null;
      foreach (CustomLoader loader in loaders.GetInvocationList()) {
        string path = name;
        byte[] chunk = loader(ref path);
        if (chunk != null)
          return path == name || state.IsSandbox ? chunk : Compile(chunk, "@" + path);
      }
      return null;
    }
  }
}
