// What the scripts of this folder fix. Visits calls it all from C#, where a fix must take effect.
using System;
using System.Collections;
using System.Collections.Generic;
using XLua;

namespace Clinic {
  public struct Dose {
    public int pills;
    public string name;
  }

  [Hotfix]
  public class Patient {
    public static int Finalized;
    public string notes = "";
    int secret = 7;
    int age;

    public Patient() {}

    public Patient(int age) {
      if (age < 0)
        return;
      try {
        this.age = checked(age * 2) / 2;
      } finally {
        notes += "admitted ";
      }
    }

    public int Age {
      get { return age; }
      set { age = value; }
    }

    public string this[int bed] => "bed " + bed;

    public event Action<int> Rang;

    public void Ring() => Rang?.Invoke(secret);

    public int Add(int a, int b) => a - b;
    public string Add(string a, string b) => a;
    public static long Twice(long value) => value;

    public int Divide(int whole, out int rest, ref string log) {
      rest = -1;
      return -1;
    }

    public Dose Prescribe(in Dose last, DayOfWeek day, int? limit) => last;
    public T Echo<T>(T value) => default(T);
    public static int Count<T>(string label, params T[] values) => -1;
    public static Patient operator +(Patient a, Patient b) => a;

    public string Many(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k,
                       int l, int m, int n, int o, int p, int q, int r, int s, int t, int u) => "";

    public IEnumerator Recover() {
      yield return "rest";
    }

    public async System.Threading.Tasks.Task<int> Wait(System.Threading.Tasks.Task<int> turn) =>
        await turn;

    // Its first instruction is the target of a branch, and starts a protected block.
    public int Retry(int times) {
      while (true) {
        try {
          if (--times < 0)
            throw new ArgumentException();
        } catch (ArgumentException) {
          return times;
        }
      }
    }

    public int Depth(int count) => count == 0 ? 0 : Depth(count - 1) + 1;

    public string Chart() {
      Reading reading = Measure();
      return $"{reading.low} to {reading.high}";
    }

    public ref int Secret() => ref secret;
    public unsafe int Peek(int* place) => *place;

    struct Reading {
      public int low, high;
    }

    Reading Measure() => new Reading { low = 1, high = 2 };
  }

  public class Visitor {
    public int Add(int a, int b) => a - b;
  }

  [Hotfix]
  public class Bandage {
    public static int Finalized;
    public int size;

    ~Bandage() => Finalized++;
  }

  [Hotfix]
  public struct Scale {
    public int grams;

    public Scale(int grams) => this.grams = grams;
    public void Tare() {}
    public void Read() {}
    public override string ToString() => "scale";
  }

  // A list names these.
  public class Ward<T> {
    public static string Kind() => "plain";
    public T Bed(T value) => default(T);
  }

  class Cellar {
    public static int Open() => 1;
  }

  [Hotfix(HotfixFlag.IgnoreProperty | HotfixFlag.IgnoreNotPublic)]
  public class Pharmacy {
    public int Stock => Count();
    public int Price() => 1;
    int Count() => 1;
  }

  [Hotfix]
  public class Lab {
    public static bool Started => Visits.LabStarted;
    static readonly int rooms = Visits.StartLab();

    public static int Rooms() => rooms;
    public static int Free() => 1;
  }

  public class Staff<T> {
    public virtual string Greet(T whom, string mark = "!") => $"staff {whom}{mark}";
    protected virtual string Badge => "staff";
    public string ShowBadge() => Badge;
  }

  [Hotfix]
  public class Nurse : Staff<int> {
    public override string Greet(int whom, string mark = ".") => "nurse";
    protected override string Badge => "nurse";
  }

  [Hotfix]
  public class Matron : Nurse {
    public override string Greet(int whom, string mark = "!") => "matron";
  }

  public static class Visits {
    public static bool LabStarted;

    public static int StartLab() {
      LabStarted = true;
      return 3;
    }

    public static string Add(Patient patient) => $"{patient.Add(5, 2)} {patient.Add("a", "b")}";
    public static long Twice(long value) => Patient.Twice(value);
    public static Patient Admit(int age) => new Patient(age);
    public static int Birthday(Patient patient) => ++patient.Age;
    public static string Bed(Patient patient) => patient[3];
    public static Patient Join(Patient a, Patient b) => a + b;
    public static int OpenCellar() => Cellar.Open();

    public static string Divide(Patient patient) {
      string log = "in";
      return $"{patient.Divide(7, out int rest, ref log)} {rest} {log}";
    }

    public static string Prescribe(Patient patient) {
      Dose dose = patient.Prescribe(new Dose { pills = 2, name = "iron" }, DayOfWeek.Friday, null);
      return $"{dose.pills} {dose.name}";
    }

    public static string Echo(Patient patient) {
      return $"{patient.Echo(1)} {patient.Echo("a")} {patient.Echo(new Dose { pills = 4 }).pills}";
    }

    public static string Count() {
      return $"{Patient.Count("a", 1, 2, 3)} {Patient.Count("b", "x", null)} " +
             Patient.Count<int>("c", null);
    }

    public static string Many(Patient patient) {
      return patient.Many(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20,
                          21);
    }

    public static string Listen(Patient patient) {
      string heard = "";
      Action<int> listener = bell => heard += bell;
      patient.Rang += listener;
      patient.Ring();
      patient.Rang -= listener;
      patient.Ring();
      return heard;
    }

    public static string Run(IEnumerator steps) {
      string all = "";
      while (steps.MoveNext()) all += steps.Current + ";";
      return all;
    }

    public static string Run(string name) => "by name";
    public static string Recover(Patient patient) => Run(patient.Recover());

    public static string Weigh() {
      var scale = new Scale(5);
      int first = scale.grams;
      scale.Tare();
      return $"{first} {scale.grams} {scale}";
    }

    static Scale shared;

    public static void Load() => shared.grams += 100;

    public static int ReadShared() {
      shared.Read();
      return shared.grams;
    }

    public static string Wards() {
      return $"{Ward<int>.Kind()} {Ward<string>.Kind()} {Ward<Patient>.Kind()} " +
             new Ward<int>().Bed(2);
    }

    public static string Greet(Staff<int> staff) => staff.Greet(1);

    public static void DropBandages() {
      for (int i = 0; i < 100; i++) new Bandage { size = 3 };
    }

    public static string Failure(Action action) {
      try {
        action();
        return "none";
      } catch (Exception error) {
        return error.Message;
      }
    }
  }
}
