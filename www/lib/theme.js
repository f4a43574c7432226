// A classic script, not a module: it must run before the first paint, or the wrong theme flashes.
try {
  const { theme } = JSON.parse(localStorage.getItem("noughts.settings") ?? "{}");
  document.documentElement.dataset.theme = theme ?? "auto";
} catch {
  // Storage is blocked, so the system's theme stands.
}
