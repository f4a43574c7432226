/**
 * What a record on the analysis board said: its players and result, what the server had to guess,
 * and the other ways to read it. Markup: analysis.html.
 */

import { find, findAs, html, setText } from "../../lib/dom.js";
import { settings } from "../../lib/settings.js";
import { readStored, writeStored } from "../../lib/storage.js";
import { language, rich, t } from "../../lib/words.js";
import { analysisLink } from "../../model/links.js";
import { modeTitle } from "../../model/modes.js";
import { namesOfSides } from "../../model/sides.js";
import { readRecord } from "../../net/records.js";
import { toastError } from "../messages.js";

/**
 * @typedef {object} Opened
 * @property {GameRecord} record
 * @property {number[]} bytes of the file, to read it in another way
 */

const CARRIED_KEY = "opened-record";

/**
 * Goes to a record's board. That is another page, so the browser's Back returns to this one.
 * @param {Opened} opened
 */
export function goToRecord(opened) {
  writeStored(CARRIED_KEY, JSON.stringify(opened), "sessionStorage");
  location.assign(analysisLink(opened.record));
}

/**
 * The record that this page was opened with, if any. It is kept in the page's history entry, so it
 * outlasts a reload.
 * @returns {Opened | null}
 */
export function takeOpened() {
  /** @type {Opened | null} */
  const carried = JSON.parse(readStored(CARRIED_KEY, "sessionStorage") ?? "null");
  writeStored(CARRIED_KEY, null, "sessionStorage");
  if (carried && analysisLink(carried.record) === location.pathname + location.search)
    history.replaceState({ opened: carried }, "");
  return history.state?.opened ?? null;
}

/** @param {Notation | string | number} notation */
export const notationTitle = (notation) => t(`records.notation.${notation}`);

/** @param {string} date as the record gave it */
function dateText(date) {
  const day = new Date(`${date}T12:00`);
  if (!/^\d{4}-\d\d-\d\d$/.test(date) || Number.isNaN(day.getTime())) return date;
  return day.toLocaleDateString(language, { dateStyle: "medium" });
}

/**
 * @param {GameRecord} record
 * @param {import("../../model/sides.js").Sides} sides
 */
function resultText({ tags, result }, sides) {
  const winner = tags.result ?? (result ? (result.winner ?? "draw") : null);
  if (!winner) return "";
  if (winner === "draw") return t("records.result.draw");
  const how = tags.reason === "resign" || tags.reason === "timeout" ? tags.reason : "won";
  return t(`records.result.${how}`, { mark: sides[winner] });
}

/** @param {GameRecord["note_codes"][number]} note */
function noteText({ code, params }) {
  const { mode, notation, other } = params;
  return t(`records.note.${code}`, {
    ...params,
    ...(mode && { mode: modeTitle(`${mode}`) }),
    ...(notation && { notation: notationTitle(notation), other: notationTitle(other) }),
  });
}

/**
 * @param {HTMLSelectElement} select
 * @param {Opened} opened
 */
function offerReadings(select, { record, bytes }) {
  const { readings, first } = record;
  const isMixed = readings.some(({ notation }) => notation !== record.notation);
  const current = readings.findIndex(
    (r) => r.mode === record.mode && r.notation === record.notation,
  );
  for (const { mode, notation } of readings) {
    const names = { mode: modeTitle(mode), notation: notationTitle(notation) };
    select.add(new Option(isMixed ? t("records.reading", names) : names.mode));
  }
  const reset = () => {
    select.selectedIndex = current;
  };
  reset();
  addEventListener("pageshow", reset);
  select.addEventListener("change", async () => {
    try {
      const other = await readRecord(Uint8Array.from(bytes), {
        ...readings[select.selectedIndex],
        first,
      });
      goToRecord({ record: { ...other, readings }, bytes });
    } catch (error) {
      reset();
      toastError(error);
    }
  });
}

/**
 * @param {HTMLElement} panel
 * @param {Opened} opened
 */
export function showRecord(panel, opened) {
  const { tags, note_codes: notes, readings } = opened.record;
  const sides = namesOfSides(opened.record, settings.value.pieces);
  /** @param {Mark} mark */
  const player = (mark) => html("bdi", {}, tags[mark] ?? t("records.unknown_player"));
  if (tags.x || tags.o)
    find(panel, ".players").append(
      ...rich("records.players", {
        x: player("x"),
        o: player("o"),
        x_side: sides.x,
        o_side: sides.o,
      }),
    );
  const facts = [
    resultText(opened.record, sides),
    tags.date && dateText(tags.date),
    tags.opening && "Swap2",
  ];
  setText(find(panel, ".facts"), facts.filter(Boolean).join(" · "));
  find(panel, ".notes").append(...notes.map((note) => html("li", {}, noteText(note))));

  find(panel, "label").hidden = readings.length < 2;
  offerReadings(findAs(panel, "select", HTMLSelectElement), opened);
  panel.hidden = readings.length < 2 && !panel.querySelector("p:not(:empty), li");
}
