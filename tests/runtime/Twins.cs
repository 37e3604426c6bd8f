// Overloads that some type arguments make alike. Every method is public, and none is generic.
using System.Collections.Generic;

public class One<T> {
  public void Take(T value) {}
  public void Take(int value) {}
  public void Take(ref T value) {}
  public void Take(ref int value) {}
  public void Take(List<T> values) {}
  public void Take(List<int> values) {}
}

public class Two<TFirst, TSecond> {
  public void Take(TFirst value) {}
  public void Take(TSecond value) {}
  public void Take(int value) {}
  public void Take(List<TFirst> values) {}
}
