using System;
using System.Threading;

static class Check {
  // Where run_cases.sh put the plans. A case may write there.
  public static string Folder => Environment.GetEnvironmentVariable("ZMETA_TEST_FOLDER");

  public static bool OnIl2Cpp => Environment.GetEnvironmentVariable("ZMETA_TEST_HOST") == "il2cpp";

  public static bool OnWeb => Environment.GetEnvironmentVariable("ZMETA_TEST_ON_WEB") != null;

  // As check.needs in check.lua, which reads this message.
  public static void Needs(bool condition, string reason) {
    if (!condition)
      throw new Exception("skipped because " + reason);
  }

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

  public static T Caught<T>(Action action)
      where T : Exception {
    try {
      action();
    } catch (T exception) {
      return exception;
    }
    throw new Exception($"expected a {typeof(T)}");
  }

  public static void OnAnotherThread(Action action) => OnThreads(1, index => action());

  // Runs the action on that many threads at once, and waits for all of them.
  public static void OnThreads(int count, Action<int> action) {
    Needs(!OnWeb, "the web has no threads");
    var workers = new Worker[count];
    for (int i = 0; i < count; i++) workers[i] = new Worker(action, i);
    foreach (Worker worker in workers) worker.Thread.Join();
    foreach (Worker worker in workers) {
      if (worker.Failure != null)
        throw new Exception("on another thread", worker.Failure);
    }
  }

  class Worker {
    public readonly Thread Thread;
    public Exception Failure;

    public Worker(Action<int> action, int index) {
      Thread = new Thread(() => Run(action, index));
      Thread.Start();
    }

    void Run(Action<int> action, int index) {
      try {
        action(index);
      } catch (Exception exception) {
        Failure = exception;
      }
    }
  }
}
