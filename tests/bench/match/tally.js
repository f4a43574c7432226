// A match's results, always for engine A.

const Z_95 = 1.96;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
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

  constructor(commands) {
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
  }

  report() {
    const count = (score) => this.pairs.flat().filter((each) => each === score).length;
    return {
      games: 2 * this.pairs.length,
      wins: count(1),
      draws: count(0.5),
      losses: count(0),
      ...interval(this.pairs.map((scores) => sum(scores) / 2)),
      // Pairs that one engine won from both sides. If there are few, the openings decide the games.
      sweeps: this.pairs.filter(([first, second]) => first === second && first !== 0.5).length,
      engines: this.engines.map(({ command, times, faults }) => ({
        command,
        moves: times.length,
        mean_ms: sum(times) / Math.max(1, times.length),
        max_ms: times.reduce((most, ms) => Math.max(most, ms), 0),
        ...faults,
      })),
    };
  }

  scoreLine() {
    const { games, wins, draws, losses, score, low, high } = this.report();
    const range = `95%: ${percent(low)} to ${percent(high)}`;
    return `A scores ${percent(score)} (${range}) in ${games} games: +${wins} =${draws} -${losses}`;
  }

  text() {
    const { engines, sweeps } = this.report();
    const describe = (engine, index) =>
      `${"AB"[index]}: ${engine.command}\n` +
      `   ${engine.mean_ms.toFixed(1)} ms a move, at most ${engine.max_ms.toFixed(1)}; ` +
      `${engine.illegal} illegal moves, ${engine.crashes} crashes, ${engine.timeouts} timeouts`;
    const swept = `${sweeps} of ${this.pairs.length} openings were won by one engine from both sides`;
    return [...engines.map(describe), swept, this.scoreLine()].join("\n");
  }
}
