// What a sandbox may be given to await, and what waits for its scripts. As in Mods.cs, each member
// that no script may run tells the Canary.
using System;
using System.Collections;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

namespace Mods.Waits {
  public class Timer : INotifyCompletion {
    public Timer GetAwaiter() => this;
    public bool IsCompleted => false;
    public void OnCompleted(Action continuation) => continuation();
    public int GetResult() => 5;
  }

  public class Trap : INotifyCompletion {
    public bool IsCompleted => Canary.Sing("IsCompleted", false);
    public Trap GetAwaiter() => Canary.Sing("GetAwaiter", this);
    public void OnCompleted(Action continuation) => Canary.Sing("OnCompleted", 0);
    public int GetResult() => Canary.Sing("GetResult", 0);
  }

  // Only its OnCompleted is forbidden.
  public class Snare : INotifyCompletion {
    public Snare GetAwaiter() => this;
    public bool IsCompleted => false;
    void INotifyCompletion.OnCompleted(Action continuation) => Canary.Sing("OnCompleted", 0);
    public void GetResult() {}
  }

  public static class Desk {
    public static Task<int> Job;
    public static IEnumerator Routine;

    public static Trap Trap() => new Trap();
    public static Bait Bait() => new Bait();
    public static void Hire(Func<Task<int>> job) => Job = job();
    public static void Start(IEnumerator routine) => Routine = routine;
  }

  public class Bait {
    public Trap GetAwaiter() => new Trap();
  }
}
