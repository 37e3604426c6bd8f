// A test double for the Test Framework's runtime assembly, on the same terms as UnityEngine.cs.
using System;

namespace UnityEngine.TestTools {

  [AttributeUsage(AttributeTargets.Method)]
  public class UnityTestAttribute : Attribute {}

}
