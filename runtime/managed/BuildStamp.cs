using System;

namespace ZLua {
  // Which assemblies were compiled into this Player. `zmeta stamp` overwrites the constant in the
  // compiled ZLua.dll, and libzmeta reads it from the Player's metadata in order to refuse the
  // plans of another build. schema/build_stamp.h has the format.
  static class BuildStamp {
    // No C# may use this, since the compiler would copy the blank text to the place of use.
    [Preserve]
    internal const string Assemblies = "zmeta build stamp 1:" + Room256 + Room256 + Room256 +
                                       Room256 + Room256 + Room256 + Room256 + Room256;

    // Each has room for as many assemblies as its name says.
    const string Room1 = "----------------";
    const string Room4 = Room1 + Room1 + Room1 + Room1;
    const string Room16 = Room4 + Room4 + Room4 + Room4;
    const string Room64 = Room16 + Room16 + Room16 + Room16;
    const string Room256 = Room64 + Room64 + Room64 + Room64;

    // Unity's linker keeps whatever has an attribute of this name, in any namespace.
    sealed class PreserveAttribute : Attribute {}
  }
}
