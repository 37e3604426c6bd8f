// From the names that games give their chunks to files.
"use strict";
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("./game.js");

const run = (chunk) => `load("return 1", [[${chunk}]])()\n`;

test("a chunk's name leads to its file", async (game) => {
  const cases = [
    ["@ui.shop", "Assets/Lua/UI/Shop.lua.txt"],
    ["@.\\Lua\\Battle\\mage.lua", "Assets/Lua/Battle/Mage.lua.txt"],
    ["=../Lua/Größe 2/été.lua", "Assets/Lua/Größe 2/été.lua"],
    ["quests", "Assets/Lua/quests/init.lua"],
    ["@codec.bytes", "Assets/Lua/codec/bytes.lua.bytes"],
    ["@util", "Assets/Lua/util.lua"],
    ["@ui/util", "Assets/Lua/UI/util.lua"],
    ["@Twin", "Assets/Lua/Twin.lua"],
    ["@twin", "Assets/Lua/twin.lua"],
  ];
  cases.forEach(([, file], i) => game.write(file, `\uFEFFreturn 1 --@case${i}\r\n`));
  game.write("Library/util.lua", "return 1");
  game.write("ProjectSettings/ProjectVersion.txt", "");
  const script = run("@hop") + run("@other.util") + cases.map(([chunk]) => run(chunk)).join("");
  await game.debug(script, Object.fromEntries(cases.map((_, i) => [`case${i}`, {}])));
  for (const i of cases.keys()) {
    await game.stopped("breakpoint", `case${i}`);
    await game.resume();
  }
  await game.ends();
});

test("the roots decide between files of one name, and a step finds a file with no breakpoint", async (game) => {
  game.write("Old/util.lua", "return 1 --@old");
  game.write("Game/Lua/util.lua", "return 1 --@new");
  const script = `local util, text = load("return 1", "@util"), load("return (2)")
    util() --@start
    text() --@text`;
  await game.debug(script, { start: {}, old: {} }, { sourceRoots: [path.join(game.folder, "Game/Lua")] });
  await game.stopped("breakpoint", "start");
  await game.step("stepIn", "new");
  await game.step("stepOut", "text");
  await game.step("stepIn");
  assert.equal((await game.ask("source", game.frame.source)).content, "return (2)");
  await game.finish();
});

test("the client may know a file by a link, or only on another machine", async (game) => {
  await game.start(`local a = 1 --@linked\n${run("@ai.wolf")}`);
  fs.symlinkSync(game.folder, `${game.folder} link`);
  game.marks.get("linked").path = `${game.folder} link/main.lua`;
  game.marks.set("remote", { path: "c:\\Game\\Lua\\AI\\Wolf.lua.txt", line: 1 });
  await game.attach({ linked: {}, remote: {} }, { sourceRoots: [game.folder, path.join(game.folder, "Lau")] });
  assert.equal(game.console.length, 2);
  assert.match(game.console[0], /sourceRoots.*Lau', but the game finds no such folder/);
  assert.match(game.console[1], /no file '.*Wolf\.lua\.txt'/);
  await game.stopped("breakpoint", "linked");
  await game.resume();
  await game.stopped("breakpoint", "remote");
  await game.finish();
});
