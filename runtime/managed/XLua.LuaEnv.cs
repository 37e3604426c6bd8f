using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using ZLua;

namespace XLua.LuaDLL {
  /// <summary>A <c>luaopen_</c> function, for <see cref="LuaEnv.AddBuildin"/>.</summary>
  [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
  public delegate int lua_CSFunction(IntPtr state);
}

namespace XLua {
  /// <summary>A <see cref="LuaState"/> whose scripts see what xLua shows them. It follows the same
  /// rules for threads and lifetime.</summary>
  public class LuaEnv : IDisposable {
    /// <summary>Gives a module's source or bytecode, or null. It may change the module's name into
    /// the path that tracebacks and debuggers are to show.</summary>
    public delegate byte[] CustomLoader(ref string filepath);

    // It keeps the standard functions that it needs, since scripts may replace them.
    const string Compiler =
        @"
      local load, dump, error = load, string.dump, error
      local function compile(source, name, environment)
        if source:sub(1, 3) == '\239\187\191' then source = source:sub(4) end
        local chunk, problem = load(source, name, 'bt', environment or _ENV)
        return chunk or error(problem, 0)
      end
      return compile, function(source, name) return dump(compile(source, name)) end";

    readonly LuaState state;
    readonly LuaFunction compile;
    readonly Func<byte[], string, byte[]> toBytecode;
    readonly LuaFunction collectGarbage;
    readonly List<CustomLoader> loaders = new List<CustomLoader>();
    // Their native entries last only as long as they do.
    readonly List<LuaDLL.lua_CSFunction> openers = new List<LuaDLL.lua_CSFunction>();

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
        Global = state.GlobalsReference.Ask<LuaTable>(LuaVerb.Convert);
        collectGarbage = Global.Get<LuaFunction>("collectgarbage");
        var chunk = (LuaFunction)Global.Get<LuaFunction>("load").Call(Compiler, "=LuaEnv")[0];
        object[] functions = chunk.Call();
        compile = (LuaFunction)functions[0];
        toBytecode = ((LuaFunction)functions[1]).Cast<Func<byte[], string, byte[]>>();
      } catch {
        state.Dispose();
        throw;
      }
    }

    public LuaTable Global { get; }

    /// <summary>Lua's memory in kilobytes. The spelling is xLua's.</summary>
    public int Memroy => Convert.ToInt32(collectGarbage.Call("count")[0]);

    public LuaTable NewTable() => state.GlobalsReference.Ask<LuaTable>(LuaVerb.NewTable);

    /// <summary>Runs source or bytecode, with <paramref name="env"/>, if any, as its globals.
    /// </summary>
    /// <returns>All its results, or null if there is none.</returns>
    /// <exception cref="LuaException">It does not compile, or it fails.</exception>
    public object[] DoString(byte[] chunk, string chunkName = "chunk", LuaTable env = null) {
      using (var function = LoadString<LuaFunction>(chunk, chunkName, env)) return function.Call();
    }

    public object[] DoString(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return DoString(Encoding.UTF8.GetBytes(chunk), chunkName, env);
    }

    /// <summary>Compiles a chunk to a LuaFunction or a delegate, and does not run it.</summary>
    public T LoadString<T>(byte[] chunk, string chunkName = "chunk", LuaTable env = null) {
      if (chunk == null)
        throw new ArgumentNullException(nameof(chunk));
      using (var function = (LuaFunction)compile.Call(chunk, chunkName, env)[0]) {
        return function.Cast<T>();
      }
    }

    public T LoadString<T>(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return LoadString<T>(Encoding.UTF8.GetBytes(chunk), chunkName, env);
    }

    public LuaFunction LoadString(string chunk, string chunkName = "chunk", LuaTable env = null) {
      return LoadString<LuaFunction>(chunk, chunkName, env);
    }

    /// <summary><c>require</c> asks the loaders in the order of their adding.</summary>
    public void AddLoader(CustomLoader loader) {
      loaders.Add(loader ?? throw new ArgumentNullException(nameof(loader)));
    }

    /// <summary>Lets <c>require(name)</c> open a C library.</summary>
    public void AddBuildin(string name, LuaDLL.lua_CSFunction initer) {
      openers.Add(initer ?? throw new ArgumentNullException(nameof(initer)));
      state.AddNativeModule(name, Marshal.GetFunctionPointerForDelegate(initer));
    }

    /// <summary>Optional: what C# has dropped is let go of without it.</summary>
    public void Tick() => state.Tick();

    /// <inheritdoc cref="Tick"/>
    public void GC() => Tick();

    public void FullGc() => collectGarbage.Call("collect");

    public void StopGc() => collectGarbage.Call("stop");

    public void RestartGc() => collectGarbage.Call("restart");

    /// <returns>Whether the step ended a cycle.</returns>
    public bool GcStep(int data) => (bool)collectGarbage.Call("step", data)[0];

    /// <inheritdoc cref="LuaState.Dispose"/>
    public void Dispose() => state.Dispose();

    // A chunk is named after its module, unless it is bytecode, which carries a name of its own.
    byte[] AskLoaders(string name) {
      foreach (CustomLoader loader in loaders.ToArray()) {
        string path = name;
        byte[] chunk = loader(ref path);
        if (chunk != null)
          return path == name ? chunk : toBytecode(chunk, "@" + path);
      }
      return null;
    }
  }
}
