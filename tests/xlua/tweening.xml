<?xml version="1.0" encoding="utf-8"?>
<XLuaLists version="1">
  <Assembly name="Farm">
    <Type fullName="Tweening.Settings"><LuaCallCSharp/></Type>
    <Type fullName="Tweening.Shortcuts">
      <LuaCallCSharp/>
      <BlackList name="DOCheat"/>
    </Type>
    <Type fullName="Tweening.Sprite">
      <BlackList name="Bytes"/>
      <BlackList name="Erased"/>
      <BlackList name="Item"/>
      <BlackList name="Load" signature="(System.String)"/>
    </Type>
    <Type fullName="Tweening.Jingle">
      <BlackList name="Stopped"/>
      <BlackList name="Tweening.IPlayable.Frame"/>
      <BlackList name="Item"/>
      <BlackList name="Stop" signature="()"/>
    </Type>
    <Type fullName="Tweening.Tween">
      <BlackList name="id"/>
      <BlackList name="Dump"/>
    </Type>
  </Assembly>
</XLuaLists>
