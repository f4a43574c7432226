// Every file in www/locales/ says all that English does, with the same arguments.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  faultsOf,
  languageFiles,
  PSEUDO,
  pseudoSentences,
  sentencesOf,
} from "../support/translations.js";

for (const tag of languageFiles.keys()) {
  test(`${tag}.json is whole and sound`, () => {
    const faults = faultsOf(tag, sentencesOf(tag));
    assert.ok(faults.length === 0, `\n${faults.join("\n")}`);
  });
}

test("the check finds each kind of fault", () => {
  const sound = pseudoSentences();
  assert.deepEqual(faultsOf(PSEUDO, sound), []);

  const animals = sound.get("guest_name.animals");
  for (const [key, text, fault] of [
    ["terms.rated", undefined, /^terms.rated is missing$/],
    ["terms.rated", "", /^terms.rated is missing$/],
    ["terms.spare", "A", /^terms.spare is unused$/],
    ["terms.level", "A", /lacks {{level}}/],
    ["terms.level", "{{level}} {{name}}", /has no use for {{name}}/],
    ["terms.level", "{{level}} {name}", /stray brace/],
    ["tournaments.players_other", "{{count}}", /lacks {{count, number}}/],
    ["start.html.learn", "A", /lacks <link>/],
    ["start.html.learn", "</link>A<link>", /stray brace or tag/],
    ["shell.title", "{{title}}", /lacks Noughts/],
    ["lists.moves_two", undefined, /^lists.moves_two is missing$/],
    ["lists.moves_few", "{{count}}", /^lists.moves_few is unused$/],
    ["lists.moves_other", "A", /lacks {{count}}/],
    ["language.direction", "right", /neither ltr nor rtl/],
    ["language.tags", "he、iw", /not a list of tags/],
    ["guest_name.animals", "Otter, Owl", /16 words or more/],
    ["guest_name.animals", `${animals}, 猫、犬`, /"猫、犬", which is not a word/],
    ["guest_name.animals", `${animals}, Hippopotamuses`, /not a valid name/],
  ]) {
    const broken = new Map(sound).set(key, text);
    if (text === undefined) broken.delete(key);
    assert.match(faultsOf(PSEUDO, broken).join("\n"), fault);
  }
});
