using System;
using System.Threading;

namespace ZLua {
  /// <summary>A Lua state that can use C#. Several may be open at once. Each belongs to the thread
  /// that made it, and lasts until it is disposed of or its domain is unloaded.</summary>
  public sealed class LuaState : IDisposable {
    // This thread's list of states that were disposed of under one of their own scripts, and wait
    // for it to return. Setting up a generic List would slow IL2CPP's start by a tenth.
    [ThreadStatic]
    static LuaState retired;
    LuaState nextRetired;
    NativeState retiring;

    // This thread's list of states that have not been disposed of.
    [ThreadStatic]
    static LuaState newestOpen;
    LuaState olderOpen;

    readonly Thread owner = Thread.CurrentThread;  // Its id is not used again while this lives.
    readonly LuaReference globals;
    volatile NativeState native;

    /// <exception cref="InvalidOperationException">The plans cannot be used.</exception>
    public LuaState(LuaOptions options) {
      if (options == null)
        throw new ArgumentNullException(nameof(options));
      CloseRetired();
      native = new NativeState(options);
      try {
        NativeModules.AddTo(native.Pointer);
        globals = LuaReference.ToGlobals(native.Pointer);
      } catch {
        native.Close();
        throw;
      }
      AppDomain.CurrentDomain.DomainUnload += OnDomainUnload;
      olderOpen = newestOpen;
      newestOpen = this;
    }

    public bool IsDisposed => native == null;

    /// <summary>A new hold on the table of globals.</summary>
    public LuaTable Globals => globals.Ask<LuaTable>(LuaVerb.Convert);

    internal LuaReference GlobalsReference => globals;

    IntPtr Pointer {
      get {
        NativeState open = native;
        if (open == null)
          throw new ObjectDisposedException(null, "zlua: Lua was shut down");
        CheckThread();
        return open.Pointer;
      }
    }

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
      Finish(Native.zmeta_run(Pointer, bytes, (IntPtr)bytes.Length, Native.Terminated(chunkName)));
    }

    /// <summary>Call it once a frame. It does a little of the work that keeps memory flat, and
    /// resumes the coroutines whose <c>await</c> is over.</summary>
    /// <exception cref="LuaScriptException">Some of them failed. The rest have run. If several
    /// did, the InnerException is an AggregateException of their failures.</exception>
    public void Tick() {
      Finish(Native.zmeta_tick(Pointer, IntPtr.Zero));
    }

    /// <summary>Frees the cycles that pass through both heaps now, with a full collection of each.
    /// Tick does so by itself when they have grown.</summary>
    public void CollectCycles() {
      Finish(Native.zmeta_collect_cycles(Pointer));
    }

    /// <summary>The same for each state of this thread.</summary>
    internal static void CollectCyclesOfAll() {
      for (LuaState state = newestOpen; state != null; state = state.olderOpen) {
        if (!state.IsDisposed)
          state.CollectCycles();
      }
    }

    /// <summary>Lets <c>require(name)</c> call a C library's <c>luaopen_</c> function.</summary>
    public void AddNativeModule(string name, IntPtr luaopen) {
      CheckNativeModule(name, luaopen);
      Finish(Native.zmeta_add_module(Pointer, Native.Terminated(name), luaopen));
    }

    /// <summary>Closes Lua. Its delegates, tables and functions throw ObjectDisposedException from
    /// now on. A script that is running goes on to its end, and the memory is freed after it.
    /// </summary>
    public void Dispose() {
      NativeState closing = native;
      if (closing != null) {
        CheckThread();
        native = null;
        newestOpen = Without(newestOpen, this);
        if (closing.IsRunning)
          Native.zmeta_revoke_delegates(closing.Pointer);
        retiring = closing;
        nextRetired = retired;
        retired = this;
      }
      CloseRetired();
    }

    internal static void CheckNativeModule(string name, IntPtr luaopen) {
      if (name == null)
        throw new ArgumentNullException(nameof(name));
      if (luaopen == IntPtr.Zero)
        throw new ArgumentNullException(nameof(luaopen));
    }

    // Closing runs Lua's finalizers, which may come back here.
    internal static void CloseRetired() {
      for (LuaState before = null, state = retired; state != null;) {
        if (state.retiring.IsRunning) {
          before = state;
          state = state.nextRetired;
          continue;
        }
        if (before == null)
          retired = state.nextRetired;
        else
          before.nextRetired = state.nextRetired;
        AppDomain.CurrentDomain.DomainUnload -= state.OnDomainUnload;
        state.retiring.Close();
        before = null;
        state = retired;
      }
    }

    static LuaState Without(LuaState list, LuaState state) {
      if (list == state)
        return state.olderOpen;
      list.olderOpen = Without(list.olderOpen, state);
      return list;
    }

    static void Finish(Native.Status status) {
      Exception error = null;
      if (status != Native.Status.Ok)
        error = Native.TakeException() ?? new LuaScriptException(Native.LastError());
      CloseRetired();
      if (error != null)
        throw error;
    }

    void CheckThread() {
      if (Thread.CurrentThread.ManagedThreadId != owner.ManagedThreadId) {
        throw new InvalidOperationException(
            "zlua: Lua was used on a thread other than the one that started it");
      }
    }

    // Another thread's state may be running, so it can only be abandoned.
    void OnDomainUnload(object sender, EventArgs arguments) {
      if (Thread.CurrentThread.ManagedThreadId == owner.ManagedThreadId)
        Dispose();
    }
  }
}
