using System;
using System.IO;
using System.Runtime.InteropServices;
using System.Text;
using ZLua;
using static ZLua.LuaAppDomain;

static class PlanTests {
  // On IL2CPP a FileStream's handle is no descriptor.
  [DllImport("libc.so.6")]
  static extern int open(byte[] path, int flags);

  [DllImport("libc.so.6")]
  static extern int close(int descriptor);

  public static void ReadsAPackFromEachPlace() {
    byte[] bytes = File.ReadAllBytes(Program.Pack);
    PlanSetId = Program.SetId;
    Play(PlanPack.FromFile(Program.Pack));
    Play(PlanPack.FromBytes(bytes));
    string archive = Embed(bytes, 4100);
    Play(PlanPack.FromFile(archive, 4100));
    Check.Needs(!Check.OnWeb, "C# cannot call open(2) on the web");
    int descriptor = open(Encoding.UTF8.GetBytes(archive + "\0"), 0);
    Play(PlanPack.FromDescriptor(descriptor, 4100, bytes.Length));
    close(descriptor);
  }

  public static void CopiesOnRequest() {
    CopyPlans = true;
    Play(null);
    Check.That(!Program.IsMapped(Program.Plans), "no plan is mapped");
    string archive = Embed(File.ReadAllBytes(Program.Pack), 3);
    Play(PlanPack.FromFile(archive, 3));
    Check.That(!Program.IsMapped(archive), "the pack is not mapped");
  }

  public static void RefusesWhatIsNoPack() {
    byte[] bytes = File.ReadAllBytes(Program.Pack);
    Refuse("No such file", PlanPack.FromFile(Program.Pack + ".absent"));
    Refuse("@8: is not a zmeta pack", PlanPack.FromFile(Program.Pack, 8));
    Refuse("is cut short", PlanPack.FromFile(Program.Pack, 0, bytes.Length - 1));
    Refuse("end after the file", PlanPack.FromFile(Program.Pack, 0, bytes.Length + 1));
    if (!Check.OnWeb)  // There a pack is copied.
      Refuse("not aligned", PlanPack.FromFile(Embed(bytes, 2), 2));
    Refuse("descriptor -1", PlanPack.FromDescriptor(-1, 0, -1));
    // The header, then where the catalog lies.
    for (int i = 0; i < 28; i++) {
      bytes[i] ^= 0x10;
      Refuse("the pack in memory", PlanPack.FromBytes(bytes));
      bytes[i] ^= 0x10;
    }
    Play(PlanPack.FromBytes(bytes));
  }

  public static void RefusesOtherPlans() {
    PlanSetId = "0123456789abcdef";
    Refuse("holds the plan set " + Program.SetId, null);
    PlanDirectory = null;
    Refuse("set PlanDirectory or PlanPack", null);
  }

  static void Play(PlanPack pack) {
    LuaAppDomain.PlanPack = pack;
    Reset(Program.Load);
    GC.Collect();
    Check.Equal(3, Program.Add()(1, 1));
  }

  static void Refuse(string reason, PlanPack pack) {
    Check.Throws<InvalidOperationException>(reason, () => Play(pack));
    Check.That(!IsInitialized, "Lua has not started");
  }

  // A file with the pack at that offset, and more after it.
  static string Embed(byte[] pack, int offset) {
    var bytes = new byte[offset + pack.Length + 99];
    pack.CopyTo(bytes, offset);
    string path = Path.Combine(Path.GetDirectoryName(Program.Pack), "archive" + offset);
    File.WriteAllBytes(path, bytes);
    return path;
  }
}
