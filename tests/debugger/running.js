// Where scripts stop.
"use strict";
const assert = require("node:assert/strict");
const { test, valuesOf } = require("./game.js");

test("breakpoints, with conditions and messages", async (game) => {
  await game.start(`
    local function add(total, i)
      -- A comment. --@comment
      return total + i --@add
    end
    local total = 0
    for i = 1, 5 do
      total = add(total, i) --@loop
    end
    total = -total --@broken
    print("total " .. total) --@last
    -- The end. --@beyond`);
  await game.attach({
    comment: { condition: "i % 2 == 0" },
    loop: { logMessage: "{i} of {total + 0.5}", condition: "i < 3" },
    broken: { condition: "missing.field" },
  });
  for (const i of ["2", "4"]) {
    await game.stopped("breakpoint", "add");
    assert.equal(await game.evaluate("i"), i);
    await game.resume();
  }
  await game.stopped("breakpoint", "broken");
  assert.deepEqual(game.console.slice(0, 2), ["1 of 0.5\n", "2 of 1.5\n"]);
  assert.match(game.console[2], /breakpoint has failed.*'missing'/);

  const [last, beyond] = [game.marks.get("last"), game.marks.get("beyond")];
  const { breakpoints } = await game.ask("setBreakpoints", { source: last, breakpoints: [last, beyond] });
  assert.deepEqual(breakpoints.map((breakpoint) => breakpoint.verified), [true, false]);
  await game.resume();
  assert.deepEqual((await game.stopped("breakpoint", "last")).hitBreakpointIds, [breakpoints[0].id]);
  await game.finish();
  assert.match(game.output, /total -15/);
});

test("a breakpoint is hit after a return, a caught error and a yield", async (game) => {
  const script = `
    local function elsewhere(action, ...) action(...) end
    local resume = coroutine.wrap(function(...)
      elsewhere(pcall, elsewhere, error)
      local a = 1 --@caught
      elsewhere(coroutine.yield)
      local b = 2 --@resumed
    end)
    resume()
    resume()`;
  await game.debug(script, { caught: {}, resumed: {} });
  await game.stopped("breakpoint", "caught");
  await game.resume();
  await game.stopped("breakpoint", "resumed");
  await game.finish();
});

test("steps go into, over and out of functions, tail calls and C#", async (game) => {
  const script = `
    local function leaf(x)
      return x + 1 --@leaf
    end
    local function tail(x)
      return leaf(x) --@tail
    end
    local function callback(x)
      local y = x --@callback
      return y
    end
    local a = leaf(1) --@first
    a = tail(a) --@second
    a = T("Fixtures", "Delegates.Caller").Apply(callback, a) --@third
    pcall(error) --@fourth
    print(a) --@fifth`;
  await game.debug(script, { first: {}, callback: {} });
  await game.stopped("breakpoint", "first");
  await game.step("stepIn", "leaf");
  await game.step("stepOut", "second");
  await game.step("stepIn", "tail");
  await game.step("next", "third");
  await game.ask("next", { threadId: game.threadId });
  await game.stopped("breakpoint", "callback");
  await game.step("stepOut", "fourth");
  await game.step("next", "fifth");
  await game.finish();
});

