<?xml version="1.0" encoding="utf-8"?>
<ZLuaExtensions version="1">
  <Assembly name="Shapes">
    <Type fullName="Shapes.IShape">
      <Extension assembly="Shapes" fullName="Shapes.Point"/>
      <Extension assembly="Game" fullName="Game.Drawing"/>
    </Type>
  </Assembly>
</ZLuaExtensions>
