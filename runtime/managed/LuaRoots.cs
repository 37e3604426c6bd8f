namespace ZLua {
  /// <summary>On IL2CPP, all that Lua holds hangs from here, so that Unity does not unload it as an
  /// unused asset. Only runtime/host/static_roots.cc uses the field, and finds it by
  /// name.</summary>
  static class LuaRoots {
#pragma warning disable 169
    static object first;
#pragma warning restore 169
  }
}
