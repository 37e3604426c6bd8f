<?xml version="1.0" encoding="utf-8"?>
<ZLuaAlias version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.Circle">
      <Method name="Move" signature="(Shapes.Point&amp;, System.Int32&amp;)" alias="Area"/>
    </Type>
    <Type fullName="Shapes.Shape`1">
      <Method name="Convert" alias="fill"/>
    </Type>
  </Assembly>
</ZLuaAlias>
