using System;
using UnityEngine;
using ZLua;

/// <summary>Add this to an object: Resources/Lua/spinner.lua turns it.</summary>
public sealed class Spinner : MonoBehaviour {
  Action<float> step;

  static object LoadModule(string name) {
    var script = Resources.Load<TextAsset>("Lua/" + name.Replace('.', '/'));
    return script == null ? null : script.bytes;
  }

  // Unlike Start, this runs again after scripts are recompiled in play mode.
  void OnEnable() {
    if (!LuaAppDomain.IsInitialized)
      LuaAppDomain.Initialize(LoadModule);
    var attach = LuaAppDomain.GetFunction<Func<Transform, Action<float>>>("spinner", "attach");
    step = attach(transform);
  }

  void Update() => step(Time.deltaTime);
}
