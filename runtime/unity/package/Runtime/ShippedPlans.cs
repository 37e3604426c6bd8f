using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using UnityEngine;
using ZLua;

namespace ZMeta.Unity {

  /// <summary>The pack of plans among a Player's streaming assets.</summary>
  static class ShippedPlans {
    // Unity's Gradle templates store files with this extension uncompressed, so it can be mapped.
    // zmeta_plans.jspre has the name too.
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
        throw new IOException($"zmeta cannot map assets/{FileName}. It must be in the APK, and " +
                                  $"Gradle's noCompress must list '.resource': {error.Message}",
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
#elif UNITY_WEBGL && !UNITY_EDITOR
    // These are in zmeta_plans.jslib.
    [DllImport("__Internal")]
    static extern int zmeta_download_size();
    [DllImport("__Internal")]
    static extern int zmeta_download_take(byte[] destination);

    public static PlanPack Open() {
      var bytes = new byte[zmeta_download_size()];
      if (zmeta_download_take(bytes) == 0) {
        throw new IOException(
            $"zmeta could not download its plans from {Encoding.UTF8.GetString(bytes)}. Publish " +
            "the StreamingAssets folder with the Player, on a server that serves .resource files");
      }
      return PlanPack.FromBytes(bytes);
    }
#else
    public static PlanPack Open() => PlanPack.FromFile(Path.Combine(Application.streamingAssetsPath,
                                                                    FileName));
#endif
  }

}
