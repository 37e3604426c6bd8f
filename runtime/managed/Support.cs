// Classes that only the native runtime uses, by name. libzmeta carries a copy of them for Mono.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

#pragma warning disable 169, 649

namespace ZLua {
  /// <summary>The target of a delegate into Lua, laid out as Holder in callback.h.</summary>
  [StructLayout(LayoutKind.Sequential)]
  sealed class CallbackTarget {
    internal long id;
    object reach, made;
  }

  /// <summary>Keeps its ward from being freed, without making it reachable.</summary>
  sealed class Guardian {
    object ward;

    ~Guardian() {
      if (ward != null)
        GC.ReRegisterForFinalize(this);
    }
  }

  /// <summary>Holds a coroutine that waits for a task, and is laid out as Holder too.</summary>
  [StructLayout(LayoutKind.Sequential)]
  sealed class Waiter {
    long id;
    object reach;
    IntPtr turn;
    internal Waiter next;
    internal CancellationTokenSource cancellation;
  }

  /// <summary>Gathers the waiters whose tasks are done. A scheduler is told that by the thread that
  /// ends the task, and at once, whereas any callback could be put off to the thread
  /// pool.</summary>
  sealed class Completions : TaskScheduler {
    Waiter done;

    void Watch(Task task, Waiter waiter) {
      waiter.cancellation = new CancellationTokenSource();
      task.ContinueWith((ended, state) => {}, waiter, waiter.cancellation.Token,
                        TaskContinuationOptions.None, this);
    }

    /// <summary>A task that lives long would otherwise keep each waiter that it ever had.</summary>
    void Forget(Waiter waiter) => waiter.cancellation?.Cancel();

    /// <returns>Any one of them, or null.</returns>
    Waiter Take() {
      lock (this) {
        Waiter waiter = done;
        if (waiter != null) {
          done = waiter.next;
          waiter.next = null;
        }
        return waiter;
      }
    }

    protected override void QueueTask(Task continuation) {
      var waiter = (Waiter)continuation.AsyncState;
      lock (this) {
        waiter.next = done;
        done = waiter;
      }
    }

    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => false;
    protected override IEnumerable<Task> GetScheduledTasks() => null;
  }
}
