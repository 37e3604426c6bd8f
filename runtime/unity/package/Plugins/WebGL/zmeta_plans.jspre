// Downloads the plans, and holds the Player back until they are there, because C# cannot wait for
// a download. The outcome, which is the plans or the text of a failure, is left for
// zmeta_plans.jslib. A failure lets the Player start, and C# then reports it.
(Module["preRun"] = Module["preRun"] || []).push(function () {
  var url = Module["streamingAssetsUrl"] + "/zmeta-plans.resource";
  Module["addRunDependency"](url);
  // The name is the same for every build, so the browser must ask whether its copy is current.
  fetch(url, { cache: "no-cache" })
    .then(function (response) {
      if (!response.ok) throw new Error("HTTP status " + response.status);
      return response.arrayBuffer();
    })
    .then(
      function (buffer) {
        return { failed: false, bytes: new Uint8Array(buffer) };
      },
      function (error) {
        return { failed: true, bytes: new TextEncoder().encode(url + ": " + error.message) };
      })
    .then(function (download) {
      Module["zmetaDownload"] = download;
      Module["removeRunDependency"](url);
    });
});
