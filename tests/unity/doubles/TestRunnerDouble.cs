using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

// A test double for Unity's test runner. It prints "Fixture.Test: OUTCOME" for each test in an
// assembly. It knows attributes by name, so that it needs neither NUnit nor the Test Framework.
static class TestRunnerDouble {
  public static void Run(string assembly, string[] leftOut, Action nextFrame) {
    foreach (Type fixture in Assembly.Load(assembly).GetTypes()) {
      foreach (MethodInfo test in Marked(fixture, "Test").Concat(Marked(fixture, "UnityTest"))) {
        string name = $"{fixture.Name}.{test.Name}";
        string outcome = leftOut.Contains(name) ? "left out" : OutcomeOf(fixture, test, nextFrame);
        Console.WriteLine($"{name}: {outcome}");
      }
    }
  }

  static IEnumerable<MethodInfo> Marked(Type fixture, string attribute) =>
      fixture.GetMethods().Where(method => method.CustomAttributes.Any(
                                     mark => mark.AttributeType.Name == attribute + "Attribute"));

  static string OutcomeOf(Type fixture, MethodInfo test, Action nextFrame) {
    object instance = Activator.CreateInstance(fixture);
    try {
      foreach (MethodInfo setUp in Marked(fixture, "SetUp")) setUp.Invoke(instance, null);
      var frames = (IEnumerator)test.Invoke(instance, null);
      while (frames != null && frames.MoveNext()) {
        if (frames.Current != null)
          throw new NotSupportedException($"Only Unity can wait for {frames.Current}");
        nextFrame();
      }
      return "passed";
    } catch (Exception thrown) {
      Exception error = thrown.GetBaseException();
      return error.GetType().Name == "IgnoreException" ? "ignored" : $"failed: {thrown}";
    } finally {
      foreach (MethodInfo tearDown in Marked(fixture, "TearDown")) tearDown.Invoke(instance, null);
    }
  }
}
