<NativeModule name="tally.core" folder="Native é\tally">
  <Source>tally*.c</Source>
  <Source only="Windows">other/windows.c</Source>
  <Source except="Windows">other/tally.c</Source>
  <IncludeFolder>include</IncludeFolder>
  <Define>TALLY_MOTTO="it's $5, déjà"</Define>
  <Library only="Windows">ws2_32</Library>
</NativeModule>
<NativeModule name="tally" open="luaopen_tally_core"/>
<NativeModule name="words" folder="Native é/tally">
  <Source>words.cc</Source>
  <Source>tally.c</Source>
  <Flag>-std=c++17</Flag>
</NativeModule>
