using System.Runtime.CompilerServices;

namespace XLua {
  /// <summary>Keeps a Lua table for as long as an object lives, as <c>util.state</c> needs. The
  /// table may refer to the object, since the search for cycles frees the two together.</summary>
  public sealed class LuaCompanions {
    readonly ConditionalWeakTable<object, LuaTable> tables =
        new ConditionalWeakTable<object, LuaTable>();

    /// <summary>It replaces the object's earlier table.</summary>
    public void Keep(object owner, LuaTable table) {
      tables.Remove(owner);
      tables.Add(owner, table);
    }
  }
}
