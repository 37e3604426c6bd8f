using System;

namespace UnityEngine {
  // A test double, written from Unity's scripting reference. As in 2022.3, it has no awaiter.
  public class AsyncOperation {
    public bool isDone { get; private set; }
    public event Action<AsyncOperation> completed;

    internal void Finish() {
      isDone = true;
      completed?.Invoke(this);
    }
  }
}
