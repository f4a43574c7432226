/** Choosing the site's language for this browser. */

/** @param {string} tag */
export async function chooseLanguage(tag) {
  const reply = await fetch(`/language/${tag}`, { method: "PUT" });
  if (!reply.ok) throw new Error(`No language ${tag}`);
  // The worker that shows notifications holds their words, and is fetched in the new language.
  try {
    await (await navigator.serviceWorker?.getRegistration())?.update();
  } catch {
    // The browser tries again by itself.
  }
}
