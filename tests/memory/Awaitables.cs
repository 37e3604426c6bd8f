using System;
using System.Collections;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;
using System.Threading.Tasks.Sources;

namespace Heaps {
  // An awaitable that notes each call, and misbehaves as it is told to.
  public class Bell {
    Action continuation;

    public string Calls = "";
    public string ThrowsIn;
    public bool HasRung, RingsAtOnce;

    public Awaiter GetAwaiter() {
      Note("GetAwaiter");
      return new Awaiter(this);
    }

    // IsCompleted stays false, as that of Task.Yield does.
    public void Ring() => continuation();

    public void RingOnAnotherThread() {
      var thread = new Thread(Ring);
      thread.Start();
      thread.Join();
    }

    void Note(string call) {
      Calls += call + " ";
      if (call == ThrowsIn)
        throw new InvalidOperationException("cracked in " + call);
    }

    public struct Awaiter : INotifyCompletion {
      readonly Bell bell;
      int polls;

      internal Awaiter(Bell bell) {
        this.bell = bell;
        polls = 0;
      }

      public bool IsCompleted {
        get {
          bell.Note("IsCompleted");
          polls++;
          return bell.HasRung;
        }
      }

      public string GetResult() {
        bell.Note("GetResult");
        return "rung " + polls;
      }

      public void OnCompleted(Action other) => throw new NotSupportedException();

      void INotifyCompletion.OnCompleted(Action continuation) {
        bell.Note("OnCompleted");
        bell.continuation = continuation;
        if (bell.RingsAtOnce)
          continuation();
      }
    }
  }

  // It is its own awaiter, and has only the method that C# would call.
  public class Latch : ICriticalNotifyCompletion {
    Action continuation;

    public Latch GetAwaiter() => this;
    public bool IsCompleted => false;
    public void GetResult() {}
    public void OnCompleted(Action action) => throw new NotSupportedException();
    public void UnsafeOnCompleted(Action action) => continuation = action;
    public void Open() => continuation();
  }

  public class Impostor {
    public bool GivesNull;

    public Impostor GetAwaiter() => GivesNull ? null : this;
    public bool IsCompleted => false;
    public void GetResult() {}
  }

  public struct Doorbell {
    public Bell Bell;
  }

  public static class DoorbellAwaiting {
    public static Bell.Awaiter GetAwaiter(this Doorbell door) => door.Bell.GetAwaiter();
  }

  // The source of ValueTasks, each of which may be consumed once.
  public class Mailbox : IValueTaskSource<int>, IValueTaskSource {
    short version;
    int? content;
    Action notify;

    public ValueTask<int> Expect() => new ValueTask<int>(this, version);
    public ValueTask ExpectNothing() => new ValueTask(this, version);
    public static ValueTask<int> Of(Task<int> task) => new ValueTask<int>(task);
    public static ValueTask<int> Ready(int value) => new ValueTask<int>(value);

    public void Deliver(int value) {
      content = value;
      notify?.Invoke();
    }

    public ValueTaskSourceStatus GetStatus(short token) {
      if (token != version)
        throw new InvalidOperationException("consumed twice");
      return content == null ? ValueTaskSourceStatus.Pending : ValueTaskSourceStatus.Succeeded;
    }

    public void OnCompleted(Action<object> continuation, object state, short token,
                            ValueTaskSourceOnCompletedFlags flags) {
      if (notify != null)
        throw new InvalidOperationException("awaited twice");
      notify = () => continuation(state);
    }

    public int GetResult(short token) {
      GetStatus(token);
      int value = content.Value;
      version++;
      content = null;
      notify = null;
      return value;
    }

    void IValueTaskSource.GetResult(short token) => GetResult(token);
  }

  public class Download : UnityEngine.AsyncOperation {
    public int Heard;

    public void Listen() => completed += operation => Heard++;
    public void End() => Finish();
  }

  public struct Reading {
    public int Level;
    public string Unit;
  }

  // Calls Lua functions that give tasks.
  public static class Errands {
    public static Task Run(Func<Task> errand) => errand();
    public static Task<int> Count(Func<int, string, Task<int>> errand) => errand(2, "eggs");
    public static Task<int?> Guess(Func<Task<int?>> errand) => errand();
    public static Task<string> Ask(Func<Task<string>> errand) => errand();
    public static Task<Reading> Measure(Func<Task<Reading>> errand) => errand();
    public static bool GivesItself(Task task, Func<Task> errand) => errand() == task;
    public static Task Cancelled() => Task.FromCanceled(new CancellationToken(true));
    public static Task Failed() => Task.FromException(new TimeoutException("late"));
    public static YieldAwaitable Yield() => Task.Yield();
    public static ConfiguredTaskAwaitable<int> Configured(Task<int> task) =>
        task.ConfigureAwait(false);

    public static string StatusOf(Task task) => task.Status.ToString();
    public static string FaultOf(Task task) {
      Exception fault = task.Exception.InnerException;
      return $"{fault.GetType().Name} of {fault.InnerException?.GetType().Name}: {fault.Message}";
    }
  }

  // It has the overloads of Unity's StartCoroutine, and one more.
  public class Stage {
    IEnumerator routine;

    public string Start(string name) => "name";
    public string Start(object value) => "object";
    public string Start(Action action) => "action";
    public string Start(IEnumerator started) {
      routine = started;
      return "routine";
    }

    public bool Runs(IEnumerator other) => other == routine;
    public void Enter() => routine = (IEnumerator)routine.Current;
    public void Stop() => routine = null;
    public string Step() => routine.MoveNext() ? $"{routine.Current ?? "null"}" : "end";
  }
}
