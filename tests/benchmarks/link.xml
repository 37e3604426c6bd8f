<!-- Scripts use these, and the linker cannot see what a script needs. -->
<linker>
  <assembly fullname="ZLua" preserve="all"/>
  <assembly fullname="Bench" preserve="all"/>
  <assembly fullname="Cold" preserve="all"/>
  <assembly fullname="Frame" preserve="all"/>
  <assembly fullname="Host" preserve="all"/>
  <assembly fullname="Play" preserve="all"/>
  <assembly fullname="mscorlib" preserve="all"/>
</linker>
