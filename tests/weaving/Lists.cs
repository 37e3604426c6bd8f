// A configuration as xLua's games write it, and what it is about.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using XLua;

namespace Clinic {
  public static class Lists {
    [Hotfix]
    static IEnumerable<Type> Fixable => Assembly.Load("Clinic").GetTypes().Where(
        type => type.Name.StartsWith("Ward") || type == typeof(Cellar) || type == typeof(Patient));

    [CSharpCallLua]
    public static List<Type> Implemented =
        new List<Type> { typeof(IEnumerator), typeof(IComparer<Dose[]>), typeof(Action),
                         typeof(IDoctor), typeof(IList<>) };

    [LuaCallCSharp]
    public static Type[] Exposed = { typeof(Comforts), typeof(Safe), typeof(Tray<int>), null };

    [BlackList]
    public static List<List<string>> Hidden = new List<List<string>> {
      new List<string> { "Clinic.Safe", "combination" },
      new List<string> { "Clinic.Safe", "Open", "System.String" },
      new List<string> { "Clinic.Safe", "Open" },
      new List<string> { "Clinic.Tray`1[System.Int32]", "Drop", "System.Int32" },
      new List<string> { "System.IO.File", "Delete", "System.String" },
      new List<string> { "UnityEngine.WWW", "movie" },
    };

    [BlackList]
    public static Func<MemberInfo, bool> Filter = member => member.Name.StartsWith("Debug");
  }

  public static class Comforts { public static string Soothe(this Visitor visitor) => "soothed"; }

  public class Safe {
    public int combination, weight = 2;
    public int DebugCode => 1;

    public string Open() => "nothing";
    public string Open(string key) => "key";
    public string Open(int code) => "code";
  }

  public class Tray<T> {
    public void Drop(T item) {}
    public string Hold(T item) => "held";
  }
}
