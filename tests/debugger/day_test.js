#!/usr/bin/env node
// Does what docs/day.md tells its reader to do, and compares what the player prints.
"use strict";
const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("./game.js");

const page = fs.readFileSync("docs/day.md", "utf8");

function install(prefix) {
  const files = {
    "bin/zmeta": "builder/cli/zmeta",
    "bin/zmeta-player": "runtime/player/zmeta-player",
    "lib/ZLua.dll": "runtime/managed/ZLua.dll",
  };
  for (const [name, built] of Object.entries(files)) fs.cpSync(built, path.join(prefix, name), { dereference: true });
  return { ...process.env, PREFIX: prefix, PATH: `${prefix}/bin:${process.env.PATH}` };
}

// Types a section's lines, and waits until the player has printed all that the section shows.
async function type(game, heading, meanwhile = async () => {}) {
  const lines = /```\n(.*?)```/s.exec(page.split(`## ${heading}\n`)[1])[1].split(/(?<=\n)/);
  const isTyped = (line) => line.startsWith("> ");
  game.output = "";
  game.process.stdin.write(lines.filter(isTyped).map((line) => line.slice(2)).join("") + "print('done') io.flush()\n");
  await meanwhile();
  await game.printed(/done\n/);
  assert.equal(game.output, lines.filter((line) => !isTyped(line)).join("") + "done\n");
}

test("a working day", async (game) => {
  execFileSync("cp", ["-rL", "--no-preserve=mode", "examples/.", game.folder]);
  const commands = /```sh\n(.*?)```/s.exec(page)[1].replace("9977", "0");
  game.launch("bash", ["-ec", commands], { cwd: game.folder, env: install(path.join(game.folder, "prefix")) });
  await game.learnPort();

  const [, wrong, right] = /change `(.*?)` to `(.*?)`/.exec(page);
  const tactics = fs.readFileSync("examples/arena_day/tactics.lua", "utf8");
  game.write("arena_day/tactics.lua", tactics.replace(`${wrong} then`, "$& --@choice"));
  await game.attach({ choice: { condition: /with the condition\s+`(.*?)`/.exec(page)[1] } });
  await type(game, "Break", async () => {
    await game.stopped("breakpoint", "choice");
    assert(game.stack.some((frame) => frame.name === "[C#] Arena.Battle.Run"));
    const { Reach } = await game.unfold((await game.locals()).fighter);
    assert.equal(Object.values(await game.unfold(Reach))[0].value, "4");
    await game.resume();
  });
  await game.ask("disconnect");

  await type(game, "Profile");
  assert.match(fs.readFileSync(path.join(game.folder, "arena_day/arena.json"), "utf8"), /Arena\.Cell\.StepsTo/);
  game.write("arena_day/tactics.lua", tactics.replace(wrong, right));
  await type(game, "Edit and reload");
  await type(game, "Load a mod");
  game.process.stdin.end();
  await game.ends();
});
