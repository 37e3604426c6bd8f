using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using ZLua;

namespace Heaps {
  public delegate int Handler();
  public delegate bool Assigner(out int value);

  public class Node {
    static readonly List<WeakReference> made = new List<WeakReference>();
    static readonly List<Node> roots = new List<Node>();
    static Thread juggler;
    static volatile bool isJuggling;

    readonly List<object> edges = new List<object>();
    public readonly int Id;
    public volatile bool WasFinalized;

    public Node() {
      Id = made.Count;
      made.Add(new WeakReference(this));
    }

    ~Node() {
      WasFinalized = true;
    }

    public static void Forget() {
      made.Clear();
      lock (roots) roots.Clear();
    }

    public static bool IsAlive(int id) => made[id].IsAlive;
    public static Node Find(int id) => (Node)made[id].Target;

    public void Root() {
      lock (roots) roots.Add(this);
    }

    public void AddNode(Node node) => edges.Add(node);
    public void AddTable(LuaTable table) => edges.Add(table);
    public void AddFunction(LuaFunction function) => edges.Add(function);
    public void AddHandler(Handler handler) => edges.Add(handler);
    public void AddAssigner(Assigner assigner) => edges.Add(assigner);

    public Node NodeAt(int index) => (Node)edges[index];
    public LuaTable TableAt(int index) => (LuaTable)edges[index];
    public LuaFunction FunctionAt(int index) => (LuaFunction)edges[index];
    public Handler HandlerAt(int index) => (Handler)edges[index];
    public int CallAt(int index) => HandlerAt(index)();

    public static void StartJuggling() {
      isJuggling = true;
      juggler = new Thread(Juggle);
      juggler.Start();
    }

    // It collects, and keeps taking the roots away to its own stack and back.
    static void Juggle() {
      for (int turn = 0; isJuggling; turn++) {
        Node[] taken = TakeRoots();
        if (turn % 8 == 0)
          GC.Collect(turn % 16 == 0 ? GC.MaxGeneration : 0);
        foreach (Node node in taken) node.Root();
        Thread.Sleep(1);
      }
    }

    static Node[] TakeRoots() {
      lock (roots) {
        Node[] taken = roots.ToArray();
        roots.Clear();
        return taken;
      }
    }

    public static void StopJuggling() {
      isJuggling = false;
      juggler.Join();
    }
  }

  // Only on the web does a finalizer run on Lua's thread.
  public class Mourner {
    public static Handler OnDeath;

    ~Mourner() {
      OnDeath?.Invoke();
    }
  }

  public static class NodeExtensions { public static int NextId(this Node node) => node.Id + 1; }

  public class Parcel {
    public Handler OnOpen;
    byte[] contents;

    public void Fill(int bytes) => contents = new byte[bytes];
    public int Size => contents.Length;
  }

  // It keeps nothing that it is given.
  public static class Sink {
    public static void TakeTable(LuaTable table) {}
    public static void TakeHandler(Handler handler) {}
    public static byte[] NewBytes(int count) => new byte[count];
  }

  public class Promise {
    readonly TaskCompletionSource<int> source;

    public Promise(bool continuesLater) {
      source = new TaskCompletionSource<int>(
          continuesLater ? TaskCreationOptions.RunContinuationsAsynchronously : 0);
    }

    public Task<int> Task => source.Task;
    public void Keep(int value) => source.SetResult(value);
  }

  public class Button : UnityEngine.Object {
    public static Button Kept;

    public Handler OnClick;
    public string Label = "OK";

    public int Click() => OnClick();
  }
}
