using UnityEngine;
using UnityEngine.SceneManagement;
using ZLua;

namespace ZMeta.Unity {

  /// <summary>Prepares LuaAppDomain before any of the game's code runs, ticks it, and frees the
  /// cycles that a scene leaves behind.</summary>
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
      SceneManager.sceneUnloaded -= CollectCycles;  // The Editor may keep its domain between plays.
      SceneManager.sceneUnloaded += CollectCycles;
    }

    static void CollectCycles(Scene unloaded) => LuaAppDomain.CollectCycles();

    void Update() => LuaAppDomain.Tick();
  }

}
