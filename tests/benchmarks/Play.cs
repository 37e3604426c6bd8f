// The C# side of pauses.lua and hour.lua.
using System;
using System.Threading.Tasks;
using ZLua;

namespace UnityEngine {
  // A test double of Unity's class. Like that one, it equals null once it has been destroyed.
  public class Object {
    bool isDestroyed;

    public static void Destroy(Object target) {
      target.isDestroyed = true;
    }
    public static bool operator ==(Object a, Object b) {
      return ReferenceEquals(a, b) || (IsGone(a) && IsGone(b));
    }
    public static bool operator !=(Object a, Object b) {
      return !(a == b);
    }
    public override bool Equals(object other) => this == other as Object;
    public override int GetHashCode() => base.GetHashCode();

    static bool IsGone(Object target) => ReferenceEquals(target, null) || target.isDestroyed;
  }
}

namespace Play {
  // A component that keeps its script's table.
  public class Behaviour : UnityEngine.Object {
    public LuaTable self;

    public int ReadClicks() => self.Get<int>("clicks");
  }

  public class Button : UnityEngine.Object {
    public Action onClick;
    public readonly int[] mesh;

    public Button(int kilobytes) {
      mesh = Engine.NewArray(kilobytes);
    }
    public void Click() => onClick();
  }

  // A small object with weight behind it. It is not Unity's, so nothing ever destroys it.
  public class Model {
    public Action onChange;
    public readonly int[] data;

    public Model(int kilobytes) {
      data = Engine.NewArray(kilobytes);
    }
    public void Change() => onChange();
  }

  public class Request {
    readonly TaskCompletionSource<object> source = new TaskCompletionSource<object>();

    public Task Task => source.Task;
    public void Finish() => source.SetResult(null);
  }

  public static class Engine {
    public static Action kept;
    static int[][] liveData;

    // It writes to each page, as a real array's owner would, so that all of it is resident.
    public static int[] NewArray(int kilobytes) {
      var array = new int[kilobytes * 256];
      for (int i = 0; i < array.Length; i += 1024) array[i] = 1;
      return array;
    }

    public static void KeepLiveData(int megabytes) {
      liveData = new int [megabytes * 1024][];
      for (int i = 0; i < liveData.Length; i++) liveData[i] = NewArray(1);
    }

    // Neither of these keeps its argument.
    public static void Send(LuaTable message) {}
    public static void Call(Action callback) => callback();
  }
}
