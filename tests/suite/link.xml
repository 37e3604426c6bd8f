<!-- Scripts may use anything in these. A case that needs more of the class library is skipped. -->
<linker>
  <assembly fullname="ZLua" preserve="all"/>
  <assembly fullname="Arena" preserve="all"/>
  <assembly fullname="Clinic" preserve="all"/>
  <assembly fullname="Farm" preserve="all"/>
  <assembly fullname="Fixtures" preserve="all"/>
  <assembly fullname="Fixtures.Core" preserve="all"/>
  <assembly fullname="Game" preserve="all"/>
  <assembly fullname="Heaps" preserve="all"/>
  <assembly fullname="Mods" preserve="all"/>
  <assembly fullname="Overloads" preserve="all"/>
  <assembly fullname="Probe" preserve="all"/>
  <assembly fullname="Unplanned" preserve="all"/>
  <assembly fullname="Unstamped" preserve="all"/>
  <assembly fullname="mscorlib" preserve="all"/>
  <assembly fullname="System" preserve="all"/>
  <assembly fullname="System.Core" preserve="all"/>
  <assembly fullname="System.Xml.Linq" preserve="all" ignoreIfMissing="1"/>

  <!-- stripped.lua needs the rest of this one to be removed. -->
  <assembly fullname="Stripped">
    <type fullname="Vase" preserve="nothing">
      <method name=".ctor"/>
    </type>
    <type fullname="Shelf" preserve="nothing">
      <method signature="System.String Put(System.Object)"/>
      <method signature="System.String Count(System.Int64)"/>
    </type>
  </assembly>
</linker>
