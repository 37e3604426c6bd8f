<!-- The tests, and the engine types that their scripts use. Only a test Player gets this file. -->
<linker>
  <assembly fullname="ZMeta.Unity.Tests" preserve="all" ignoreIfMissing="1"/>
  <assembly fullname="UnityEngine.CoreModule">
    <type fullname="UnityEngine.AsyncOperation" preserve="all"/>
    <type fullname="UnityEngine.Awaitable" preserve="all"/>
    <type fullname="UnityEngine.Awaitable/Awaiter" preserve="all"/>
    <type fullname="UnityEngine.Events.UnityAction" preserve="all"/>
    <type fullname="UnityEngine.Events.UnityEvent" preserve="all"/>
    <type fullname="UnityEngine.GameObject" preserve="all"/>
    <type fullname="UnityEngine.HideFlags" preserve="all"/>
    <type fullname="UnityEngine.Mathf" preserve="fields"/>
    <type fullname="UnityEngine.Object" preserve="all"/>
    <type fullname="UnityEngine.ResourceRequest" preserve="all"/>
    <type fullname="UnityEngine.Texture2D" preserve="all"/>
    <type fullname="UnityEngine.Transform" preserve="all"/>
    <type fullname="UnityEngine.Vector3" preserve="all"/>
  </assembly>
  <assembly fullname="mscorlib">
    <type fullname="System.Runtime.CompilerServices.ICriticalNotifyCompletion" preserve="all"/>
    <type fullname="System.Runtime.CompilerServices.INotifyCompletion" preserve="all"/>
  </assembly>
</linker>
