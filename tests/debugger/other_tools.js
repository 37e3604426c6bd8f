// The debugger together with a sandbox, reloading and the profiler.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { setTimeout } = require("node:timers/promises");
const { test } = require("./game.js");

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
