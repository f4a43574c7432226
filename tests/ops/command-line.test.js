import assert from "node:assert/strict";
import { test } from "node:test";
import { readProjectFile, refuse, succeed } from "./support.js";

const firstGroups = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const commands = firstGroups(await succeed(["--help"]), /^ {2}([a-z]+) {2}/gm);
const flagsOf = async (command) =>
  firstGroups(await succeed([command, "--help"]), /^ {2}--(\S+)/gm);

test("--version prints the project's version", async () => {
  const [, version] = /^ {2}version: '(.+)'/m.exec(readProjectFile("meson.build"));
  assert.equal(await succeed(["--version"]), `noughts ${version}\n`);
});

test("every command has help, however it is asked for", async () => {
  assert.ok(commands.includes("serve"));
  for (const command of commands) {
    const help = await succeed([command, "--help"]);
    assert.match(help, new RegExp(`^Usage: noughts ${command}\\b`, "m"));
    assert.equal(await succeed([command, "--nonsense", "-h"]), help);
    assert.equal(await succeed(["help", command]), help);
  }
});

test("the manual page names every command and flag", async () => {
  const page = readProjectFile("docs/noughts.1");
  for (const command of commands) {
    assert.match(page, new RegExp(`^\\.It Cm ${command}\\b`, "m"));
    for (const flag of await flagsOf(command)) assert.match(page, new RegExp(`Fl -${flag}\\b`));
  }
});

test("the hosting guide lists exactly the server's settings", async () => {
  const listed = firstGroups(readProjectFile("docs/hosting.md"), /^\| `--([a-z-]+)/gm);
  assert.deepEqual(listed.sort(), (await flagsOf("serve")).sort());
});

const USAGE_ERRORS = [
  [[], /Name a command/],
  [["sevre"], /no command "sevre"/],
  [["serve", "--prot", "1"], /no flag --prot/],
  [["serve", "-p"], /no flag -p/],
  [["serve", "--port"], /Give --port a value/],
  [["serve", "--data-dir", "--port", "0"], /Give --data-dir a value/],
  [["serve", "--data-dir="], /Give --data-dir a value/],
  [["serve", "--port", "65536"], /--port a whole number from 0 to 65535, not "65536"/],
  [["serve", "--port=-1"], /not "-1"/],
  [["serve", "--port", "8\n\u001b0"], /not "8\?\?0"/],
  [["serve", "--no-rate-limit=maybe"], /true or false/],
  [["serve", "8080"], /takes only flags/],
  [["backup"], /too few arguments; write noughts backup FILE/],
  [["backup", "a", "b"], /too many arguments/],
];

for (const [args, sentence] of USAGE_ERRORS) {
  test(`${JSON.stringify(args)} is a usage error that names its cause`, async () => {
    await refuse(args, 2, sentence);
  });
}

test("a URL in the wrong place is not repeated", async () => {
  const url = "postgresql://ada:hunter2@127.0.0.1:1/x";
  for (const args of [[url], ["serve", url], ["serve", `--databse=${url}`]]) {
    assert.doesNotMatch(await refuse(args, 2, /--help/), /hunter2/);
  }
});

test("flags may stand anywhere, in either form, until --", async () => {
  assert.equal(await succeed(["perft", "--first", "o", "classic", "2"]), "72\n");
  assert.equal(await succeed(["perft", "classic", "--first=o", "2"]), "72\n");
  await refuse(["help", "--", "--help"], 2, /no command "--help"/);
});

test("a bad environment variable is named", async () => {
  await refuse(["serve"], 2, /Give NOUGHTS_PORT a whole/, { env: { NOUGHTS_PORT: "http" } });
});

test("a flag beats NOUGHTS_DATABASE, which beats DATABASE_URL unless it is empty", async () => {
  const url = (name) => `host=/nonexistent/${name}`;
  const env = { NOUGHTS_DATABASE: url("own"), DATABASE_URL: url("common") };
  await refuse(["migrate", "--database", url("flag")], 1, /nonexistent\/flag/, { env });
  await refuse(["migrate"], 1, /nonexistent\/own/, { env });
  await refuse(["migrate"], 1, /nonexistent\/common/, { env: { ...env, NOUGHTS_DATABASE: "" } });
});
