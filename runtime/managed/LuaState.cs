using System;
using System.Threading;

namespace ZLua {
  /// <summary>A Lua state that can use C#. Several may be open at once. Each belongs to the thread
  /// that made it, and lasts until it is disposed of or its domain is unloaded.</summary>
  public sealed class LuaState : IDisposable {
    // It guards the two lists, and each state's `native` and `owner`. No script runs under it.
    static readonly object gate = new object();

    // The states that were disposed of under one of their own scripts, and wait for it to return.
    // Setting up a generic List would slow IL2CPP's start by a tenth.
    static volatile LuaState retired;
    LuaState nextRetired;
    NativeState retiring;

    // The states that have not been disposed of.
    static LuaState newestOpen;
    LuaState olderOpen;

    readonly bool mayMove;  // Whether another thread may take it over while it is idle.
    Thread owner = Thread.CurrentThread;  // Its id is not used again while this lives.
    readonly LuaReference globals;
    volatile NativeState native;

    /// <exception cref="InvalidOperationException">The plans cannot be used.</exception>
    public LuaState(LuaOptions options) {
      if (options == null)
        throw new ArgumentNullException(nameof(options));
      CloseRetired();
      IsSandbox = options.Sandbox != null;
      native = new NativeState(options);
      try {
        if (!IsSandbox)
          NativeModules.AddTo(native.Pointer);
        globals = LuaReference.ToGlobals(native.Pointer);
      } catch {
        native.Close();
        throw;
      }
      mayMove = options.Dialect == Native.Dialect.XLua;
      if (mayMove)
        globals.LetMoveState();
      AppDomain.CurrentDomain.DomainUnload += OnDomainUnload;
      lock (gate) {
        olderOpen = newestOpen;
        newestOpen = this;
      }
    }

    public bool IsDisposed => native == null;

    /// <summary>A new hold on the table of globals.</summary>
    public LuaTable Globals => globals.Ask<LuaTable>(LuaVerb.Convert);

    internal LuaReference GlobalsReference => globals;

    internal bool IsSandbox { get; }

    bool IsOfThisThread => Thread.CurrentThread.ManagedThreadId == owner.ManagedThreadId;

    public LuaTable NewTable() {
      return globals.Ask<LuaTable>(LuaVerb.NewTable);
    }

    /// <summary><c>require(module)[name]</c>, as a delegate of type T.</summary>
    /// <exception cref="LuaScriptException">The module fails, or has no such function.</exception>
    public T GetFunction<T>(string module, string name) {
      if (module == null)
        throw new ArgumentNullException(nameof(module));
      if (name == null)
        throw new ArgumentNullException(nameof(name));
      LuaFunction.CheckDelegateType(typeof(T));
      return globals.Ask<object, object, object, T>(LuaVerb.GetFunction, module, name, null);
    }

    /// <summary>Runs Lua source.</summary>
    /// <exception cref="LuaScriptException">It does not compile, or it fails.</exception>
    public void DoString(string code, string chunkName = "DoString") {
      if (code == null)
        throw new ArgumentNullException(nameof(code));
      byte[] bytes = Native.Encode(code);
      byte[] name = Native.Terminated(chunkName);
      Native.Status status;
      using (Stay stay = BeginStay()) status =
          Native.zmeta_run(stay.Pointer, bytes, (IntPtr)bytes.Length, name);
      Finish(status);
    }

    /// <summary>Call it once a frame. It does a little of the work that keeps memory flat, and
    /// resumes the coroutines whose <c>await</c> is over.</summary>
    /// <exception cref="LuaScriptException">Some of them failed. The rest have run. If several
    /// did, the InnerException is an AggregateException of their failures.</exception>
    public void Tick() {
      Native.Status status;
      using (Stay stay = BeginStay()) status = Native.zmeta_tick(stay.Pointer, IntPtr.Zero);
      Finish(status);
    }

    /// <summary>Frees the cycles that pass through both heaps now, with a full collection of each.
    /// Tick does so by itself when they have grown.</summary>
    public void CollectCycles() {
      Native.Status status;
      using (Stay stay = BeginStay()) status = Native.zmeta_collect_cycles(stay.Pointer);
      Finish(status);
    }

    /// <summary>Visits each open state of this thread.</summary>
    internal static void ForEachOfThisThread(Action<LuaState> visit) {
      for (LuaState state = newestOpen; state != null; state = state.olderOpen) {
        if (!state.IsDisposed && state.IsOfThisThread)
          visit(state);
      }
    }

    /// <summary>Lets a debugger attach at 127.0.0.1. It sees this state at once, other open ones
    /// from their next Tick, and all later ones.</summary>
    /// <param name="port">0 takes any free port.</param>
    /// <param name="waitSeconds">How long to wait for a client to set its breakpoints.</param>
    /// <returns>The port.</returns>
    /// <exception cref="InvalidOperationException">The port is taken, or this is a release build.
    /// </exception>
    public int StartDebugger(int port, double waitSeconds = 0) {
      using (Stay stay = BeginStay()) return StartDebuggerFor(stay.Pointer, port, waitSeconds);
    }

    /// <summary>Ends the debugger's session, for all states, and closes its port.</summary>
    public static void StopDebugger() => Native.zmeta_stop_debugger();

    internal static int StartDebuggerFor(IntPtr state, int port, double waitSeconds) {
      if (Native.zmeta_start_debugger(state, ref port, waitSeconds) != Native.Status.Ok)
        throw new InvalidOperationException("zlua: " + Native.LastError());
      return port;
    }