test("coroutines have their own stacks, and a step stays in one", async (game) => {
  const script = `
    local sleeper = coroutine.create(function(dream)
      coroutine.yield() --@sleeping
    end)
    coroutine.resume(sleeper, "sheep")
    local inner = coroutine.create(function()
      coroutine.yield() --@yield
      require("zmeta").await(T("mscorlib", "System.Threading.Tasks.Task").Delay(300)) --@await
      print("awake") --@awake
    end)
    coroutine.wrap(function()
      coroutine.resume(inner) --@outer
    end)() --@main
    coroutine.resume(inner)`;
  await game.debug(script, { yield: {} });
  await game.stopped("breakpoint", "yield");
  const lines = game.stack.filter((frame) => frame.source).map((frame) => frame.line);
  assert.deepEqual(lines.slice(0, 2), ["yield", "outer"].map((mark) => game.marks.get(mark).line));
  assert.equal(game.stack.filter((frame) => frame.name === "(resumed by)").length, 2);

  const { threads } = await game.ask("threads");
  assert.equal(threads.length, 2);
  assert.match(threads[1].name, new RegExp(`^coroutine at .*main.lua:${game.marks.get("sleeping").line}$`));
  const { stackFrames } = await game.ask("stackTrace", { threadId: threads[1].id });
  assert.deepEqual(valuesOf(await game.locals(stackFrames[1])), { dream: '"sheep"' });

  await game.step("next", "await");
  await game.step("next", "awake");
  await game.finish();
});

test("a script that never returns can be attached to and paused", async (game) => {
  await game.start(`print("spinning") while not done do end --@loop`, ["--debug-port", "0"]);
  await game.printed(/spinning/);
  await game.attach();
  await game.ask("pause", { threadId: (await game.ask("threads")).threads[0].id });
  await game.stopped("pause", "loop");
  await game.evaluate("done = true");
  await game.finish();
});

test("errors stop the script where they are raised, and once", async (game) => {
  const script = `
    pcall(error, "handled")
    print(coroutine.resume(coroutine.create(function()
      error({ code = 7 }) --@table
    end)))
    T("Fixtures", "Errors.Thrower").Guard(function()
      local victim
      return victim.health --@index
    end)`;
  await game.debug(script, {}, { filters: ["uncaught"] });
  await game.stopped("exception", "table");
  assert.equal((await game.unfold((await game.locals())["(error)"])).code.value, "7");
  await game.resume();
  assert.match((await game.stopped("exception", "index")).text, /attempt to index a nil value \(local 'victim'\)/);
  await game.finish(1);
  assert.match(game.output, /local 'victim'/);
});

test("on request, so do errors that pcall catches, exceptions and overflows", async (game) => {
  const script = `
    local thrower = T("Fixtures", "Errors.Thrower")(false)
    pcall(function() return thrower.Broken end) --@getter
    local function recurse(n) return 1 + recurse(n + 1) end --@recursion
    print(pcall(recurse, 1))`;
  await game.debug(script, {}, { filters: ["all"] });
  assert.match((await game.stopped("exception", "getter")).text, /from a getter/);
  assert.equal(game.stack[0].name, "[C#] Errors.Thrower.Broken");
  await game.resume();
  assert.match((await game.stopped("exception", "recursion")).text, /stack overflow/);
  assert.equal(game.stack.at(-1).name, "(more frames)");
  await game.finish();
  assert.match(game.output, /false\t.*stack overflow/);
});

test("a script's own hook and the debugger both work", async (game) => {
  const script = `
    local lines = 0
    debug.sethook(function() lines = lines + 1 end, "l")
    local a = 1 --@hooked
    debug.sethook()
    print("lines " .. lines) --@unhooked`;
  await game.debug(script, { hooked: {}, unhooked: {} });
  await game.stopped("breakpoint", "hooked");
  await game.resume();
  await game.stopped("breakpoint", "unhooked");
  await game.finish();
  assert.match(game.output, /lines 2\n/);
});

test("a condition or a logpoint that is a statement fails, and changes nothing", async (game) => {
  const script = `
    local hp = 10
    print("first", hp) --@condition
    print("second", hp) --@log`;
  await game.debug(script, { condition: { condition: "hp = 3" }, log: { logMessage: "{hp = 4}" } });
  await game.stopped("breakpoint", "condition");
  await game.resume();
  await game.stopped("breakpoint", "log");
  assert.match(game.console.join(""), /'hp = 3' is not an expression.*'hp = 4' is not an expression/s);
  await game.finish();
  assert.match(game.output, /first\t10\nsecond\t10\n/);
});
