<?xml version="1.0"?>
<linker>
  <assembly fullname="Game">
    <type fullname="Game.Dice">
      <method signature="System.Int32 Range(System.Int32,System.Int32)" />
    </type>
    <type fullname="Game.Tag">
      <method signature="Game.Tag op_Implicit(System.String)" />
    </type>
    <type fullname="Game.Unit">
      <field name="Position" />
      <method name="Cells" />
      <method name="set_Secret" />
      <method signature="Game.Vector[] get_Path()" />
      <method signature="System.Boolean TryFind(Game.Unit&amp;,System.String)" />
      <method signature="System.Int32 Count(System.Collections.Generic.Dictionary`2&lt;System.String,Game.Unit/Stats[]>)" />
      <method signature="System.String Label(Game.Tag)" />
      <method signature="System.Void .ctor(System.String)" />
      <method signature="System.Void Die()" />
      <method signature="System.Void Move(Game.Vector)" />
      <method signature="System.Void add_Died(System.Action`1&lt;Game.Unit>)" />
      <method signature="T First(T[])" />
    </type>
    <type fullname="Game.Unit/Stats">
      <field name="Level" />
      <method signature="System.Void .ctor()" />
    </type>
    <type fullname="Game.UnitExtensions">
      <method signature="System.String Greet(Game.Unit)" />
    </type>
    <type fullname="Game.Vector">
      <field name="x" />
      <method signature="Game.Vector op_Addition(Game.Vector,Game.Vector)" />
      <method signature="System.Single Length()" />
      <method signature="System.Void .ctor(System.Single,System.Single)" />
    </type>
  </assembly>
  <assembly fullname="mscorlib">
    <type fullname="System.Action`1">
      <method signature="System.Void Invoke(T)" />
    </type>
    <type fullname="System.Collections.Generic.Dictionary`2">
      <method signature="System.Int32 get_Count()" />
      <method signature="System.Void .ctor()" />
    </type>
    <type fullname="System.Int32" preserve="nothing" />
    <type fullname="System.String" preserve="nothing" />
  </assembly>
</linker>
