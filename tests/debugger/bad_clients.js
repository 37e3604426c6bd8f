// Whatever a client does, the game runs on.
"use strict";
const assert = require("node:assert/strict");
const { test } = require("./game.js");

const framed = (content) => `Content-Length: ${Buffer.byteLength(content)}\r\n\r\n${content}`;
const request = (command, parameters) => JSON.stringify({ type: "request", seq: 1, command, arguments: parameters });

// All that comes until the debugger closes the connection.
const readToTheEnd = (socket) =>
  new Promise((resolve) => {
    let text = "";
    socket.on("data", (bytes) => (text += bytes)).on("close", () => resolve(text));
  });

test("nonsense ends a session, even while a script is stopped", async (game) => {
  const posted = framed(request("evaluate", { expression: "print('posted')" }));
  const cases = [
    [`POST / HTTP/1.1\r\nHost: 127.0.0.1\r\n${framed(request("initialize"))}${posted}`, /must start with/],
    ["Content-Length: 99999999999999999999999\r\n\r\n", /must be a number/],
    ["Content-Length: 2000000\r\n\r\n", /must be a number/],
    ["Content-Length: -1\r\n\r\n", /must be a number/],
    [`Content-Length: ${" ".repeat(300)}`, /no end/],
    [framed("[".repeat(100000)), /too deeply/],
    [framed("{\"type\":\"\0"), /not JSON/],
    [framed("[]"), /expected an object/],
    [framed('{"type":"request","seq":"one"}'), /'seq'/],
  ];
  await game.start(`for i = 0, ${cases.length} do
    require("zmeta").start_debugger(0, math.huge)
    print("round " .. i) --@stop
    io.read()
  end`);
  for (const [round, [bytes, complaint]] of cases.entries()) {
    await game.attach({ stop: {} });
    await game.stopped("breakpoint", "stop");
    game.socket.write(bytes);
    assert.match(await readToTheEnd(game.socket), complaint);
    await game.printed(new RegExp(`round ${round}`));
    // The same as a connection's first bytes.
    const socket = await game.connectSocket();
    socket.write(bytes);
    assert.match(await readToTheEnd(socket), complaint);
    game.process.stdin.write("\n");
  }
  await game.attach({ stop: {} });
  await game.stopped("breakpoint", "stop");
  game.socket.end(posted.slice(0, -9));
  game.process.stdin.end();
  await game.ends();
  assert.doesNotMatch(game.output, /posted/);
});

test("a wrong request is refused, and a second client is turned away", async (game) => {
  await game.start("local a = 1 --@stop");
  const silent = await game.connectSocket();
  silent.write("Content-Length: 50\r\n\r\n{");
  await game.attach({ stop: {} });
  await game.stopped("breakpoint", "stop");
  const source = game.marks.get("stop");
  for (const [command, parameters, complaint] of [
    ["setBreakpoints", { source: 5 }, /'source': expected object/],
    ["setBreakpoints", { source, breakpoints: [7] }, /expected an object/],
    ["setBreakpoints", { source, breakpoints: [{ line: 1e99 }] }, /'line': expected an integer/],
    ["setExceptionBreakpoints", { filters: [{}] }, /the filters are/],
    ["attach", { sourceRoots: [1] }, /sourceRoots/],
    ["evaluate", { expression: [] }, /'expression': expected string/],
    ["scopes", { frameId: 2 ** 31 - 1 }, /gone/],
    ["variables", { variablesReference: -1 }, /expected an integer/],
    ["variables", { count: 1 }, /gone/],
    ["note_error", {}, /no request/],
    ["launch", {}, /attach/],
  ]) {
    await assert.rejects(game.ask(command, parameters), complaint);
  }
  assert.match(await readToTheEnd(await game.connectSocket()), /Another debugger is attached/);
  assert.equal(await game.evaluate("1 + 1"), "2");
  await game.finish();
});

test("a client that stops reading is dropped", async (game) => {
  const script = `local text = ("x"):rep(1 << 20) --@stop
    for i = 1, 100 do
      local a = i --@loud
    end
    print("ran on") --@later`;
  await game.debug(script, { stop: {}, loud: { logMessage: "{text}" }, later: {} });
  await game.stopped("breakpoint", "stop");
  game.socket.pause().write(framed(request("continue")));
  await game.ends();
  assert.match(game.output, /ran on/);
});

test("an endless evaluation ends, after a while or with its client", async (game) => {
  await game.debug(`print("ran on") --@stop`, { stop: {} });
  await game.stopped("breakpoint", "stop");
  const endless = "print('began') while true do pcall(function() while true do end end) end";
  await assert.rejects(game.evaluate(endless), /took too long/);
  game.client.send("evaluate", { expression: endless });
  await game.printed(/began\nbegan/);
  game.socket.destroy();
  await game.ends();
  assert.match(game.output, /ran on/);
});
