public class DiceButton : Dice
{
}
