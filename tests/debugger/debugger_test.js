#!/usr/bin/env node
// Drives the debugger of zmeta-player with Microsoft's test client for debug adapters.
"use strict";
require("./running.js");
require("./inspecting.js");
require("./lifetime.js");
require("./other_tools.js");
// These do not depend on the dialect.
if (process.env.ZMETA_TEST_DIALECT === "zlua") {
  require("./sources.js");
  require("./bad_clients.js");
  require("./extension.js");
}
