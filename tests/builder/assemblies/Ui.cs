// Built twice: as it is, and EDITED.

using System.Collections.Generic;
using Core;
using ZLua;

namespace Ui {
  public class Button : Entity {
#if EDITED
    public void Added() {}
#endif
    public new int Reset;
    public override string Name => null;
    public new int Size => 0;
    public new void Tag() {}
    public override void Move(int x) {}
    public void Move(string to) {}
    public override void Damage(int amount) {}
    [LuaAlias("mend")]
    public override void Repair() {}
  }

  public class Menu : Lists<int> {
    public override void Put(List<int> item) {}
    public void Put(List<string> item) {}
    public override U Convert<U>(List<int> item) => null;
  }

  public interface IMenu : IStore<string> {
    void Open();
  }

  public class Label {
    public void Show(string text) {}
    public void Attach(Entity owner) {}
  }
}
