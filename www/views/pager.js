/** A list that the server sends a page at a time, with its "Show more" button and empty state. */

import { find } from "../lib/dom.js";
import { loadInto, toastError } from "./messages.js";

/** @typedef {(cursor: string | null) => Promise<{items: Element[], next: string | null}>} Source */

export class Pager {
  #region;
  #list;
  #more;
  /** @type {Source | null} */
  #source = null;

  /**
   * @param {HTMLElement} region holds the list, a `.more` button and an `.empty` note
   * @param {HTMLElement} list
   */
  constructor(region, list) {
    this.#region = region;
    this.#list = list;
    this.#more = find(region, ".more");
  }

  /**
   * Starts the list afresh. A page of an earlier source that arrives late is dropped.
   * @param {Source} source
   */
  open(source) {
    this.#source = source;
    return loadInto(this.#region, () => this.#load(source, null));
  }

  /**
   * @param {Source} source
   * @param {string | null} cursor
   */
  async #load(source, cursor) {
    const { items, next } = await source(cursor);
    if (source !== this.#source) return;
    if (cursor === null) this.#list.replaceChildren();
    this.#list.append(...items);
    find(this.#region, ".empty").hidden = this.#list.children.length > 0;
    this.#more.hidden = next === null;
    this.#offerMore(source, next);
  }

  /**
   * @param {Source} source
   * @param {string | null} cursor
   */
  #offerMore(source, cursor) {
    this.#more.onclick = () => {
      this.#more.onclick = null;
      this.#load(source, cursor).catch((error) => {
        toastError(error);
        this.#offerMore(source, cursor);
      });
    };
  }
}
