using System;
using System.Threading;

static class Check {
  public static void Equal(object expected, object actual) {
    if (!Equals(expected, actual)) {
      throw new Exception($"expected {expected ?? "null"}, got {actual ?? "null"}");
    }
  }

  public static void That(bool condition, string claim) {
    if (!condition)
      throw new Exception("it is not so that " + claim);
  }

  // Exactly T, since ObjectDisposedException is an InvalidOperationException.
  public static void Throws<T>(string part, Action action)
      where T : Exception {
    try {
      action();
    } catch (T exception) when (exception.GetType() == typeof(T)) {
      That(exception.Message.Contains(part), $"'{part}' is in: {exception.Message}");
      return;
    }
    throw new Exception($"expected a {typeof(T)} with '{part}'");
  }

  public static void OnAnotherThread(Action action) {
    Exception failure = null;
    var thread = new Thread(() => {
      try {
        action();
  }
  catch (Exception exception) {
    failure = exception;
  }
});
thread.Start();
thread.Join();
if (failure != null)
  throw new Exception("on another thread", failure);
}
}
