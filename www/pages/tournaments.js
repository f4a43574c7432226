/** /tournaments: the form that makes one, the visitor's own, and the listed ones. */

import { find, findAs } from "../lib/dom.js";
import { leaveFor } from "../lib/guard.js";
import { clockName } from "../model/clock.js";
import { tournamentLink } from "../model/links.js";
import { CLOCKS, modeOf } from "../model/setup.js";
import { getModes } from "../net/games.js";
import { refreshSession, watchPlayer } from "../net/session.js";
import { createTournament, getOwnTournaments, getTournaments } from "../net/tournaments.js";
import { onSubmit, setValues } from "../views/forms.js";
import { loadInto, toastError } from "../views/messages.js";
import { listModes, showChoices } from "../views/mode-picker.js";
import { startShell } from "../views/shell.js";
import { showTournaments } from "../views/tournament/list.js";

const SWITCHES = ["both_sides", "made_up_names", "bots", "rated", "listed"];

const form = findAs(document, "#new-tournament", HTMLFormElement);

/** @param {Record<string, string>} choices */
const settingsFor = (choices) => ({
  name: choices.name || findAs(form, "[name=name]", HTMLInputElement).placeholder,
  system: choices.system,
  mode: modeOf(choices),
  opening: choices.opening,
  clock: CLOCKS[choices.clock],
  minutes: Number(choices.minutes) || undefined,
  rounds: Number(choices.rounds) || undefined,
  ...Object.fromEntries(SWITCHES.map((name) => [name, name in choices])),
});

async function prepareForm() {
  const modes = await getModes();
  listModes(form, modes);
  const clocks = Object.entries(CLOCKS).filter(([, clock]) => clock);
  findAs(form, "[name=clock]", HTMLSelectElement).append(
    ...clocks.map(([name, clock]) => new Option(clockName(clock), name)),
  );
  setValues(form, { game: "ultimate", clock: "3+2" });
  showChoices(form, modes);
  form.addEventListener("input", () => showChoices(form, modes));
  find(form, "[type=submit]").removeAttribute("disabled");
}

startShell();
loadInto(form, prepareForm);
onSubmit(form, async (choices) => {
  const { id } = await createTournament(settingsFor(choices));
  await refreshSession();
  await leaveFor(tournamentLink(id));
});
getTournaments().then((listed) => showTournaments(find(document, "#listed"), listed), toastError);
watchPlayer(async (player) => {
  const own = player ? await getOwnTournaments().catch(toastError) : [];
  showTournaments(find(document, "#own"), own ?? []);
});
