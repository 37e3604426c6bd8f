// A player that runs one script, and a client that is attached to it.
"use strict";
const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { on, once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const path = require("node:path");
const nodeTest = require("node:test");
const { DebugClient } = require(path.resolve(process.env.ZMETA_TEST_DEBUG_CLIENT));

const dialect = process.env.ZMETA_TEST_DIALECT;

// `T` finds a type in either dialect. `idle` keeps the player ticking, with no Lua to run, until `quit`.
const PRELUDE = `
  function T(assembly, name) return xlua and xlua.import_type(name) or CSharp[assembly][name] end
  function idle()
    local waiter = coroutine.create(require("zmeta").await)
    assert(coroutine.resume(waiter, T("mscorlib", "System.Threading.Tasks.Task").Delay(100000)))
    function quit() coroutine.close(waiter) end
  end
  if io then io.stdout:setvbuf("no") end`;

class Game {
  constructor() {
    this.folder = fs.mkdtempSync(path.join(process.env.TEST_TMPDIR, "Zoë's game "));
    this.marks = new Map();
    this.output = "";
    this.sockets = [];
  }

  // A line that ends in `--@name` can then be found by that name.
  write(name, text) {
    const file = path.join(this.folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text);
    text.split("\n").forEach((line, index) => {
      const mark = /--@(\w+)/.exec(line);
      if (mark) this.marks.set(mark[1], { path: file, line: index + 1 });
    });
    return file;
  }

  play(script, options) {
    const plans = ["--plans", process.env.ZMETA_TEST_PLANS, "--dialect", dialect];
    const words = ["play", ...plans, ...options, "-e", PRELUDE, this.write("main.lua", script), this.folder];
    this.launch("tests/conformance/host.sh", words);
  }

  launch(...command) {
    this.process = spawn(...command);
    this.closed = once(this.process, "close");
    for (const stream of [this.process.stdout, this.process.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        this.output += text;
        this.process.emit("printed");
      });
    }
  }

  async start(script, options = ["--debug-port", "0", "--debug-wait"]) {
    this.play(script, options);
    await this.learnPort();
  }

  async learnPort() {
    this.port = Number((await this.printed(/listens at 127\.0\.0\.1:(\d+)\n/))[1]);
  }

  async printed(pattern) {
    while (!pattern.test(this.output)) await this.unlessEnded(once(this.process, "printed"));
    return pattern.exec(this.output);
  }

  unlessEnded(promise) {
    return Promise.race([promise, this.closed.then(() => assert.fail(`the player has ended:\n${this.output}`))]);
  }

  async ends(status = 0) {
    assert.equal((await this.closed)[0], status, this.output);
  }

  async connectSocket() {
    const socket = net.connect(this.port, "127.0.0.1").on("error", () => {});
    this.sockets.push(socket);
    await once(socket, "connect");
    return socket;
  }

  // `breakpoints` has the names of marks, each with its further settings.
  async attach(breakpoints = {}, { filters = [], sourceRoots = [this.folder] } = {}) {
    this.client = new DebugClient("", "", "zmeta");
    this.socket = await this.connectSocket();
    this.client.connect(this.socket, this.socket);
    this.stops = on(this.client, "stopped");
    this.console = [];
    this.client.on("output", (event) => this.console.push(event.body.output));
    await Promise.all([this.client.waitForEvent("initialized"), this.client.initializeRequest()]);
    await this.ask("attach", { sourceRoots });
    await this.setBreakpoints(breakpoints);
    await this.ask("setExceptionBreakpoints", { filters });
    await this.ask("configurationDone");
  }

  async debug(script, ...attaching) {
    await this.start(script);
    await this.attach(...attaching);
  }

  async ask(command, parameters) {
    return (await this.unlessEnded(this.client.send(command, parameters))).body;
  }

  async setBreakpoints(breakpoints) {
    const byFile = new Map();
    for (const [mark, settings] of Object.entries(breakpoints)) {
      const { path: file, line } = this.marks.get(mark);
      byFile.set(file, [...(byFile.get(file) ?? []), { line, ...settings }]);
    }
    for (const [file, list] of byFile) await this.ask("setBreakpoints", { source: { path: file }, breakpoints: list });
  }

  // Waits for the next stop, and checks where its innermost Lua frame is.
  async stopped(reason, mark) {
    const { body } = (await this.unlessEnded(this.stops.next())).value[0];
    this.threadId = body.threadId;
    this.stack = (await this.ask("stackTrace", { threadId: this.threadId })).stackFrames;
    this.frame = this.stack.find((frame) => frame.source) ?? this.stack[0];
    const place = { path: this.frame.source?.path, line: this.frame.line };
    assert.deepEqual([body.reason, place], [reason, mark ? this.marks.get(mark) : place]);
    return body;
  }

  resume() {
    return this.ask("continue", { threadId: this.threadId });
  }

  async step(command, mark) {
    await this.ask(command, { threadId: this.threadId });
    await this.stopped("step", mark);
  }

  async finish(status) {
    await this.resume();
    await this.ends(status);
  }

  async evaluate(expression, frame = this.frame) {
    return (await this.ask("evaluate", { expression, frameId: frame?.id, context: "repl" })).result;
  }

  // The variables by their names.
  async unfold({ variablesReference }, paging = {}) {
    const { variables } = await this.ask("variables", { variablesReference, ...paging });
    return Object.fromEntries(variables.map((variable) => [variable.name, variable]));
  }

  async scope(name, frame = this.frame) {
    return (await this.ask("scopes", { frameId: frame.id })).scopes.find((scope) => scope.name === name);
  }

  async locals(frame) {
    return this.unfold(await this.scope("Locals", frame));
  }

  // A player that a failed case leaves behind ends at the timeout of host.sh.
  leave() {
    for (const stream of [...this.sockets, ...(this.process?.stdio ?? [])]) stream.destroy();
    this.process?.unref();
  }
}

exports.test = (name, body) =>
  nodeTest(name, { timeout: process.env.ZMETA_TEST_PORT ? 900_000 : 90_000 }, async (context) => {
    const game = new Game();
    context.after(() => game.leave());
    await body(game);
  });

exports.valuesOf = (variables) =>
  Object.fromEntries(Object.entries(variables).map(([name, variable]) => [name, variable.value]));
