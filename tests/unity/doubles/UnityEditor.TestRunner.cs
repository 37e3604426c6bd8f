// A test double for the Test Framework's Editor assembly. Only the real Editor can carry out these
// instructions, so a test that yields one cannot run here.
namespace UnityEngine.TestTools {

  public class EnterPlayMode {}
  public class ExitPlayMode {}
  public class WaitForDomainReload {}

}
