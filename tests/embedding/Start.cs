// The game as a plain `mono` runs it: C# starts first, and loads libzmeta.
static class Start { static void Main() => Cases.Run("PlaysTheDemo", "all.plans"); }
