using UnityEngine;
using ZLua;

namespace ZMeta.Unity {

  /// <summary>Prepares LuaAppDomain before any of the game's code runs, and ticks it.</summary>
  /// <remarks>A Player never shuts Lua down, since OnDestroy may call it to the very end.</remarks>
  [AddComponentMenu("")]
  sealed class GameHooks : MonoBehaviour {
#if !UNITY_EDITOR
    [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
    static void Configure() {
      LuaAppDomain.Print = Debug.Log;
      LuaAppDomain.PlanPack = ShippedPlans.Open();
    }
#endif

    [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.BeforeSceneLoad)]
    static void StartTicking() {
      var owner = new GameObject("zmeta") { hideFlags = HideFlags.HideInHierarchy };
      DontDestroyOnLoad(owner);
      owner.AddComponent<GameHooks>();
    }

    void Update() => LuaAppDomain.Tick();
  }

}
