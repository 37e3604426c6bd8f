<?xml version="1.0" encoding="utf-8"?>
<XLuaLists version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.Circle">
      <LuaCallCSharp/>
      <PrivateAccessible/>
      <BlackList name="Move" signature="(TUnit)"/>
      <BlackList name=".ctor"/>
    </Type>
    <Type fullName="Shapes.Shape`1">
      <BlackList name="get_Size"/>
      <BlackList name="Area"/>
    </Type>
    <Type fullName="Shapes.Point"><Evaluated name="X"/></Type>
  </Assembly>
</XLuaLists>
