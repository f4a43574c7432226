/** The part of the account dialog that turns challenges off and unblocks. Markup: parts/settings.html. */

import { find, findAs, html } from "../../lib/dom.js";
import { t } from "../../lib/words.js";
import { allowChallenges, getPrivacy, setBlocked } from "../../net/privacy.js";
import { onSubmit } from "../forms.js";
import { loadInto } from "../messages.js";

/**
 * @param {HTMLFormElement} form
 * @param {Player} player
 */
export function startPrivacy(form, player) {
  const toggle = findAs(form, "[name=challenges]", HTMLInputElement);
  const list = find(form, "ul");
  /** What the form does when it is next submitted, and the sentence that says it is done. */
  let task = async () => "";

  /** @param {Player} other */
  function row(other) {
    const button = html("button", { type: "submit", class: "button" }, t("account.unblock"));
    const item = html("li", { class: "blocked" }, html("bdi", {}, other.name), button);
    button.addEventListener("click", () => {
      task = async () => {
        await setBlocked(player, other, false);
        item.remove();
        toggle.focus();
        return t("account.unblocked", other);
      };
    });
    return item;
  }

  toggle.addEventListener("click", (event) => {
    // The switch moves only once the choice is stored.
    const wanted = toggle.checked;
    event.preventDefault();
    task = async () => {
      await allowChallenges(player, wanted);
      toggle.checked = wanted;
      return wanted ? t("account.challenges_on") : t("account.challenges_off");
    };
    form.dispatchEvent(new Event("submit", { cancelable: true }));
  });
  onSubmit(form, () => task());
  loadInto(form, async () => {
    const { challenges, blocked } = await getPrivacy(player);
    toggle.checked = challenges;
    toggle.disabled = false;
    list.replaceChildren(...blocked.map(row));
  });
}
