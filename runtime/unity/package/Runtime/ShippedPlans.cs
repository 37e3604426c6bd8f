using System.IO;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity {

  /// <summary>The pack of plans among a Player's streaming assets.</summary>
  static class ShippedPlans {
    // Unity's Gradle templates store files with this extension uncompressed, so it can be mapped.
    public const string FileName = "zmeta-plans.resource";

#if UNITY_ANDROID && !UNITY_EDITOR
    public static PlanPack Open() {
      try {
        using (var player = new AndroidJavaClass("com.unity3d.player.UnityPlayer")) {
          using (var activity = player.GetStatic<AndroidJavaObject>("currentActivity")) {
            using (var assets = activity.Call<AndroidJavaObject>("getAssets")) return Open(assets);
          }
        }
      } catch (AndroidJavaException error) {
        throw new IOException(
            $"zmeta cannot map assets/{FileName}. It must be in the APK or an install-time asset " +
                $"pack, and Gradle's noCompress must list '.resource': {error.Message}",
            error);
      }
    }

    static PlanPack Open(AndroidJavaObject assets) {
      using (var entry = assets.Call<AndroidJavaObject>("openFd", FileName)) {
        using (var archive = entry.Call<AndroidJavaObject>("getParcelFileDescriptor")) {
          long offset = entry.Call<long>("getStartOffset");
          long length = entry.Call<long>("getLength");
          // Detached, so that Java never closes it: every restart of Lua maps it again.
          return PlanPack.FromDescriptor(archive.Call<int>("detachFd"), offset, length);
        }
      }
    }
#else
    public static PlanPack Open() => PlanPack.FromFile(Path.Combine(Application.streamingAssetsPath,
                                                                    FileName));
#endif
  }

}
