// Hands what zmeta_plans.jspre downloaded to ShippedPlans.cs, once.
mergeInto(LibraryManager.library, {
  zmeta_download_size: function () {
    return Module["zmetaDownload"].bytes.length;
  },

  // Returns 0 if the bytes are not the plans, but the text of a failure.
  zmeta_download_take: function (destination) {
    var download = Module["zmetaDownload"];
    delete Module["zmetaDownload"];
    // An address above 2 GB arrives as a negative number.
    HEAPU8.set(download.bytes, destination >>> 0);
    return download.failed ? 0 : 1;
  },
});
