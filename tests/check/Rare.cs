// What rare_rules_test.sh calls.
using System.Collections.Generic;

public struct Spot {
  public int X;
  public Spot(int x) => X = x;
}

public struct Label {
  public static implicit operator Label(string text) => new Label();
}

public struct Labels {
  public static implicit operator Labels(Label[] all) => new Labels();
}

public struct Meters {
  public int Whole;
  public static implicit operator Meters(Feet feet) => new Meters();
  public static Meters operator +(Meters a, Meters b) => a;
}

public struct Feet {
  public static Feet operator +(Meters a, Feet b) => b;
}

// Its fields lead to ever more and ever larger types.
public class Tree<T> {
  public Tree<T[]> A;
  public Tree<List<T>> B;
  public Tree<Stack<T>> C;
  public Tree<Queue<T>> D;
  public Tree<HashSet<T>> E;
  public Tree<LinkedList<T>> F;
  public Tree<Tree<T>> G;
  public Tree<IList<T>> H;
  public Tree<ISet<T>> I;
  public Tree<ICollection<T>> J;
  public Label Name;
}

public class Calls {
  public static Spot? Nowhere => null;
  public static Meters Near => new Meters();
  public static Feet Far => new Feet();

  public static void Log(object value) {}
  public static void Log(string text) {}
  public static void Tag(Labels labels) {}
  public static void Plant(Tree<int> tree) {}
  public static int Seven() => 7;
  public T Echo<T>(T value) => value;
}
