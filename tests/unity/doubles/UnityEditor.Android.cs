// A test double for the assembly that only an Editor with the Android module has.
using System;

namespace UnityEditor.Android {

  public static class AndroidExternalToolsSettings {
    public static string ndkRootPath => Environment.GetEnvironmentVariable("DOUBLE_NDK");
  }

}
