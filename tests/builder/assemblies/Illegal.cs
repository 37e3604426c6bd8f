using ZLua;

public class Mailbox {
  public void Post(int box, [LuaMarshalAs(LuaMarshalType.Bytes)] string letter) {}
}
