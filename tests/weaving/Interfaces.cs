// The interfaces that interfaces.lua implements with tables, and the C# that uses them.
using System;
using System.Collections.Generic;
using XLua;

namespace Clinic {
  public interface INamed {
    string Name { get; set; }
  }

  [CSharpCallLua]
  public interface IDoctor : INamed {
    int Fee { get; }
    IDoctor Deputy { get; }
    string this[int room] {
      get;
      set;
    }
    event Action<string> Paged;

    int Examine(int pulse);
    string Examine(string ailment);
    bool Operate(Dose dose, out double hours, ref string log);
    string Dictate(params object[] words);
    T Copy<T>(T value)
        where T : struct; unsafe void Poke(int * place); }

                  public interface IUnmarked {
      void Visit();
    }

    public static class Rounds {
      [CSharpCallLua]
      public interface IPorter {
        int Carry(in Dose dose);
      }

      public static readonly List<IDoctor> OnCall = new List<IDoctor>();

      public static string Examine(IDoctor doctor) =>
          $"{doctor.Examine(60)} {doctor.Examine("flu")}";
      public static string Dictate(IDoctor doctor) => doctor.Dictate("rest", 2, null);
      public static int Copy(IDoctor doctor) => doctor.Copy(new Dose { pills = 3 }).pills;
      public static int Fee(IDoctor doctor) => doctor.Fee;
      public static string Deputy(IDoctor doctor) => doctor.Deputy?.Name ?? "nobody";
      public static string Rename(IDoctor doctor) => doctor.Name += " Jr";
      public static string Rooms(IDoctor doctor) => doctor[1] = doctor[2];
      public static object Same(IDoctor doctor) => doctor;
      public static int Carry(IPorter porter) => porter.Carry(new Dose { pills = 6 });
      public static void Visit(IUnmarked visitor) => visitor.Visit();
      public static int Hire(Func<IDoctor> agency) => agency().Fee;
      public static int Cast(LuaTable table) => table.Cast<IDoctor>().Fee;
      public static int Get(LuaTable table) => table.Get<IDoctor>("doctor").Fee;
      public static int Compare(IComparer<Dose[]> order) => order.Compare(new Dose[1], new Dose[3]);

      public static unsafe void Poke(IDoctor doctor) => doctor.Poke(null);

      public static string Operate(IDoctor doctor) {
        string log = "in";
        return $"{doctor.Operate(new Dose { pills = 2 }, out double hours, ref log)} {hours} {log}";
      }

      public static void Page(IDoctor doctor) {
        Action<string> pager = Console.WriteLine;
        doctor.Paged += pager;
        doctor.Paged -= pager;
      }
    }
  }
