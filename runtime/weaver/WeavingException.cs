using System;

namespace ZMeta.Weaver {

  /// <summary>Its message names the file, list or member, and the cause.</summary>
  public sealed class WeavingException : Exception {
    public WeavingException(string message) : base(message) {}
  }

}
