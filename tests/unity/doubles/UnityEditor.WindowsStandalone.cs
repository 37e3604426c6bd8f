// A test double for the assembly that only an Editor with the Windows module has.
using System;

namespace UnityEditor.WindowsStandalone {

  public enum OSArchitecture { x64, ARM64 }

  public static class UserBuildSettings {
    public static OSArchitecture architecture =>
        Environment.GetEnvironmentVariable("DOUBLE_WINDOWS_ON_ARM") == null ? OSArchitecture.x64
                                                                            : OSArchitecture.ARM64;
  }

}
