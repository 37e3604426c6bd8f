// A library in the manner of DOTween, with no attribute of xLua's. tweening.xml configures it.

using System;

namespace Tweening {
  public enum Ease { Linear, OutBack }

  public delegate void TweenCallback();

  public struct Options {
    [XLua.BlackList]
    public override int GetHashCode() => 1;
  }

  public interface IAsset {
    event Action Erased;
    int Bytes { get; }
    string this[int frame] {
      get;
    }
    string Erase();
    string Load(string path);
    string Describe();
  }

  class Atlas : Sprite {}

  public interface IPlayable {
    event Action Stopped;
    int Frame { get; set; }
    string this[int frame] {
      get;
    }
    string Stop();
    string Play();
  }

  public class Clip : IPlayable {
    public static object NewLoop() => new Loop();
    public static object NewJingle() => new Jingle();

    [XLua.BlackList]
    event Action IPlayable.Stopped {
      add {}
      remove {}
    }
    [XLua.BlackList]
    int IPlayable.Frame { get; set; }
    [XLua.BlackList] string IPlayable.this[int frame] => "frame";
    [XLua.BlackList]
    string IPlayable.Stop() => "stopped";
    string IPlayable.Play() => "playing";
  }

  class Loop : Clip {}

  class Jingle : IPlayable {
    event Action IPlayable.Stopped {
      add {}
      remove {}
    }
    int IPlayable.Frame { get; set; }
    string IPlayable.this[int frame] => "frame";
    string IPlayable.Stop() => "stopped";
    string IPlayable.Play() => "playing";
  }

  public abstract class Tween {
    internal TweenCallback onComplete;

    public string log = "";
    public int id;

    public virtual string Dump() => "tween";
  }

  public abstract class Tweener : Tween {}

  public class TweenerCore<TValue, TOptions> : Tweener
      where TOptions : struct {
    public TValue endValue;

    public override string Dump() => "core";
  }

  public sealed class Sequence : Tween {}

  public class Sprite : IAsset {
    public static object NewAtlas() => new Atlas();

    public event Action Erased {
      add {}
      remove {}
    }
    public int Bytes => 4;
    public string this[int frame] => "frame";
    string IAsset.Describe() => "sprite";
    public string Load(string path) => "path";
    public string Load(int index) => "index";
    [XLua.BlackList]
    public string Erase() => "erased";
  }

  public static class Shortcuts {
    public static TweenerCore<float, Options> DOFade(this Sprite sprite, float to,
                                                     float seconds = 1) =>
        new TweenerCore<float, Options> { endValue = to };

    public static Sequence DOBlink(this Sprite sprite) => new Sequence();
    public static void DOCheat(this Sprite sprite) {}
  }

  public static class Settings {
    static T Note<T>(T tween, string text)
        where T : Tween {
      tween.log += text + ";";
      return tween;
    }

    public static T SetEase<T>(this T tween, Ease ease)
        where T : Tween {
      return Note(tween, ease.ToString());
    }

    public static T SetEase<T>(this T tween, Ease ease, float overshoot)
        where T : Tween {
      return Note(tween, ease + " " + (int)overshoot);
    }

    public static T SetEase<T>(this T tween, Func<int, int> curve)
        where T : Tween {
      return Note(tween, "curve " + curve(2));
    }

    public static T SetLoops<T>(this T tween, int loops, bool yoyo = false)
        where T : Tween {
      return Note(tween, loops + (yoyo ? " yoyo" : " loops"));
    }

    public static T From<T>(this T tween)
        where T : Tweener {
      return Note(tween, "from");
    }

    public static Sequence Append(this Sequence sequence, Tween next) => Note(sequence, "append");

    public static T OnComplete<T>(this T tween, TweenCallback callback)
        where T : Tween {
      tween.onComplete = callback;
      return tween;
    }

    public static void Complete(this Tween tween) => tween.onComplete();
  }

  public static class Unlisted {
    public static void Pause(this Tween tween) {}
  }
}
