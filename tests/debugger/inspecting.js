// What a stopped script shows.
"use strict";
const assert = require("node:assert/strict");
const { setTimeout } = require("node:timers/promises");
const { test, valuesOf } = require("./game.js");

test("locals, upvalues, globals and evaluation", async (game) => {
  const script = `
    local shared, hidden = 10, "outer"
    score = 3
    local function play(level, ...)
      local name, flag, none = "first", false, nil
      local name = "second"
      print("now", level, shared, score) --@stop
    end
    play(1.5, "a", "b")
    print("kept", kept())`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  const { "...": varargs, ...locals } = await game.locals();
  assert.deepEqual(valuesOf(locals), { level: "1.5", name: '"second"', flag: "false", none: "nil" });
  assert.deepEqual(valuesOf(await game.unfold(varargs)), { "[1]": '"a"', "[2]": '"b"' });
  const upvalues = await game.scope("Upvalues");
  assert.deepEqual(valuesOf(await game.unfold(upvalues)), { shared: "10" });
  assert.equal((await game.unfold(await game.scope("Globals"))).score.value, "3");

  assert.equal(await game.evaluate("level + shared + score, none, ..."), '14.5, nil, "a", "b"');
  assert.equal(await game.evaluate("hidden", game.stack[1]), '"outer"');
  await assert.rejects(game.evaluate("1 +"), /\(evaluation\):1:/);
  await assert.rejects(game.evaluate("error({})"), /table: /);
  await assert.rejects(game.evaluate("coroutine.yield()"), /cannot wait/);
  await game.evaluate("play(0)", game.stack[1]); // It passes the breakpoint.
  await game.evaluate("level, score = 2, 4; function kept() return level end");
  assert.equal((await game.ask("setVariable", { ...upvalues, name: "shared", value: "level * 10" })).value, "20");
  await game.finish();
  assert.match(game.output, /now\t2\t20\t4\nkept\t2\n/);
});

test("any string and any table can be shown, whatever the script has done to Lua", async (game) => {
  const script = `
    local bytes, long = "é\\xff\\0\\n", ("é"):rep(1000000)
    local list, map = {}, {}
    for i = 1, 200000 do list[i] = i end
    for i = 1, 1500 do map["k" .. i] = i end
    list.name = "numbers"
    local function refuse() print("a metamethod ran") end
    local odd = setmetatable({ ["\\xc3"] = 1, [2.5] = 2 }, { __index = refuse, __pairs = refuse, __tostring = refuse, __len = refuse })
    odd.self = odd
    getmetatable("").__index, string.format, debug, table, next, pcall = nil
    return --@stop`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  const locals = await game.locals();
  assert.equal(locals.bytes.value, '"é\\xFF\\x00\\n"');
  assert.equal(locals.long.value, `"${"é".repeat(250)}"... (2000000 bytes)`);

  assert.equal(locals.list.indexedVariables, 200000);
  const page = await game.unfold(locals.list, { filter: "indexed", start: 199998, count: 100 });
  assert.deepEqual(valuesOf(page), { "[199999]": "199999", "[200000]": "200000" });
  assert.deepEqual(valuesOf(await game.unfold(locals.list, { filter: "named" })), { name: '"numbers"' });
  assert.equal((await game.unfold((await game.unfold(locals.list))["(more elements)"]))["[1001]"].value, "1001");
  const { "(more keys)": more, ...first } = await game.unfold(locals.map);
  assert.equal(Object.keys(first).length, 1000);
  assert.equal(Object.keys({ ...first, ...(await game.unfold(more)) }).length, 1500);

  const odd = await game.unfold(locals.odd);
  assert.deepEqual(Object.keys(odd).sort(), ["(metatable)", '["\\xC3"]', "[2.5]", "self"]);
  assert.equal(odd.self.value, locals.odd.value);
  await game.ask("setVariable", { ...locals.odd, name: "[2.5]", value: "9" });
  assert.equal(await game.evaluate("odd[2.5]"), "9");
  await game.finish();
  assert.doesNotMatch(game.output, /a metamethod ran/);
});

