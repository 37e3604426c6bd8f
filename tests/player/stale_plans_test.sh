#!/usr/bin/env bash
# Plans that do not match the assemblies that run: stale ones, mixed ones and stripped Players.
# shellcheck source=tests/player/expect.sh
source tests/player/expect.sh
built=$root/tests/player

# roll PLANS CORE_VARIANT CALL
roll() { player --plans "$1" -r "$built/$2" -r "$built/ui" -e "print(CSharp.$3)"; }

for variant in original edited; do
  plan "$built/ui/Ui.dll" -r "$built/$variant" -o "$variant"
  expect 0 int roll "$variant" "$variant" 'Ui.DiceButton.Roll(1)'
done

# The assembly has changed, either way round.
expect 1 '' roll original edited 'Core.Dice.Roll(1)'
says 'Core.zmeta is stale' 'another build of Core' 'zmeta build'
expect 1 '' roll edited original 'Core.Dice.Roll(1)'
says 'Core.zmeta is stale'

# Only its dependency has.
expect 1 '' roll original edited 'Ui.DiceButton'
says 'Ui.zmeta is stale' 'another build of Core' 'zmeta build'

# A refusal is repeated, and leaves the other plans usable.
expect 0 $'false\tfalse\t2' player --plans original -r "$built/edited" -e '
  local function dice() return CSharp.Core.Dice end
  print(pcall(dice), pcall(dice), CSharp.mscorlib["System.Math"].Max(1, 2))'

# Plans of two builds in one folder.
cp -r edited mixed
cp original/Ui.zmeta mixed
expect 1 '' roll mixed edited 'Ui.DiceButton.Roll(1)'
says Ui.zmeta 'different builds' 'zmeta build'
cp original/catalog.zcat mixed
expect 1 '' roll mixed original 'Ui.DiceButton.Roll(1)'
says Core.zmeta 'different builds' 'zmeta build'

# The cure that the messages name works.
plan "$built/ui/Ui.dll" -r "$built/edited" -o mixed
expect 0 int roll mixed edited 'Ui.DiceButton.Roll(1)'

rm mixed/Core.zmeta
expect 1 '' roll mixed edited 'Core.Dice'
says mixed/Core.zmeta 'No such file'

# What the Player lacks is an error, though Mono has it and another overload would take the call.
mkdir kept
cp "$built/stripped/Core.dll" /usr/lib/mono/4.5/mscorlib.dll kept
plan "$built/original/Core.dll" --stripped kept -o player
expect 1 '' roll player original 'Core.Dice.Roll(1)'
says 'Dice.Roll(System.Int32)' stripped link.xml
expect 0 long roll player original 'Core.Dice.Roll(1 << 40)'
expect 0 object roll player original 'Core.Dice.Roll("six")'
expect 1 '' roll player original 'Core.Dice.Seed'
says Dice.Seed stripped link.xml
expect 1 '' roll player original 'Core.Unused.Run()'
says Unused stripped link.xml

finish
