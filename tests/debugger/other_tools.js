// The debugger together with a sandbox, reloading and the profiler.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout } = require("node:timers/promises");
const { test, valuesOf } = require("./game.js");

const DEBUG = ["--debug-port", "0", "--debug-wait"];

test("a mod can be debugged, and keeps its limits", async (game) => {
  const script = `
    local account = T("Fixtures", "Members.Account")("Zoë", 21)
    print("starts", require("zmeta").start_debugger) --@stop
    for _ = 1, 1000 do end
    print("outlived the stop")
    while true do pcall(function() while true do end end) end`;
  const limits = ["--time-limit", "2000", "--instruction-limit", "100000"];
  await game.start(script, [...DEBUG, "--sandbox", "--allow=Members.Account", "--deny=Members.Account.owner", ...limits]);
  await game.attach({ stop: {} });
  await game.stopped("breakpoint", "stop");
  const account = await game.unfold((await game.locals()).account);
  assert.equal(account.balance.value, "21");
  assert.match(account.owner.value, /does not allow/);
  await setTimeout(2100);
  assert.equal(await game.evaluate("debug, io, #('x'):rep(10000)"), "nil, nil, 10000");
  await game.finish(1);
  assert.match(game.output, /starts\tnil\noutlived the stop\n.*instruction limit/s);
});

test("a breakpoint holds in a module that is reloaded, and while the profiler runs", async (game) => {
  const shop = (price) => `return { price = function()\n  return ${price} --@price\nend }`;
  game.write("shop.lua", shop(1));
  const script = `
    package.path = ... .. "/?.lua"
    local price = require("shop").price
    print("prices", price(), price(), price())`;
  const profile = path.join(game.folder, "profile.json");
  await game.start(script, [...DEBUG, "--profile", profile]);
  await game.attach({ price: {} });
  await game.stopped("breakpoint", "price");
  game.write("shop.lua", shop(2));
  await game.evaluate(`require("zmeta").reload("shop")`);
  for (let call = 2; call <= 3; ++call) {
    await game.resume();
    await game.stopped("breakpoint", "price");
  }
  await game.finish();
  assert.match(game.output, /prices\t1\t2\t2\n/);
  assert.doesNotThrow(() => JSON.parse(fs.readFileSync(profile, "utf8")));
});

test("a frame that was running or suspended during a reload still shows its variables", async (game) => {
  game.write("ai.lua", `
    local speed = 7
    return { think = function(n)
      coroutine.yield()
      return n + speed --@think
    end }`);
  const script = `
    package.path = ... .. "/?.lua"
    local first, second = coroutine.wrap(require("ai").think), coroutine.wrap(require("ai").think)
    first(1) second(2)
    print("thoughts", first(), second())`;
  await game.debug(script, { think: { condition: "n > 0" } });
  await game.stopped("breakpoint", "think");
  await game.evaluate(`require("zmeta").reload("ai")`);
  assert.equal(await game.evaluate("n, speed"), "1, 7");
  await game.resume();
  await game.stopped("breakpoint", "think");
  assert.deepEqual(valuesOf(await game.unfold(await game.scope("Upvalues"))), { speed: "7" });
  assert.deepEqual(game.console, []);
  await game.finish();
  assert.match(game.output, /thoughts\t8\t9\n/);
});

test("a step leaves a reloaded top level for the script that has reloaded it", async (game) => {
  game.write("shop.lua", "return {} --@top");
  const script = `
    package.path = ... .. "/?.lua"
    require("shop")
    require("zmeta").reload("shop")
    print("reloaded") --@after`;
  await game.debug(script, { top: {} });
  await game.stopped("breakpoint", "top");
  await game.resume();
  await game.stopped("breakpoint", "top");
  await game.step("next", "after");
  await game.finish();
});

test("a reload from the console that takes too long is undone", async (game) => {
  const shop = (price) => `Shop = Shop or {} Shop.sold = 0 function Shop.price() return ${price} end\n`;
  game.write("shop.lua", shop(1));
  const script = `
    package.path = ... .. "/?.lua"
    require("shop")
    Shop.sold = 42
    print("ran on") --@stop`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  game.write("shop.lua", `${shop(2)} while true do end`);
  await assert.rejects(game.evaluate(`require("zmeta").reload("shop")`), /took too long/);
  assert.equal(await game.evaluate("Shop.price(), Shop.sold"), "1, 42");
  await game.finish();
});

test("an error still stops the script after the profiler has stopped", async (game) => {
  const script = `
    require("zmeta").start_profiler()
    require("zmeta").stop_profiler()
    error("late") --@raise`;
  await game.debug(script, {}, { filters: ["uncaught"] });
  await game.stopped("exception", "raise");
  await game.finish(1);
});
