// The load benchmark's tables, in Markdown.

export const figure = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function showRow(cells) {
  const texts = cells.map((cell) => (typeof cell === "number" ? figure(cell) : cell));
  console.log(`| ${texts.join(" | ")} |`);
}

export function showTable(heads, rows = []) {
  console.log();
  for (const cells of [heads, heads.map(() => "---"), ...rows]) showRow(cells);
}

/** `results` are measurements by name. `more` has the headings of further processes. */
export function showLoads(title, results, more = {}) {
  const processes = {
    server: "µs of CPU each: server",
    postgres: "PostgreSQL",
    generator: "generator",
    ...more,
  };
  showTable(
    [title, "a second", "median, ms", "99%, ms", ...Object.values(processes)],
    Object.entries(results).map(([name, measured]) => [
      ...[name, measured.rate, measured.percentileMs(50), measured.percentileMs(99)],
      ...Object.keys(processes).map((process) => measured.cpuUs(process)),
    ]),
  );
}

/** Compares the first of `results` with each of the others. */
export function showRatios(results) {
  const [[name, own], ...others] = Object.entries(results);
  if (others.length === 0) return;
  const cpuUs = (measured) => measured.cpuUs("server") + measured.cpuUs("postgres");
  showTable(
    [`${name} against`, "times the rate", "99% is 1 in", "times the CPU, PostgreSQL's included"],
    others.map(([other, theirs]) => [
      other,
      own.rate / theirs.rate,
      theirs.percentileMs(99) / own.percentileMs(99),
      cpuUs(own) / cpuUs(theirs),
    ]),
  );
}