    /// <summary>Starts to find which Lua functions and C# members cost time and memory.</summary>
    /// <param name="file">Where StopProfiler, or else Dispose, writes the profile for speedscope.
    /// </param>
    /// <exception cref="InvalidOperationException">It is running already, the file cannot be
    /// written, or this is a release build.</exception>
    public void StartProfiler(string file = null) {
      using (Stay stay = BeginStay()) {
        if (Native.zmeta_start_profiler(stay.Pointer, Native.Terminated(file)) != Native.Status.Ok)
          throw new InvalidOperationException("zlua: " + Native.LastError());
      }
    }

    /// <summary>Stops the profiler, writes its file, and returns the top rows as text.</summary>
    /// <exception cref="InvalidOperationException">It is not running, or the file could not be
    /// written.</exception>
    public string StopProfiler() {
      IntPtr report = IntPtr.Zero;
      using (Stay stay = BeginStay()) {
        if (Native.zmeta_stop_profiler(stay.Pointer, ref report) != Native.Status.Ok)
          throw new InvalidOperationException("zlua: " + Native.LastError());
        return Native.DecodeTerminated(report);
      }
    }

    /// <summary>Runs a loaded module's source again, and gives its functions the new code while its
    /// state stays. Delegates that were made of those functions run the new code too.</summary>
    /// <exception cref="LuaScriptException">It is not loaded, does not compile or fails. It is then
    /// left as it was.</exception>
    public void Reload(string module) {
      byte[] name = Native.Terminated(module ?? throw new ArgumentNullException(nameof(module)));
      Native.Status status;
      using (Stay stay = BeginStay()) status = Native.zmeta_reload(stay.Pointer, name);
      Finish(status);
    }

    /// <summary>Lets <c>require(name)</c> call a C library's <c>luaopen_</c> function.</summary>
    public void AddNativeModule(string name, IntPtr luaopen) {
      CheckNativeModule(name, luaopen);
      byte[] text = Native.Terminated(name);
      Native.Status status;
      using (Stay stay = BeginStay()) status = Native.zmeta_add_module(stay.Pointer, text, luaopen);
      Finish(status);
    }

    /// <summary>Closes Lua. Its delegates, tables and functions throw ObjectDisposedException from
    /// now on. A script that is running goes on to its end, and the memory is freed after it.
    /// Once the state's thread has ended, any other may call this.</summary>
    public void Dispose() {
      NativeState closing;
      lock (gate) {
        closing = native;
        if (closing != null) {
          BeginStay(claimsIfAbandoned: true).Dispose();
          native = null;
          newestOpen = Without(newestOpen, this);
        }
      }
      if (closing != null) {
        if (closing.IsRunning)
          Native.zmeta_revoke_delegates(closing.Pointer);
        retiring = closing;
        CloseOrRetire();
      }
      CloseRetired();
    }

    /// <summary>While one lasts, no other thread can take the state over, and it is not freed.
    /// </summary>
    internal struct Stay : IDisposable {
      public IntPtr Pointer;

      public void Dispose() => Native.zmeta_end_stay(Pointer);
    }

    internal Stay BeginStay(bool claimsIfAbandoned = false) {
      lock (gate) {
        if (native == null)
          throw ShutDown();
        Native.Claim claim = mayMove ? Native.Claim.IfIdle : Native.Claim.None;
        if (claimsIfAbandoned && !IsOfThisThread && !owner.IsAlive)
          claim = Native.Claim.Abandoned;
        if (Native.zmeta_begin_stay(native.Pointer, claim) != Native.Status.Ok)
          throw new InvalidOperationException("zlua: " + Native.LastError());
        owner = Thread.CurrentThread;
        return new Stay { Pointer = native.Pointer };
      }
    }

    internal static Stay BeginStayFor(LuaReference held) {
      lock (gate) {
        for (LuaState state = newestOpen; state != null; state = state.olderOpen) {
          if (state.globals.SharesStateWith(held))
            return state.BeginStay();
        }
      }
      throw ShutDown();
    }

    static void Finish(Native.Status status) {
      Exception error = null;
      if (status != Native.Status.Ok)
        error = Native.TakeException() ?? new LuaScriptException(Native.LastError());
      CloseRetired();
      if (error != null)
        throw error;
    }

    static Exception ShutDown() => new ObjectDisposedException(null, "zlua: Lua was shut down");

    internal static void CheckNativeModule(string name, IntPtr luaopen) {
      if (name == null)
        throw new ArgumentNullException(nameof(name));
      if (luaopen == IntPtr.Zero)
        throw new ArgumentNullException(nameof(luaopen));
    }

    // The list is taken whole, since closing runs Lua's finalizers, which may come back here.
    internal static void CloseRetired() {
      if (retired == null)
        return;
      LuaState next;
      lock (gate) {
        next = retired;
        retired = null;
      }
      while (next != null) {
        LuaState state = next;
        next = state.nextRetired;
        state.CloseOrRetire();
      }
    }

    // Closing may have to wait for a script, and either that or a finalizer may set another fix.
    void CloseOrRetire() {
      bool isClosed = retiring.Close();
      XLua.Woven.Slot.EmptyAllOf(globals);
      if (isClosed) {
        AppDomain.CurrentDomain.DomainUnload -= OnDomainUnload;
        return;
      }
      lock (gate) {
        nextRetired = retired;
        retired = this;
      }
    }

    static LuaState Without(LuaState list, LuaState state) {
      if (list == state)
        return state.olderOpen;
      list.olderOpen = Without(list.olderOpen, state);
      return list;
    }

    void OnDomainUnload(object sender, EventArgs arguments) {
      try {
        Dispose();
      } catch (InvalidOperationException) {
        // Another thread may be using the state, so it can only be abandoned.
      }
    }
  }
}
