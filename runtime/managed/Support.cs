// Classes that only the native runtime uses, by name. libzmeta carries a copy of them for Mono.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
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
    internal Completions completions;  // Null once the waiter has been signalled.

    /// <summary>An awaiter may call this on any thread, more than once, and after Lua has closed.
    /// </summary>
    internal void Signal() => completions?.Add(this, true);
    internal void SignalWith(object operation) => Signal();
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

    /// <summary>An Action, or an Action of <paramref name="argument"/>. An event takes only its
    /// own type of delegate, since those of two types cannot be combined.</summary>
    Delegate NewSignal(Waiter waiter, Type argument) {
      waiter.completions = this;
      if (argument == null)
        return new Action(waiter.Signal);
      return Delegate.CreateDelegate(typeof(Action<>).MakeGenericType(argument), waiter,
                                     new Action<object>(waiter.SignalWith).Method);
    }

    bool WasSignalled(Delegate signal) {
      lock (this) return ((Waiter)signal.Target).completions == null;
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

    internal void Add(Waiter waiter, bool isSignal) {
      lock (this) {
        if (isSignal && waiter.completions == null)
          return;
        waiter.completions = null;
        waiter.next = done;
        done = waiter;
      }
    }

    protected override void QueueTask(Task continuation) {
      Add((Waiter)continuation.AsyncState, false);
    }

    protected override bool TryExecuteTaskInline(Task task, bool wasQueued) => false;
    protected override IEnumerable<Task> GetScheduledTasks() => null;
  }

  /// <summary>Makes and completes the tasks that Lua functions give. A TaskCompletionSource of a
  /// struct may have no code in an IL2CPP Player, but the Task that a delegate returns always has.
  /// So this calls the methods that such a source would, which RequiredMembers.xml keeps.</summary>
  static class Promises {
    const BindingFlags Internal = BindingFlags.Instance | BindingFlags.NonPublic;

    static object New(Type task) {
      return Activator.CreateInstance(task.IsGenericType ? task : typeof(Task<object>), true);
    }

    static void Keep(object task, object result) {
      task.GetType().GetMethod("TrySetResult", Internal).Invoke(task, new[] { result });
    }

    /// <summary>No error, or one that comes of a cancellation, cancels the task.</summary>
    static void Break(object task, Exception error) {
      error = error ?? new OperationCanceledException();
      if ((error as OperationCanceledException ?? error.InnerException)
              is OperationCanceledException cancellation) {
        Type[] parameters = { typeof(CancellationToken), typeof(object) };
        typeof(Task)
            .GetMethod("TrySetCanceled", Internal, null, parameters, null)
            .Invoke(task, new object[] { cancellation.CancellationToken, cancellation });
      } else {
        typeof(Task).GetMethod("TrySetException", Internal).Invoke(task, new object[] { error });
      }
    }
  }

  /// <summary>A Lua coroutine as an enumerator. It is laid out as Holder too.</summary>
  [StructLayout(LayoutKind.Sequential)]
  sealed class Routine : IEnumerator {
    /// <returns>What the coroutine yields, or else <paramref name="end"/>.</returns>
    delegate object Step(object end);

    long id;
    object reach;
    Step step;
    object current;

    public object Current => current;

    /// <summary>The coroutines of a state that has closed just end.</summary>
    public bool MoveNext() {
      current = null;
      try {
        object yielded = step(this);
        if (yielded == this)
          return false;
        current = yielded;
        return true;
      } catch (ObjectDisposedException closed) when (closed.Message.StartsWith("zlua:")) {
        return false;
      }
    }

    public void Reset() => throw new NotSupportedException();
  }
}
