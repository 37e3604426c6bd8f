using System;
using UnityEditor;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity.Editor {

  /// <summary>The menu's switch for the Lua debugger. It is kept for one user of one project.
  /// </summary>
  /// <remarks>The native library outlasts a domain reload, and so do its port and its client.
  /// </remarks>
  static class DebuggerSwitch {
    const string Item = "Tools/zmeta/Lua Debugger";
    const string Key = "zmeta.debugger";
    const string PortVariable = "ZMETA_DEBUG_PORT";
    const int DefaultPort = 9977;

    static bool IsOn {
      get => EditorUserSettings.GetConfigValue(Key) == "on";
      set => EditorUserSettings.SetConfigValue(Key, value? "on": "off");
    }

    [InitializeOnLoadMethod] static void OnDomainLoaded() {
      if (IsOn && !AssetDatabase.IsAssetImportWorkerProcess())
        Start();
    }

    [MenuItem(Item)]
    static void Toggle() {
      if (IsOn) {
        LuaAppDomain.StopDebugger();
        IsOn = false;
      } else if (Start() is int port) {
        Debug.Log($"zmeta: the Lua debugger listens at 127.0.0.1:{port}");
        IsOn = true;
      }
    }

    [MenuItem(Item, true)]
    static bool ShowCheckMark() {
      Menu.SetChecked(Item, IsOn);
      return true;
    }

    static int? Start() {
      string setting = Environment.GetEnvironmentVariable(PortVariable);
      int port = DefaultPort;
      if (!string.IsNullOrEmpty(setting) && !int.TryParse(setting, out port)) {
        Debug.LogError($"zmeta: {PortVariable} is '{setting}', which is no port");
        return null;
      }
      try {
        return LuaAppDomain.StartDebugger(port);
      } catch (InvalidOperationException error) {
        Debug.LogError($"{error.Message}. To choose another, set {PortVariable}");
        return null;
      }
    }
  }

}
