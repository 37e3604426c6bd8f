using System;
using System.Collections.Generic;

namespace ZLua {
  /// <summary>The game's one Lua state. It belongs to the thread that initialized it; on any other,
  /// a call throws InvalidOperationException. The settings take effect at the next Initialize or
  /// Reset.</summary>
  public static class LuaAppDomain {
    static readonly LuaOptions options = new LuaOptions();
    static readonly Dictionary<string, IntPtr> nativeModules = new Dictionary<string, IntPtr>();
    static LuaState state;  // It stays after Shutdown, to refuse late calls.

    /// <inheritdoc cref="LuaOptions.PlanDirectory"/>
    public static string PlanDirectory {
      get { return options.PlanDirectory; }
      set { options.PlanDirectory = value; }
    }

    /// <inheritdoc cref="LuaOptions.PlanPack"/>
    public static PlanPack PlanPack {
      get { return options.PlanPack; }
      set { options.PlanPack = value; }
    }

    /// <inheritdoc cref="LuaOptions.PlanSetId"/>
    public static string PlanSetId {
      get { return options.PlanSetId; }
      set { options.PlanSetId = value; }
    }

    /// <inheritdoc cref="LuaOptions.CopyPlans"/>
    public static bool CopyPlans {
      get { return options.CopyPlans; }
      set { options.CopyPlans = value; }
    }

    /// <inheritdoc cref="LuaOptions.Print"/>
    public static Action<string> Print {
      get { return options.Print; }
      set { options.Print = value; }
    }

    /// <inheritdoc cref="LuaOptions.UsageFile"/>
    public static string UsageFile {
      get { return options.UsageFile; }
      set { options.UsageFile = value; }
    }

    /// <inheritdoc cref="LuaOptions.Sandbox"/>
    public static Sandbox Sandbox {
      get { return options.Sandbox; }
      set { options.Sandbox = value; }
    }

    /// <summary>The settings alone, without this state's loader.</summary>
    internal static LuaOptions CopySettings() {
      LuaOptions settings = options.Copy();
      settings.Loader = null;
      return settings;
    }

    public static bool IsInitialized => state != null && !state.IsDisposed;

    /// <inheritdoc cref="LuaState.Globals"/>
    public static LuaTable Globals => Current.Globals;

    static LuaState Current =>
        state ?? throw new InvalidOperationException("zlua: call LuaAppDomain.Initialize first");

    /// <summary>Starts Lua. <paramref name="loader"/> is as <see cref="LuaOptions.Loader"/>.
    /// </summary>
    public static void Initialize(Func<string, object> loader) {
      if (IsInitialized) {
        throw new InvalidOperationException("zlua: Lua is running already. Reset starts it anew");
      }
      options.Loader = loader;
      state = new LuaState(options);
      if (options.Sandbox != null)
        return;
      foreach (var module in nativeModules) state.AddNativeModule(module.Key, module.Value);
    }

    /// <summary>Shutdown, then Initialize.</summary>
    public static void Reset(Func<string, object> loader) {
      Shutdown();
      Initialize(loader);
    }

    /// <inheritdoc cref="LuaState.Dispose"/>
    public static void Shutdown() {
      state?.Dispose();
      options.Loader = null;
    }

    /// <summary>Lets <c>require(name)</c> open a C library, in this state and all later ones.
    /// </summary>
    public static void AddNativeModule(string name, IntPtr luaopen) {
      LuaState.CheckNativeModule(name, luaopen);
      if (IsInitialized)
        state.AddNativeModule(name, luaopen);
      nativeModules[name] = luaopen;
    }

    /// <inheritdoc cref="LuaState.GetFunction"/>
    public static T GetFunction<T>(string module, string name) {
      return Current.GetFunction<T>(module, name);
    }

    /// <summary>As <see cref="LuaState.StartDebugger"/>. Lua need not be running.</summary>
    public static int StartDebugger(int port, double waitSeconds = 0) {
      return IsInitialized ? state.StartDebugger(port, waitSeconds)
                           : LuaState.StartDebuggerFor(IntPtr.Zero, port, waitSeconds);
    }

    /// <inheritdoc cref="LuaState.StopDebugger"/>
    public static void StopDebugger() => LuaState.StopDebugger();

    /// <inheritdoc cref="LuaState.StartProfiler"/>
    public static void StartProfiler(string file = null) => Current.StartProfiler(file);

    /// <inheritdoc cref="LuaState.StopProfiler"/>
    public static string StopProfiler() => Current.StopProfiler();

    /// <inheritdoc cref="LuaState.DoString"/>
    public static void DoString(string code) {
      Current.DoString(code);
    }

    /// <inheritdoc cref="LuaState.Reload"/>
    public static void Reload(string module) {
      Current.Reload(module);
    }

    public static LuaTable NewTable() {
      return Current.NewTable();
    }

    /// <summary>As <see cref="LuaState.CollectCycles"/>, for this state and each other one of this
    /// thread, those of XLua.LuaEnv included.</summary>
    public static void CollectCycles() {
      LuaState.ForEachOfThisThread(each => each.CollectCycles());
    }

    /// <summary>As <see cref="LuaState.Tick"/>. It does no harm while Lua is not running.</summary>
    public static void Tick() {
      if (IsInitialized) {
        state.Tick();
      } else {
        LuaState.CloseRetired();
      }
    }
  }
}
