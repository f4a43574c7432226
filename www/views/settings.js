/** The settings dialog. Markup: parts/settings.html. */

import { find, findAs } from "../lib/dom.js";
import { changeSettings, settings } from "../lib/settings.js";
import { playTune } from "../lib/sound.js";
import { t } from "../lib/words.js";
import { playerLink } from "../model/links.js";
import { setName } from "../net/account.js";
import { currentPlayer, session } from "../net/session.js";
import { openAccount } from "./account.js";
import { onSubmit, openDialog, setValues, valuesOf } from "./forms.js";
import { offerNotifications } from "./meeting/notify.js";

/** @param {HTMLElement} dialog */
function showPlayer(dialog) {
  const player = currentPlayer();
  const field = findAs(dialog, "[name=name]", HTMLInputElement);
  // What has been typed stays, unless it was meant for another player.
  const owner = field.dataset.owner;
  if (!field.value || (owner && owner !== player?.id))
    field.value = player && !player.guest ? player.name : "";
  field.dataset.owner = player?.id ?? "";
  field.placeholder = player?.name ?? t("shell.pick_name");
  find(dialog, ".naming").hidden = session.value?.can_pick_name === false;
  find(dialog, ".open-account").hidden = !player;
  const profile = findAs(dialog, ".profile", HTMLAnchorElement);
  profile.hidden = !player;
  if (player) profile.href = playerLink(player.name);
}

export function openSettings() {
  const dialog = openDialog("settings-dialog");
  dialog.addEventListener(
    "close",
    session.watch(() => showPlayer(dialog)),
  );
  onSubmit(findAs(dialog, ".naming", HTMLFormElement), async ({ name }) => {
    await setName(name);
    return t("shell.name_saved");
  });

  offerNotifications(find(dialog, ".notify"));

  const form = findAs(dialog, ".preferences", HTMLFormElement);
  setValues(form, settings.value);
  form.addEventListener("change", () => {
    const { theme, board, pieces, confirm, numbers, coordinates, sound } = valuesOf(form);
    if (sound && !settings.value.sound) playTune("turn");
    const switches = { numbers: !!numbers, coordinates: !!coordinates, sound: !!sound };
    changeSettings({ theme, board, pieces, confirm, ...switches });
  });

  find(dialog, ".open-account").addEventListener("click", () => {
    const player = currentPlayer();
    dialog.close();
    if (player) openAccount(player);
  });
}
