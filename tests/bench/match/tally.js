// A match's results, always for engine A.
import { sprt } from "./sprt.js";

const Z_95 = 1.96;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const median = (numbers) => Float64Array.from(numbers).sort()[numbers.length >> 1] ?? 0;
const percent = (share) => `${(100 * share).toFixed(1)}%`;

/**
 * The two games of an opening are not independent, so a pair is one sample. One lost and one won
 * pair are added for the spread, or a short match with equal pairs would seem certain.
 */
export function interval(pairScores) {
  const mean = (samples) => sum(samples) / samples.length;
  const padded = [...pairScores, 0, 1];
  const centre = mean(padded);
  const variance = sum(padded.map((sample) => (sample - centre) ** 2)) / (padded.length - 1);
  const error = Z_95 * Math.sqrt(variance / padded.length);
  const score = mean(pairScores);
  return { score, low: Math.max(0, score - error), high: Math.min(1, score + error) };
}

export class Tally {
  pairs = [];
  pentanomial = [0, 0, 0, 0, 0]; // the pairs in which A scored 0, 1/2, 1, 3/2 and 2

  /** `hypotheses` are those of a sequential test, if there is one. */
  constructor(commands, hypotheses) {
    this.hypotheses = hypotheses;
    this.engines = commands.map((command) => ({
      command,
      times: [],
      faults: { illegal: 0, crashes: 0, timeouts: 0 },
    }));
  }

  addMove(engine, ms) {
    this.engines[engine].times.push(ms);
  }

  addFault(engine, kind) {
    this.engines[engine].faults[kind]++;
  }

  addPair(scores) {
    this.pairs.push(scores);
    this.pentanomial[2 * sum(scores)]++;
  }

  test() {
    return this.hypotheses && sprt(this.pentanomial, this.hypotheses);
  }

  results() {
    const count = (score) => this.pairs.flat().filter((each) => each === score).length;
    return {
      games: 2 * this.pairs.length,
      wins: count(1),
      draws: count(0.5),
      losses: count(0),
      ...interval(this.pairs.map((scores) => sum(scores) / 2)),
      pentanomial: this.pentanomial,
      sprt: this.test(),
    };
  }

  report() {
    return {
      ...this.results(),
      // Pairs that one engine won from both sides. If there are few, the openings decide the games.
      sweeps: this.pentanomial[0] + this.pentanomial[4],
      engines: this.engines.map(({ command, times, faults }) => ({
        command,
        moves: times.length,
        mean_ms: sum(times) / Math.max(1, times.length),
        median_ms: median(times),
        max_ms: times.reduce((most, ms) => Math.max(most, ms), 0),
        ...faults,
      })),
    };
  }

  scoreLine() {
    const { games, wins, draws, losses, score, low, high, sprt: test } = this.results();
    const range = `95%: ${percent(low)} to ${percent(high)}`;
    const counts = `${games} games: +${wins} =${draws} -${losses}`;
    const line = `A scores ${percent(score)} (${range}) in ${counts}`;
    if (!test) return line;
    const [llr, lower, upper] = [test.llr, test.lower, test.upper].map((each) => each.toFixed(2));
    return `${line}; LLR ${llr} (${lower} to ${upper}), ${test.verdict ?? "undecided"}`;
  }

  text() {
    const { engines, sweeps } = this.report();
    const describe = (engine, index) =>
      `${"AB"[index]}: ${engine.command}\n` +
      `   ${engine.mean_ms.toFixed(1)} ms a move, median ${engine.median_ms.toFixed(1)}, ` +
      `at most ${engine.max_ms.toFixed(1)}; ` +
      `${engine.illegal} illegal moves, ${engine.crashes} crashes, ${engine.timeouts} timeouts`;
    const swept = `${sweeps} of ${this.pairs.length} openings were won by one engine from both sides`;
    return [...engines.map(describe), swept, this.scoreLine()].join("\n");
  }
}
