using System;
using System.Linq;
using System.Reflection;
using UnityEngine;

// A test double for a game's only scene. It holds a cube with the game's only component.
static class SceneDouble {
  public static void Load() {
    Type[] types = Assembly.Load("Assembly-CSharp").GetTypes();
    typeof(GameObject)
        .GetMethod("AddComponent")
        .MakeGenericMethod(types.Single(typeof(MonoBehaviour).IsAssignableFrom))
        .Invoke(new GameObject("Cube"), null);
    Send("OnEnable");
  }

  public static void Play(int frames) {
    for (int i = 0; i < frames; i++) {
      Time.StartFrame();
      Send("Update");
    }
  }

  static void Send(string message) {
    foreach (Component component in GameObject.Scene) {
      component.GetType().GetTypeInfo().GetDeclaredMethod(message)?.Invoke(component, null);
    }
  }
}
