using System;

namespace ZMeta.Unity.Editor {

  /// <summary>A failure whose message alone tells the user what to put right.</summary>
  sealed class PlanningException : Exception {
    public PlanningException(string message, Exception cause = null)
        : base("zmeta: " + message, cause) {}
  }

}