test("C# objects, structs, arrays, collections and statics unfold", async (game) => {
  const script = `
    local Account = T("Fixtures", "Members.Account")
    local account, body = Account("Zoë", 21), T("Fixtures", "Copies.Body")()
    local thrower = T("Fixtures", "Errors.Thrower")(false)
    local suit = T("Fixtures", "Enums.Suit").Spades
    account.partner = Account("Max")
    print("balance " .. account.balance) --@stop`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  const locals = await game.locals();
  const load = async (lazy) => {
    assert.deepEqual([lazy.presentationHint.lazy, lazy.value], [true, ""]);
    const loaded = Object.values(await game.unfold(lazy));
    assert.equal(loaded.length, 1);
    return loaded[0];
  };
  assert.equal(locals.suit.value, process.env.ZMETA_TEST_DIALECT === "xlua" ? "Spades" : "10");

  assert.equal(locals.account.value, "Members.Account");
  const account = await game.unfold(locals.account);
  assert.deepEqual([account.owner.value, account.balance.value, account.Reset], ['"Zoë"', "21", undefined]);
  assert.equal((await game.unfold(account.partner)).owner.value, '"Max"');
  await game.ask("setVariable", { ...locals.account, name: "balance", value: "50" });
  await assert.rejects(game.ask("setVariable", { ...locals.account, name: "number", value: "1" }), /cannot be set/);
  await assert.rejects(game.ask("setVariable", { ...locals.account, name: "balance", value: "{}" }), /expected/);
  // The getter runs only now, and so sees the new balance.
  assert.equal((await load(account.Doubled)).value, "100");
  assert.match((await load((await game.unfold(locals.thrower)).Broken)).value, /^<.*from a getter.*>$/);
  for (const owner of [account["(static members)"], locals.Account]) {
    const statics = await game.unfold(owner);
    assert.deepEqual([statics.Limit.value, statics.Bank.value], ["500", '"First"']);
    assert.equal((await load(statics.Year)).value, "1999");
  }

  const body = await game.unfold(locals.body);
  const { Start: start } = await game.unfold(body.Path);
  assert.equal(start.value, "Copies.Point {x = 0.0, y = 0.0}");
  assert.equal((await game.unfold(start)).x.value, "0.0");
  await assert.rejects(game.ask("setVariable", { ...start, name: "x", value: "1" }), /cannot be set/);
  const corners = await load(body.Corners);
  assert.equal(corners.value, "Copies.Point[] (1)");
  assert.deepEqual(valuesOf(await game.unfold(corners)), { "[0]": start.value });
  const trail = await game.unfold(await load(body.Trail));
  assert.deepEqual(valuesOf(await game.unfold(trail["(elements)"])), { "[0]": start.value });
  await game.finish();
  assert.match(game.output, /balance 50/);
});

test("the stack names the C# between Lua's frames", async (game) => {
  const script = `
    local Caller = T("Fixtures", "Delegates.Caller")
    local caller = Caller()
    caller.stored = function(x)
      return x --@stop
    end
    local function outer() caller:CallStored(1) end
    Caller.Run(function() outer() end)`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  assert.deepEqual(game.stack.map((frame) => frame.name), [
    "function at line 4",
    "[C#] Delegates.Caller.CallStored",
    "outer",
    "function at line 8",
    "[C#] Delegates.Caller.Run",
    "main chunk",
  ]);
  const part = await game.ask("stackTrace", { threadId: game.threadId, startFrame: 1, levels: 2 });
  assert.deepEqual(part, { stackFrames: game.stack.slice(1, 3), totalFrames: 6 });
  await game.finish();
});

test("C#'s collector runs while a script is stopped", async (game) => {
  const script = `
    local Collector = T("Probe", "Probe.Collector")
    local account = T("Fixtures", "Members.Account")("Zoë")
    Collector.Start()
    T("Fixtures", "Delegates.Caller").Run(function()
      return account, Collector --@stop
    end)`;
  await game.debug(script, { stop: {} });
  await game.stopped("breakpoint", "stop");
  // If the collector had to wait for the stopped thread, each evaluation would let one round end.
  for (let before = Infinity, rounds = 0; rounds < before + 5; await setTimeout(200)) {
    [before, rounds] = [rounds || Infinity, Number(await game.evaluate("Collector.Rounds"))];
  }
  assert.equal(await game.evaluate("account.owner"), '"Zoë"');
  await game.finish();
});
