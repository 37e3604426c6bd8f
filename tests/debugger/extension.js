// Runs the extension for VS Code against a test double of its API.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const { createRequire } = require("node:module");
const path = require("node:path");
const vm = require("node:vm");
const { test } = require("./game.js");

function activateOnDouble(workspace) {
  const registered = {};
  const register = (type, provider) => Object.assign(registered, provider, { type });
  const vscodeDouble = {
    debug: { registerDebugConfigurationProvider: register, registerDebugAdapterDescriptorFactory: register },
    workspace: { workspaceFolders: [{ uri: { fsPath: workspace } }] },
    DebugAdapterServer: class {
      constructor(port, host) {
        Object.assign(this, { port, host });
      }
    },
  };
  const manifest = path.resolve("runtime/devtools/vscode/package.json");
  const requireBeside = createRequire(manifest);
  const exported = {};
  const source = fs.readFileSync(requireBeside.resolve(require(manifest).main), "utf8");
  const load = (name) => (name === "vscode" ? vscodeDouble : requireBeside(name));
  vm.compileFunction(source, ["exports", "require"])(exported, load);
  exported.activate({ subscriptions: [] });
  return registered;
}

test("the extension's configuration reaches the game", async (game) => {
  const extension = activateOnDouble(game.folder);
  assert.equal(extension.type, "zmeta");
  const defaults = extension.resolveDebugConfiguration(undefined, {});
  assert.deepEqual([defaults.type, defaults.request, defaults.port], ["zmeta", "attach", 9977]);

  game.write("Lua/shop.lua", "return 1 --@shop");
  await game.start(`load("return 1", "@shop")() --@stop`);
  const configuration = extension.resolveDebugConfiguration(undefined, { port: game.port });
  assert.deepEqual({ ...extension.createDebugAdapterDescriptor({ configuration }) }, { port: game.port, host: "127.0.0.1" });
  await game.attach({ stop: {} }, configuration);
  await game.stopped("breakpoint", "stop");
  await game.step("stepIn", "shop");
  await game.finish();
});
