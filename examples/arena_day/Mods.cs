using System;
using System.IO;
using Arena;
using ZLua;

namespace Mods {
  /// <summary>A script that the game did not write, in a Lua state of its own.</summary>
  public sealed class Mod {
    readonly LuaState state;
    readonly Action<Fighter, Fighter> play;

    public Mod(string plans, string file) {
      state = new LuaState(new LuaOptions {
        PlanDirectory = plans,
        Loader = name => name == "mod" ? File.ReadAllBytes(file) : null,
        Sandbox = new Sandbox { Allow = new[] { "Arena.Fighter", "Arena.Cell" },
                                InstructionLimit = 100000 },
      });
      play = state.GetFunction<Action<Fighter, Fighter>>("mod", "play");
    }

    /// <summary>A mod gets no second chance.</summary>
    public bool TryPlay(Fighter fighter, Fighter enemy) {
      if (state.IsDisposed)
        return false;
      try {
        play(fighter, enemy);
        return true;
      } catch (LuaScriptException error) {
        Console.WriteLine("The mod was stopped. " + error.Message.Split('\n')[0]);
        state.Dispose();
        return false;
      }
    }
  }
}
