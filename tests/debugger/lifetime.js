// Starting and stopping the debugger, and states that come and go.
"use strict";
const assert = require("node:assert/strict");
const { on, once } = require("node:events");
const fs = require("node:fs");
const { test } = require("./game.js");

// The addresses at which any socket listens on that port, in the kernel's notation.
const listenersOn = (port) =>
  ["/proc/net/tcp", "/proc/net/tcp6"]
    .filter(fs.existsSync)
    .flatMap((table) => fs.readFileSync(table, "utf8").split("\n"))
    .map((row) => /^ *\d+: (\w+):(\w+) \S+ 0A /.exec(row))
    .filter((row) => row && parseInt(row[2], 16) === port)
    .map((row) => row[1]);

test("a script starts and stops it, on loopback alone", async (game) => {
  const script = `
    local zmeta = require "zmeta"
    print(pcall(zmeta.start_debugger, 70000))
    local port = zmeta.start_debugger(0, 0.01)
    print(pcall(zmeta.start_debugger, port % 65535 + 1))
    print("listens at 127.0.0.1:" .. port)
    zmeta.start_debugger(port, math.huge)
    zmeta.stop_debugger() --@stop
    print("closed") --@unseen
    io.read()
    print("reopened", zmeta.start_debugger(port) == port)`;
  await game.start(script, []);
  assert.match(game.output, /false\t.*from 0 to 65535.*\nfalse\t.*listening on port \d+ already/);
  assert.deepEqual(listenersOn(game.port), ["0100007F"]);
  await game.attach({ stop: {}, unseen: {} });
  await game.stopped("breakpoint", "stop");
  await Promise.all([game.client.waitForEvent("terminated"), game.resume(), game.printed(/closed/)]);
  assert.deepEqual(listenersOn(game.port), []);
  game.process.stdin.end();
  await game.ends();
  assert.match(game.output, /reopened\ttrue/);
});

test("an idle game answers, pauses, and takes one client after another", async (game) => {
  await game.start(`gold = { amount = 5 } idle() print("idle")`, ["--debug-port", "0"]);
  await game.printed(/idle/);
  await game.attach();
  const gold = await game.ask("evaluate", { expression: "gold" });
  assert.equal((await game.unfold(gold)).amount.value, "5");
  await assert.rejects(game.ask("next", { threadId: 1 }), /not stopped/);
  await game.ask("pause", { threadId: 1 });
  await game.stopped("pause");
  assert.match(game.frame.name, /Tick/);
  assert.ok((await game.unfold(await game.scope("Globals"))).gold);
  await Promise.all([game.ask("disconnect"), once(game.socket, "close")]);

  await game.attach();
  await assert.rejects(game.unfold(gold), /gone/);
  await game.evaluate("quit()", null);
  await game.ends();
});

test("C# starts it, and a client stays as states start, restart and are disposed of", async (game) => {
  game.write("Lua/level.lua.txt", `local name = "level"\nreturn name --@level\n`);
  const script = `
    local folder = ...
    local Domain = T("ZLua", "ZLua.LuaAppDomain")
    Domain.PlanDirectory = os.getenv("ZMETA_TEST_PLANS")
    local function loader(name) return assert(io.open(folder .. "/Lua/" .. name .. ".lua.txt")):read("a") end
    Domain.Initialize(loader)
    print("listens at 127.0.0.1:" .. Domain.StartDebugger(0, 0))
    Domain.StartDebugger(0, math.huge)
    io.read()
    Domain.DoString("require 'level'")
    Domain.Reset(loader)
    Domain.DoString("require 'level'; print('outlived')")
    local env = T("ZLua", "XLua.LuaEnv")()
    env:Dispose()
    Domain.StopDebugger()`;
  await game.start(script, []);
  await game.attach({ level: {} });
  const threadEvents = on(game.client, "thread");
  game.process.stdin.end();
  await game.stopped("breakpoint", "level");
  const first = game.threadId;
  assert.equal(game.stack.at(-1).name, "[C#]");
  await game.resume();
  await game.stopped("breakpoint", "level");
  assert.deepEqual((await game.ask("threads")).threads, [{ id: game.threadId, name: "Lua state 2" }]);
  await game.evaluate(`CSharp.ZLua["ZLua.LuaAppDomain"].Shutdown()`);
  assert.equal(await game.evaluate("name"), '"level"');
  await game.finish();
  assert.match(game.output, /outlived/);
  const exits = [];
  for await (const [{ body }] of threadEvents) {
    if (body.reason === "exited" && exits.push(body.threadId) === 3) break;
  }
  assert.deepEqual(exits.slice(0, 2), [first, game.threadId]);
});

test("of two open states, each stops, and neither within the other's evaluation", async (game) => {
  game.write("mod.lua", `return 1 --@mod\n`);
  const script = `
    local Domain = T("ZLua", "ZLua.LuaAppDomain")
    Domain.PlanDirectory = os.getenv("ZMETA_TEST_PLANS")
    Domain.Initialize(function() return "return 1" end)
    local function run() Domain.DoString("package.loaded.mod = nil; require 'mod'") end
    run() --@host
    Domain.Shutdown()`;
  await game.debug(script, { host: {}, mod: {} });
  await game.stopped("breakpoint", "host");
  const host = game.threadId;
  await game.evaluate("run()");
  await game.resume();
  await game.stopped("breakpoint", "mod");
  assert.deepEqual((await game.ask("threads")).threads.map((thread) => thread.id), [host, game.threadId]);
  await game.finish();
});
