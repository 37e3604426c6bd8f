// A test double, written from Unity's scripting reference: just the APIs that the package, its
// sample and its tests use, with the least behaviour that lets them run. What only the real engine
// can do throws NotSupportedException. What is internal is not Unity's.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;

[assembly:InternalsVisibleTo("UnityEditor.CoreModule")]
[assembly:InternalsVisibleTo("EditorDouble")]
[assembly:InternalsVisibleTo("PlayerDouble")]

namespace UnityEngine {

  public enum HideFlags { None, HideInHierarchy }
  public enum RuntimePlatform { LinuxEditor, OSXEditor, WindowsEditor, OSXPlayer }
  public enum RuntimeInitializeLoadType { SubsystemRegistration, BeforeSceneLoad }

  public class RuntimeInitializeOnLoadMethodAttribute : Attribute {
    public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) {
      this.loadType = loadType;
    }
    public RuntimeInitializeLoadType loadType { get; }
  }

  public sealed class AddComponentMenu : Attribute {
    public AddComponentMenu(string menuName) {}
  }

  public class Object {
    string label;
    bool isDestroyed;

    public string name {
      get { return isDestroyed ? throw new NullReferenceException() : label; }
      set { label = value; }
    }
    public HideFlags hideFlags { get; set; }
    public static void DontDestroyOnLoad(Object target) {}
    public static void Destroy(Object obj) => obj.isDestroyed = true;

    public static bool operator ==(Object x, Object y) => ReferenceEquals(Living(x), Living(y));
    public static bool operator !=(Object x, Object y) => !(x == y);
    public override bool Equals(object other) => this == other as Object;
    public override int GetHashCode() => base.GetHashCode();
    static Object Living(Object obj) => obj?.isDestroyed == false ? obj : null;
  }

  public class UnityException : SystemException {}

  public struct Vector3 {
    public float x, y, z;

    public Vector3(float x, float y, float z) {
      this.x = x;
      this.y = y;
      this.z = z;
    }

    public static Vector3 operator*(Vector3 a, float d) => new Vector3(a.x * d, a.y* d, a.z* d);

    public static Vector3 Cross(Vector3 a, Vector3 b) => new Vector3(a.y * b.z - a.z * b.y,
                                                                     a.z* b.x - a.x * b.z,
                                                                     a.x* b.y - a.y * b.x);
  }

  public struct Mathf {
#if !STRIPPED
    public static float Gamma(float value, float absmax, float gamma) => value;
#endif
  }

  public sealed class Texture2D : Object {
    public Texture2D(int width, int height) {}
  }

  public class AsyncOperation {
    public bool isDone { get; private set; }
    public event Action<AsyncOperation> completed;

    internal AsyncOperation() => Time.NextFrame += () => {
      isDone = true;
      completed?.Invoke(this);
    };
  }

  public class ResourceRequest : AsyncOperation {}

  public class Awaitable {
    bool isCompleted;
    Action continuation;

    public static Awaitable NextFrameAsync(System.Threading.CancellationToken cancellationToken =
                                               default(System.Threading.CancellationToken)) {
      var frame = new Awaitable();
      Time.NextFrame += () => {
        frame.isCompleted = true;
        frame.continuation?.Invoke();
      };
      return frame;
    }

    public Awaiter GetAwaiter() => new Awaiter { awaited = this };

    public struct Awaiter : INotifyCompletion {
      internal Awaitable awaited;

      public bool IsCompleted => awaited.isCompleted;
      public void OnCompleted(Action continuation) => awaited.continuation = continuation;
      public void GetResult() {}
    }
  }

  public class Component : Object {
    public Transform transform { get; internal set; }
  }

  public class MonoBehaviour : Component {}

  public class Transform : Component {
    public Vector3 position { get; set; }
    public Transform GetChild(int index) => throw new UnityException();
    public void Rotate(float xAngle, float yAngle,
                       float zAngle) => Console.WriteLine($"rotated {xAngle} {yAngle} {zAngle}");
  }

  public sealed class GameObject : Object {
    internal static readonly List<Component> Scene = new List<Component>();

    public GameObject(string name) {
      this.name = name;
    }

    public Transform transform { get; } = new Transform();

    public T AddComponent<T>()
        where T : Component {
      var component = Activator.CreateInstance<T>();
      component.transform = new Transform { name = name };
      Scene.Add(component);
      return component;
    }
  }

  public class TextAsset : Object {
    public TextAsset(string text) {
      bytes = System.Text.Encoding.UTF8.GetBytes(text);
    }
    public byte[] bytes { get; }
  }

  public sealed class Resources {
    public static AsyncOperation UnloadUnusedAssets() => throw new NotSupportedException();
    public static ResourceRequest LoadAsync(string path) => new ResourceRequest();
    public static T[] FindObjectsOfTypeAll<T>()
        where T : Object {
      throw new NotSupportedException();
    }

    // An asset keeps its text until it is imported again.
    internal static readonly Dictionary<string, string> Imported = new Dictionary<string, string>();

    public static T Load<T>(string path)
        where T : Object {
      // Unity itself imports the first kind, and the sample's importer the second.
      foreach (string extension in new[] { ".txt", ".lua" }) {
        string file = $"Assets/Resources/{path}{extension}";
        if (!Imported.ContainsKey(file) && File.Exists(file))
          Imported[file] = File.ReadAllText(file);
        if (Imported.ContainsKey(file))
          return new TextAsset(Imported[file]) as T;
      }
      return null;
    }
  }

  public class Time {
    internal static Action NextFrame;

    public static float deltaTime => 0.5f;

    internal static void StartFrame() {
      Action due = NextFrame;
      NextFrame = null;
      due?.Invoke();
    }
  }

  public class Application {
    public static RuntimePlatform platform => RuntimePlatform.LinuxEditor;
    public static string streamingAssetsPath { get; internal set; }
    public static string dataPath => Path.GetDirectoryName(streamingAssetsPath);
  }

  public class Debug {
    public static void Log(object message) => Console.WriteLine($"log: {message}");
    public static void LogWarning(object message) => Console.WriteLine($"warning: {message}");
    public static void LogError(object message) => Console.WriteLine($"error: {message}");
  }

  public sealed class AndroidJavaException : Exception {
    internal AndroidJavaException(string message) : base(message) {}
  }

  public class AndroidJavaObject : IDisposable {
    // What Java answers, by member name, where that is not just another object.
    internal static readonly Dictionary<string, object> Answers = new Dictionary<string, object>();

    internal AndroidJavaObject() {}
    public void Dispose() {}
    public T GetStatic<T>(string fieldName) => Call<T>(fieldName);

    public T Call<T>(string methodName, params object[] args) {
      if (!Answers.TryGetValue(methodName, out object answer))
        answer = new AndroidJavaObject();
      if (answer is Exception error)
        throw error;
      return (T)answer;
    }
  }

  public class AndroidJavaClass : AndroidJavaObject {
    public AndroidJavaClass(string className) {}
  }

}

namespace UnityEngine.Events {

  public delegate void UnityAction();

  public class UnityEvent {
    UnityAction listeners;

    public void AddListener(UnityAction call) => listeners += call;
    public void RemoveListener(UnityAction call) => listeners -= call;
    public void Invoke() => listeners?.Invoke();
  }

}

namespace UnityEngine.Scripting {

  [AttributeUsage(AttributeTargets.Assembly)]
  public class AlwaysLinkAssemblyAttribute : Attribute {}

}

namespace UnityEngine.Events {

  public delegate void UnityAction<T0>(T0 arg0);

}

namespace UnityEngine.SceneManagement {

  public struct Scene {}

  public class SceneManager {
    public static event Events.UnityAction<Scene> sceneUnloaded;
    internal static void Unload() => sceneUnloaded?.Invoke(new Scene());
  }

}
