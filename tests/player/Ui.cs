public class DiceButton : Dice {}
