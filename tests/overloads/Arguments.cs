// The types of the generated calls' arguments, other than the built-in ones.

public interface IPet {}
public class Animal {}
public class Dog : Animal, IPet {}
public class Puppy : Dog {}
public class Wolf : Animal {}

public interface IPlace {}
public struct Point : IPlace {}
public struct Size {}

public enum Color { Red, Green, Blue }
[System.Flags]
public enum Layer : byte { Ground = 1, Water = 2, Sky = 128 }
