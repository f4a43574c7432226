/** The settings dialog. Markup: parts/shell.html. */

import { find, findAs } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";
import { playTune } from "../lib/sound.js";
import { playerLink } from "../model/links.js";
import { setName } from "../net/account.js";
import { currentPlayer } from "../net/session.js";
import { openAccount } from "./account.js";
import { onSubmit, openDialog, setValues, valuesOf } from "./forms.js";

/** @param {HTMLElement} dialog */
function showPlayer(dialog) {
  const player = currentPlayer();
  const field = findAs(dialog, "[name=name]", HTMLInputElement);
  field.value = player && !player.guest ? player.name : "";
  field.placeholder = player?.name ?? "Pick a name";
  find(dialog, ".open-account").hidden = !player;
  const profile = findAs(dialog, ".profile", HTMLAnchorElement);
  profile.hidden = !player;
  if (player) profile.href = playerLink(player.name);
}

export function openSettings() {
  const dialog = openDialog("settings-dialog");
  showPlayer(dialog);
  onSubmit(findAs(dialog, ".naming", HTMLFormElement), async ({ name }) => {
    await setName(name);
    showPlayer(dialog);
    return "Name saved.";
  });

  const form = findAs(dialog, ".preferences", HTMLFormElement);
  setValues(form, settings.value);
  form.addEventListener("change", () => {
    const { theme, board, confirm, coordinates, sound } = valuesOf(form);
    if (sound && !settings.value.sound) playTune("turn");
    changeSettings({ theme, board, confirm, coordinates: !!coordinates, sound: !!sound });
  });

  find(dialog, ".open-account").addEventListener("click", () => {
    dialog.close();
    openAccount();
  });
}
