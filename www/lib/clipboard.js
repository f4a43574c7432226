/**
 * Copies a field's text, and tells whether that worked. The Clipboard API is missing over plain
 * HTTP, which is how a home network serves the site, so the old command stands behind it.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export async function copyField(field) {
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    field.select();
    return document.execCommand("copy");
  }
}
