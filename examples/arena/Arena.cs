// A small game. Nothing in it knows about Lua: its public API is what scripts get.
using System;
using System.Collections.Generic;

namespace Arena {
  public enum Side { Heroes, Monsters }

  public struct Cell {
    public int x, y;

    public Cell(int x, int y) {
      this.x = x;
      this.y = y;
    }

    public int StepsTo(Cell other) => Math.Max(Math.Abs(other.x - x), Math.Abs(other.y - y));
    public Cell Toward(Cell other) => new Cell(Math.Sign(other.x - x), Math.Sign(other.y - y));
    public static Cell operator +(Cell a, Cell b) => new Cell(a.x + b.x, a.y + b.y);
    public override string ToString() => $"({x}, {y})";
  }

  public class Fighter {
    public Cell Position;

    public Fighter(string name, Side side, int health, int strength = 2) {
      Name = name;
      Side = side;
      Health = health;
      Strength = strength;
    }

    public event Action<Fighter, Fighter> Fell;

    public string Name { get; }
    public Side Side { get; }
    public int Strength { get; }
    public int Health { get; private set; }
    public virtual int Reach => 1;

    public void Strike(Fighter target) {
      if (Position.StepsTo(target.Position) > Reach)
        throw new InvalidOperationException($"{target.Name} is out of reach");
      target.Health -= Strength;
      if (target.Health <= 0)
        target.Fell?.Invoke(target, this);
    }
  }

  public class Archer : Fighter {
    public Archer(string name, Side side) : base(name, side, health: 5, strength: 3) {}

    public override int Reach => 4;
  }

  public class Battle {
    public List<Fighter> Fighters { get; } = new List<Fighter>();

    public void Add(Fighter fighter, int x, int y) => Add(fighter, new Cell(x, y));

    public void Add(Fighter fighter, Cell position) {
      fighter.Position = position;
      Fighters.Add(fighter);
    }

    public bool TryFindEnemy(Fighter seeker, out Fighter nearest) {
      nearest = null;
      foreach (Fighter other in Fighters) {
        if (other.Side == seeker.Side || other.Health <= 0)
          continue;
        int steps = seeker.Position.StepsTo(other.Position);
        if (nearest == null || steps < seeker.Position.StepsTo(nearest.Position))
          nearest = other;
      }
      return nearest != null;
    }

    // Gives every living fighter a turn, round after round, until `play` returns false.
    public int Run(Func<Fighter, bool> play) {
      for (int round = 1;; round++) {
        foreach (Fighter fighter in Fighters) {
          if (fighter.Health > 0 && !play(fighter))
            return round;
        }
      }
    }
  }
}
